//! A player's rounds in a tournament or in their best attempt at homework, at any later time.

use super::{Hall, PlayedIn, Review};
use crate::model::{Name, Outcome, Reader, Refusal, Title};
use crate::tournament::{PastRound, PlayResult};

#[derive(Debug)]
pub(crate) struct PastRounds {
    pub title: Title,
    pub player: Name,
    pub rounds: Vec<PastRound>,
}

impl Hall {
    /// `title` is a tournament's, a piece of homework's, or an item's, which means their best sitting.
    pub(crate) async fn past_rounds(
        &self,
        reader: Reader,
        title: &Title,
        name: &Name,
    ) -> Result<PastRounds, Refusal> {
        match self.rounds_in(reader, title, name).await {
            Err(refusal @ (Refusal::UnknownTournament | Refusal::NothingToReview)) => {
                let Ok(player) = self.players.find(name) else { return Err(refusal) };
                match self.best_sitting(title, player).await? {
                    Some(sitting) => self.rounds_in(reader, &sitting, name).await,
                    None => Err(refusal),
                }
            }
            found => found,
        }
    }

    /// Only rounds that have closed, so that a review cannot help anyone who is still playing.
    async fn rounds_in(
        &self,
        reader: Reader,
        title: &Title,
        name: &Name,
    ) -> Result<PastRounds, Refusal> {
        if let Ok(homework) = self.coursework.homework(title) {
            let player = self.players.find(name)?;
            let rounds = self.best_attempt(&homework, player).await?.past_rounds();
            return Ok(PastRounds {
                title: homework.name.clone(),
                player: self.players.name_of(player)?,
                rounds,
            });
        }
        let contest = self.contests.find_for(reader, title).await?;
        let account = self.players.find(name).ok();
        contest.read(|tournament| {
            // A deleted account's games stay under its name.
            let player =
                account.or_else(|| tournament.player_named(name)).ok_or(Refusal::UnknownPlayer)?;
            let entrant = tournament.entrant(player).ok_or(Refusal::NothingToReview)?;
            Ok(PastRounds {
                title: contest.title.clone(),
                player: entrant.name.clone(),
                rounds: tournament.past_rounds(player).unwrap_or_default(),
            })
        })
    }
}

impl PastRounds {
    pub(crate) fn review(self, number: u32) -> Result<Review, Refusal> {
        let round = self
            .rounds
            .into_iter()
            .find(|round| round.number == number)
            .ok_or(Refusal::NothingToReview)?;
        let played_in = if round.kind.is_for_two() {
            PlayedIn::Table(match round.result {
                PlayResult::Won => Outcome::Won,
                PlayResult::Drawn => Outcome::Drawn,
                _ => Outcome::Lost,
            })
        } else if round.result == PlayResult::Unfinished {
            PlayedIn::RoundThatClosed
        } else {
            PlayedIn::Round
        };
        Ok(Review { game: round.game.ok_or(Refusal::NothingToReview)?, played_in })
    }
}

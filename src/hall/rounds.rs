//! A player's rounds in a tournament, at any later time.

use super::{Hall, PlayedIn, Review};
use crate::games::Game;
use crate::model::{GameKind, Millionths, Name, Refusal, Title};
use crate::tournament::{Entrant, Field, PlayResult};

#[derive(Debug)]
pub(crate) struct PastRounds {
    pub title: Title,
    pub player: Name,
    pub rounds: Vec<PastRound>,
}

#[derive(Debug)]
pub(crate) struct PastRound {
    pub number: u32,
    pub kind: GameKind,
    pub result: PlayResult,
    pub accuracy: Option<Millionths>,
    pub game: Option<Game>,
}

impl Hall {
    /// Only rounds that have closed, so that a review cannot help anyone who is still playing.
    pub(crate) async fn past_rounds(
        &self,
        title: &Title,
        name: &Name,
    ) -> Result<PastRounds, Refusal> {
        let contest = self.contests.find(title).await?;
        let account = self.players.find(name).ok();
        contest.read(|tournament| {
            // A deleted account's games stay under its name.
            let player =
                account.or_else(|| tournament.player_named(name)).ok_or(Refusal::UnknownPlayer)?;
            let entrant = tournament.entrant(player).ok_or(Refusal::NothingToReview)?;
            let played = tournament.standings().of(player).map(|own| own.run.rounds.clone());
            Ok(PastRounds {
                title: contest.title.clone(),
                player: entrant.name.clone(),
                rounds: PastRound::each(&tournament.field(), entrant, played.unwrap_or_default()),
            })
        })
    }
}

impl PastRound {
    fn each(field: &Field, entrant: &Entrant, numbers: impl IntoIterator<Item = u32>) -> Vec<Self> {
        let round = |number| Self {
            number,
            kind: field.settings.game_of(number),
            result: entrant.result(number),
            accuracy: field.score(entrant, [number]).accuracy(),
            game: entrant.game(number).cloned(),
        };
        numbers.into_iter().map(round).collect()
    }
}

impl PastRounds {
    pub(crate) fn review(self, number: u32) -> Result<Review, Refusal> {
        let round = self
            .rounds
            .into_iter()
            .find(|round| round.number == number)
            .ok_or(Refusal::NothingToReview)?;
        let played_in = if round.result == PlayResult::Unfinished {
            PlayedIn::RoundThatClosed
        } else {
            PlayedIn::Round
        };
        Ok(Review { game: round.game.ok_or(Refusal::NothingToReview)?, played_in })
    }
}

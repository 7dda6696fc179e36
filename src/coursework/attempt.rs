//! An attempt at homework as it is played: one game after another, from a seed of its own.

use super::Plan;
use crate::games::{Game, Move};
use crate::model::{Accuracies, Millionths, Name, Outcome, Refusal};
use crate::tournament::{PastRound, PlayResult, Seed};

/// The deal formula needs a name. With a seed for each attempt, one does for everyone, and no
/// attempt has a name in it to rename or erase.
const DEAL_NAME: &str = "homework";
const FORFEIT: &str = "x";

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    plan: Plan,
    seed: Seed,
    /// One that has no outcome was forfeited.
    played: Vec<Game>,
    /// `None` after the last.
    open_game: Option<Game>,
    /// The sum of the accuracies of the games that are over.
    earned: Millionths,
}

/// A move or a forfeit that is allowed, to be stored and then kept.
pub(crate) struct CheckedMove {
    /// What the journal gains: a word and a space.
    pub written: String,
    /// The attempt's, once this is kept.
    pub score: Millionths,
    pub ends_the_game: bool,
    pub ends_the_attempt: bool,
    /// As this leaves it.
    pub game: Game,
}

impl Attempt {
    pub(crate) fn new(plan: Plan, seed: Seed) -> Self {
        let mut attempt =
            Self { plan, seed, played: Vec::new(), open_game: None, earned: Millionths(0) };
        attempt.deal_next_game();
        attempt
    }

    /// `None` if the journal cannot be played on these deals.
    pub(crate) fn replay(plan: Plan, seed: Seed, journal: &str) -> Option<Self> {
        let mut attempt = Self::new(plan, seed);
        for word in journal.split_whitespace() {
            let made = if word == FORFEIT { None } else { Some(Move::read(word)?) };
            attempt.keep(&attempt.check(made).ok()?);
        }
        Some(attempt)
    }

    /// Past the last once every game has been played.
    pub(crate) fn round(&self) -> u32 {
        self.played.len() as u32 + 1
    }

    pub(crate) fn rounds(&self) -> u32 {
        self.plan.rounds
    }

    pub(crate) fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The game that is waiting for a move. `None` after the last.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.open_game.as_ref()
    }

    /// With no move, the game is forfeited.
    pub(crate) fn check(&self, made: Option<Move>) -> Result<CheckedMove, Refusal> {
        let mut game = self.open_game.clone().ok_or(Refusal::NoAttempt)?;
        if let Some(made) = made {
            game.play(made)?;
        }
        let ends_the_game = made.is_none() || game.outcome().is_some();
        Ok(CheckedMove {
            written: made.map_or(FORFEIT.to_owned(), Move::briefly) + " ",
            score: self.mean_of(self.earned + game.accuracy().unwrap_or_default()),
            ends_the_game,
            ends_the_attempt: ends_the_game && self.round() == self.plan.rounds,
            game,
        })
    }

    pub(crate) fn keep(&mut self, checked: &CheckedMove) {
        if checked.ends_the_game {
            self.earned = self.earned + checked.game.accuracy().unwrap_or_default();
            self.played.push(checked.game.clone());
            self.deal_next_game();
        } else {
            self.open_game = Some(checked.game.clone());
        }
    }

    /// The mean accuracy, with games that are not over counted as 0.
    pub(crate) fn score(&self) -> Millionths {
        self.mean_of(self.earned)
    }

    /// The score if every move still to come were a best one.
    pub(crate) fn most_possible(&self) -> Millionths {
        let open_game = self.game().map(Game::accuracy_so_far).unwrap_or_default();
        let later_games = u64::from(self.plan.rounds.saturating_sub(self.round()));
        self.mean_of(self.earned + open_game + Millionths(later_games * Millionths::WHOLE.0))
    }

    pub(crate) fn wins(&self) -> usize {
        self.played.iter().filter(|game| game.outcome() == Some(Outcome::Won)).count()
    }

    /// The games that are over. The open one is left out, since its deal is still a secret.
    pub(crate) fn past_rounds(&self) -> Vec<PastRound> {
        let round = |(number, game): (u32, &Game)| PastRound {
            number,
            kind: game.kind(),
            result: game.outcome().map_or(PlayResult::Forfeited, PlayResult::from),
            accuracy: game.accuracy(),
            game: Some(game.clone()),
        };
        (1..).zip(&self.played).map(round).collect()
    }

    fn deal_next_game(&mut self) {
        let round = self.round();
        self.open_game = (round <= self.plan.rounds)
            .then(|| self.seed.deal(self.plan.game_of(round), round, &Name::unchecked(DEAL_NAME)));
    }

    fn mean_of(&self, sum: Millionths) -> Millionths {
        Accuracies { sum, games: self.plan.rounds.into() }.mean().unwrap_or_default()
    }
}

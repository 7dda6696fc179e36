//! What an entrant's games add up to.

use std::cmp::Ordering;

use super::{Entrant, PlayResult, Settings};
use crate::model::Millionths;

/// What decides a `points` contest, or one match of a knockout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub wins: u32,
    pub given_away: Millionths,
    pub millis: u64,
}

impl Score {
    /// `Less` if this is the better score.
    pub(super) fn compare(&self, other: &Self) -> Ordering {
        let more_wins = other.wins.cmp(&self.wins);
        more_wins.then(self.given_away.cmp(&other.given_away)).then(self.millis.cmp(&other.millis))
    }
}

impl Entrant {
    /// A game that was not played to its end is a loss, charged the full clock.
    pub(crate) fn score(
        &self,
        settings: &Settings,
        rounds: impl IntoIterator<Item = u32>,
    ) -> Score {
        let clock = settings.clock.as_millis() as u64;
        let mut score = Score::default();
        for round in rounds {
            if self.result(round) == PlayResult::Won {
                score.wins += 1;
            }
            score.millis += match self.plays.get(&round) {
                // The fresh clock after a restart can let a game outlast one full clock.
                Some(play) if play.outcome().is_some() => play.millis_taken().min(clock),
                _ => clock,
            };
            let given_away = match self.game(round) {
                Some(game) => game.given_away_uncapped(),
                None => settings.game_of(round).best_odds().millionths(),
            };
            score.given_away = score.given_away + given_away;
        }
        score
    }
}

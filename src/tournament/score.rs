//! What an entrant's games add up to.

use std::cmp::Ordering;
use std::time::Duration;

use super::entrant::Play;
use super::{Edition, Entrant, Field, PlayResult, Rank, Settings};
use crate::games::{Game, Probability};
use crate::model::{Accuracies, Millionths};

/// What decides a `points` contest, or one match of a knockout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    /// How many rounds it is over, missed ones included.
    pub rounds: u32,
    pub wins: u32,
    /// Each is worth half a win.
    pub draws: u32,
    pub given_away: Millionths,
    pub millis: u64,
    pub moves: u64,
    pub accuracies: Accuracies,
}

impl Score {
    /// The mean over the rounds that had a decision. `None` if none had.
    pub(crate) fn accuracy(&self) -> Option<Millionths> {
        self.accuracies.mean()
    }

    pub(crate) fn half_wins(&self) -> u32 {
        2 * self.wins + self.draws
    }

    pub(crate) fn millis_per_move(&self) -> u64 {
        self.millis.checked_div(self.moves).unwrap_or(0)
    }

    /// `Less` if this is the better score. It compares means, so the rounds need not be as many.
    pub(super) fn compare(&self, other: &Self, settings: &Settings) -> Ordering {
        if settings.is_for_two() {
            return self
                .compare_without_tie_breaks(other, settings)
                .then(other.accuracy().cmp(&self.accuracy()));
        }
        let per_round = |own, theirs| compare_means(own, self.rounds, theirs, other.rounds);
        let (play, time) = match settings.rank {
            Rank::Wins => (
                per_round(self.given_away.0, other.given_away.0),
                per_round(self.millis, other.millis),
            ),
            // By the move, since total time would reward losing at the first call.
            Rank::Skill => (
                Ordering::Equal,
                compare_means(self.millis, self.moves.max(1), other.millis, other.moves.max(1)),
            ),
        };
        let time = if settings.speed_counts { time } else { Ordering::Equal };
        self.compare_without_tie_breaks(other, settings).then(play).then(time)
    }

    pub(super) fn compare_without_tie_breaks(&self, other: &Self, settings: &Settings) -> Ordering {
        match settings.rank {
            Rank::Wins => compare_means(
                other.half_wins().into(),
                other.rounds,
                self.half_wins().into(),
                self.rounds,
            ),
            Rank::Skill => other.accuracy().cmp(&self.accuracy()),
        }
    }

    /// The first tie-break that can part two scores over the same rounds.
    pub(super) fn tie_break(&self, other: &Self, settings: &Settings) -> &'static str {
        match settings.rank {
            _ if settings.is_for_two() => "accuracy",
            Rank::Wins if self.given_away != other.given_away => "chance given away",
            _ => "time",
        }
    }

    /// What [`Score::compare`] looks at after the wins or the accuracy, to end a sentence with.
    pub(super) fn tie_breaks(settings: &Settings, chance_given_away: &str) -> String {
        match (settings.rank, settings.speed_counts) {
            _ if settings.is_for_two() => "; then the better accuracy.".to_owned(),
            (Rank::Wins, true) => format!("; then less {chance_given_away}; then less time."),
            (Rank::Wins, false) => format!("; then less {chance_given_away}."),
            (Rank::Skill, true) => "; then less time for each move.".to_owned(),
            (Rank::Skill, false) => ". Time does not count.".to_owned(),
        }
    }
}

/// Compares `a / a_count` with `b / b_count` exactly, by multiplying across.
pub(super) fn compare_means<Count: Into<u128>>(
    a: u64,
    a_count: Count,
    b: u64,
    b_count: Count,
) -> Ordering {
    (u128::from(a) * b_count.into()).cmp(&(u128::from(b) * a_count.into()))
}

impl Field<'_> {
    /// A game that was not played to its end is a loss with no accuracy, charged as one move that
    /// took the full clock.
    pub(crate) fn score(&self, entrant: &Entrant, rounds: impl IntoIterator<Item = u32>) -> Score {
        let mut score = Score::default();
        for round in rounds {
            let kind = self.settings.game_of(round);
            let game = entrant.game(round);
            let clock = self.clock_of(round).as_millis() as u64;
            score.rounds += 1;
            score.wins += u32::from(entrant.result(round) == PlayResult::Won);
            score.draws += u32::from(entrant.result(round) == PlayResult::Drawn);
            if kind.is_for_two() {
                // Time and the chance given away count for nothing here.
                let accuracy = entrant
                    .plays
                    .get(&round)
                    .map_or(Some(Millionths(0)), Play::accuracy_at_a_table);
                accuracy.into_iter().for_each(|accuracy| score.accuracies.count(accuracy));
                continue;
            }
            match entrant.plays.get(&round) {
                Some(play) if play.outcome().is_some() => {
                    // The fresh clock after a restart can let a game outlast one full clock.
                    score.millis += play.millis_taken().min(clock);
                    score.moves += entrant.moves(round).len() as u64;
                }
                _ => {
                    score.millis += clock;
                    score.moves += 1;
                }
            }
            if kind.has_decisions() {
                score.accuracies.count(game.and_then(Game::accuracy).unwrap_or_default());
            }
            let given_away = match (game, self.settings.edition) {
                (Some(game), Edition::First) => game.given_away_uncapped(),
                (Some(game), Edition::Second) => game.given_away(),
                (None, _) => self
                    .opening_chance(entrant, round)
                    .map_or(Millionths::WHOLE, Probability::millionths),
            };
            score.given_away = score.given_away + given_away;
        }
        score
    }

    /// What best play would have had in a round. `None` for a script that the entrant never began,
    /// since only solving could tell.
    pub(super) fn opening_chance(&self, entrant: &Entrant, round: u32) -> Option<Probability> {
        let kind = self.settings.game_of(round);
        let game = || {
            entrant.game(round).cloned().or_else(|| self.seed.deal(kind, round, &entrant.deal_name))
        };
        kind.best_odds().or_else(|| Some(game()?.opening_chance()))
    }

    fn clock_of(&self, round: u32) -> Duration {
        let index = round.saturating_sub(1) as usize;
        self.clocks.get(index).copied().unwrap_or(self.settings.clock)
    }
}

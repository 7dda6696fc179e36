//! A player's counters and bank for one season.

use std::ops::Add;

use strum::{IntoStaticStr, VariantNames};

use super::{
    Accuracies, Millionths, Money, PerGame, PuzzleRecords, SKILL_MINIMUM_GAMES, Timestamp,
    WorksheetGame,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Outcome {
    Won,
    Lost,
}

impl Outcome {
    pub(crate) fn won_if(won: bool) -> Self {
        if won { Self::Won } else { Self::Lost }
    }

    /// What is left of `bank` after a game with `wager` on it.
    pub(crate) fn pay(self, bank: Money, wager: Money) -> Money {
        match self {
            Self::Won => bank + wager,
            Self::Lost => bank - wager,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub wins: u64,
    pub losses: u64,
}

impl Tally {
    pub(crate) fn games(self) -> u64 {
        self.wins + self.losses
    }

    pub(crate) fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Won => self.wins += 1,
            Outcome::Lost => self.losses += 1,
        }
    }

    /// The share won in tenths of a percent, with halves rounded up; 0 with no games.
    pub(crate) fn per_mille(self) -> u64 {
        (self.wins * 1000 + self.games() / 2).checked_div(self.games()).unwrap_or(0)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, losses: self.losses + other.losses }
    }
}

pub(crate) type Tallies = PerGame<Tally>;

impl Tallies {
    pub(crate) fn total(&self) -> Tally {
        self.iter().fold(Tally::default(), |total, (_, &tally)| total + tally)
    }
}

/// One player's season. It is small, so a change is worked out on a copy, stored, and only then put
/// in place of the original.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// The season's wins and losses when the statistics were last reset.
    pub at_reset: Tally,
    /// Every game of the season.
    pub played: Tallies,
    /// The games within each day's limit, which count for the boards.
    pub ranked: Tallies,
    /// Over every game of the season that has an accuracy.
    pub accuracy: PerGame<Accuracies>,
    pub bank: Money,
    /// The starting bank and every refill.
    pub granted: Money,
    pub last_played: Option<Timestamp>,
    /// Games finished on the day of `last_played`.
    pub games_that_day: u64,
    /// Puzzles change none of the above.
    pub puzzles: PuzzleRecords,
}

impl Record {
    pub(crate) fn new(starting_bank: Money) -> Self {
        Self { bank: starting_bank, granted: starting_bank, ..Self::default() }
    }

    /// What menu choice 4 shows and choice 5 zeroes.
    pub(crate) fn statistics(&self) -> Tally {
        let Tally { wins, losses } = self.played.total();
        Tally {
            wins: wins.saturating_sub(self.at_reset.wins),
            losses: losses.saturating_sub(self.at_reset.losses),
        }
    }

    pub(crate) fn profit(&self) -> Money {
        self.bank - self.granted
    }

    /// The mean of the mean accuracy in each game of skill, so that playing more of the easier one
    /// gains nothing. `None` until there are enough games of each.
    pub(crate) fn skill(&self) -> Option<Millionths> {
        let mut means = Accuracies::default();
        for game in WorksheetGame::OF_SKILL {
            if self.accuracy[game].games < SKILL_MINIMUM_GAMES {
                return None;
            }
            means.count(self.accuracy[game].mean()?);
        }
        means.mean()
    }

    /// Counts a finished game. A `ranked_per_day` of 0 ranks them all.
    pub(crate) fn count(
        &mut self,
        game: WorksheetGame,
        outcome: Outcome,
        now: Timestamp,
        ranked_per_day: u64,
    ) {
        if self.last_played.map(Timestamp::day) != Some(now.day()) {
            self.games_that_day = 0;
        }
        self.last_played = Some(now);
        self.games_that_day += 1;

        self.played[game].count(outcome);
        if ranked_per_day == 0 || self.games_that_day <= ranked_per_day {
            self.ranked[game].count(outcome);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranked_limit_starts_again_at_midnight() {
        let mut record = Record::default();
        for second in [86_397, 86_398, 86_399, 86_400] {
            record.count(WorksheetGame::Pairs, Outcome::Won, Timestamp::from_seconds(second), 2);
        }
        assert_eq!(record.played.total().wins, 4);
        assert_eq!(record.ranked.total().wins, 3);
    }

    #[test]
    fn percentages_round_to_the_nearest_tenth() {
        for (wins, losses, per_mille) in [(0, 0, 0), (2, 1, 667), (1, 2, 333), (1, 15, 63)] {
            assert_eq!(Tally { wins, losses }.per_mille(), per_mille);
        }
    }
}

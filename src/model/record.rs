//! A player's counters and bank for one season.

use std::ops::Add;

use strum::{IntoStaticStr, VariantNames};

use super::{
    Accuracies, GameKind, GameName, GameRecord, Millionths, Money, PuzzleScore,
    SKILL_MINIMUM_GAMES, Timestamp,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Outcome {
    Won,
    Lost,
    Drawn,
}

impl Outcome {
    /// As a share of a win.
    pub(crate) fn worth(self) -> f64 {
        match self {
            Self::Won => 1.0,
            Self::Drawn => 0.5,
            Self::Lost => 0.0,
        }
    }

    pub(crate) fn for_the_opponent(self) -> Self {
        match self {
            Self::Won => Self::Lost,
            Self::Drawn => Self::Drawn,
            Self::Lost => Self::Won,
        }
    }

    pub(crate) fn won_if(won: bool) -> Self {
        if won { Self::Won } else { Self::Lost }
    }

    /// What is left of `bank` after a game with `wager` on it.
    pub(crate) fn pay(self, bank: Money, wager: Money) -> Money {
        match self {
            Self::Won => bank + wager,
            Self::Lost => bank - wager,
            Self::Drawn => bank,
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
            Outcome::Drawn => {}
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

/// One for each of the worksheets' games.
pub(crate) type Tallies = [(GameKind, Tally); GameKind::WORKSHEET.len()];

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), Add::add)
    }
}

/// One player's season. It is small, so a change is worked out on a copy, stored, and only then put
/// in place of the original.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    /// The season's wins and losses when the statistics were last reset.
    pub at_reset: Tally,
    /// Those that they have played.
    pub games: Vec<GameRecord>,
    pub bank: Money,
    /// The starting bank and every refill.
    pub granted: Money,
    pub last_played: Option<Timestamp>,
    /// The worksheets' games that were finished on the day of `last_played`.
    pub games_that_day: u64,
}

impl Record {
    pub(crate) fn new(starting_bank: Money) -> Self {
        Self { bank: starting_bank, granted: starting_bank, ..Self::default() }
    }

    /// `None` if they have never played it.
    pub(crate) fn find(&self, game: GameName) -> Option<&GameRecord> {
        self.games.iter().find(|one| one.game == game)
    }

    pub(crate) fn of(&self, game: GameName) -> GameRecord {
        self.find(game).cloned().unwrap_or(GameRecord::new(game))
    }

    pub(crate) fn of_mut(&mut self, game: GameName) -> &mut GameRecord {
        let position = self.games.iter().position(|one| one.game == game).unwrap_or_else(|| {
            // Most players play only a few, and every account's record is in memory.
            self.games.reserve_exact(1);
            self.games.push(GameRecord::new(game));
            self.games.len() - 1
        });
        &mut self.games[position]
    }

    /// In the worksheets' games.
    pub(crate) fn played(&self) -> Tally {
        self.games.iter().filter(|one| one.game.is_on_the_worksheet()).map(|one| one.played).sum()
    }

    pub(crate) fn played_in_all(&self) -> Tally {
        self.games.iter().map(|one| one.played).sum()
    }

    pub(crate) fn ranked(&self) -> Tally {
        self.games.iter().map(|one| one.ranked).sum()
    }

    pub(crate) fn has_played_a_puzzle(&self) -> bool {
        self.games.iter().any(|one| one.form.is_some())
    }

    /// In the compiled puzzles, and then in each script that they have played.
    pub(crate) fn puzzle_scores(&self) -> Vec<PuzzleScore> {
        let mut names: Vec<GameName> = GameKind::compiled_puzzles().map(GameKind::name).collect();
        let mut scripts: Vec<GameName> = self
            .games
            .iter()
            .filter(|one| one.form.is_some() && !names.contains(&one.game))
            .map(|one| one.game)
            .collect();
        scripts.sort_unstable();
        names.extend(scripts);
        names.into_iter().map(|name| self.of(name).puzzle_score()).collect()
    }

    /// What menu choice 4 shows and choice 5 zeroes.
    pub(crate) fn statistics(&self) -> Tally {
        let Tally { wins, losses } = self.played();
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
        for game in GameKind::OF_SKILL {
            let accuracy = self.find(game.name())?.accuracy;
            if accuracy.games < SKILL_MINIMUM_GAMES {
                return None;
            }
            means.count(accuracy.mean()?);
        }
        means.mean()
    }

    /// Counts one of the worksheets' games for the boards, unless it is past the day's limit. A
    /// limit of 0 is none.
    pub(crate) fn rank(
        &mut self,
        game: GameName,
        outcome: Outcome,
        now: Timestamp,
        ranked_per_day: u64,
    ) {
        if self.last_played.map(Timestamp::day) != Some(now.day()) {
            self.games_that_day = 0;
        }
        self.last_played = Some(now);
        self.games_that_day += 1;

        if ranked_per_day == 0 || self.games_that_day <= ranked_per_day {
            self.of_mut(game).ranked.count(outcome);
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
            record.rank(GameKind::Pairs.name(), Outcome::Won, Timestamp::from_seconds(second), 2);
        }
        assert_eq!(record.ranked().wins, 3);
    }

    #[test]
    fn percentages_round_to_the_nearest_tenth() {
        for (wins, losses, per_mille) in [(0, 0, 0), (2, 1, 667), (1, 2, 333), (1, 15, 63)] {
            assert_eq!(Tally { wins, losses }.per_mille(), per_mille);
        }
    }
}

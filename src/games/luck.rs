//! How far luck alone can move a number of wins.

use std::ops::RangeInclusive;

use super::Probability;

/// The band holds at least 95 outcomes in 100: at most this share lies beyond each end.
const TAIL: f64 = 0.025;
/// Counts that are less likely than the likeliest by this factor are left out.
const NEGLIGIBLE: f64 = 1e-12;

/// The chance of each number of wins, when nothing but luck decides it.
pub(crate) struct Luck {
    fewest: u64,
    /// Of `fewest` wins, of one more, and so on.
    chances: Vec<f64>,
}

impl Luck {
    /// The binomial distribution. It is worked outwards from the likeliest count, so a season of
    /// millions of games takes only thousands of steps.
    pub(crate) fn in_one_game(games: u64, Probability(chance): Probability) -> Self {
        // How many times as likely one more win is than `wins`.
        let ratio = |wins: u64| (games - wins) as f64 / (wins + 1) as f64 * chance / (1.0 - chance);
        // With a chance of 1, the formula gives one more than there are games.
        let likeliest = games.min(((games + 1) as f64 * chance) as u64);

        let mut weights = vec![1.0];
        let mut fewest = likeliest;
        let mut weight = 1.0;
        while fewest > 0 && weight > NEGLIGIBLE {
            fewest -= 1;
            weight /= ratio(fewest);
            weights.push(weight);
        }
        weights.reverse();
        let mut most = likeliest;
        weight = 1.0;
        while most < games && weight > NEGLIGIBLE {
            weight *= ratio(most);
            weights.push(weight);
            most += 1;
        }
        let total: f64 = weights.iter().sum();
        Self { fewest, chances: weights.iter().map(|weight| weight / total).collect() }
    }

    /// For a run of games that each have a chance of their own.
    pub(crate) fn in_rounds(rounds: impl IntoIterator<Item = Probability>) -> Self {
        let mut chances = vec![1.0];
        for Probability(chance) in rounds {
            let mut after = vec![0.0; chances.len() + 1];
            for (wins, so_far) in chances.iter().enumerate() {
                after[wins] += so_far * (1.0 - chance);
                after[wins + 1] += so_far * chance;
            }
            chances = after;
        }
        Self { fewest: 0, chances }
    }

    /// Each number of wins with its chance, from the fewest up.
    pub(crate) fn chances(&self) -> impl Iterator<Item = (u64, f64)> {
        (self.fewest..).zip(self.chances.iter().copied())
    }

    pub(crate) fn expected(&self) -> f64 {
        self.chances().map(|(wins, chance)| wins as f64 * chance).sum()
    }

    /// The numbers of wins that come up at least 19 times in 20.
    pub(crate) fn band(&self) -> RangeInclusive<u64> {
        let most = self.fewest + self.chances.len() as u64 - 1;
        self.fewest + tail_length(self.chances.iter())
            ..=most - tail_length(self.chances.iter().rev())
    }
}

/// How many of the first chances add up to no more than a tail.
fn tail_length<'a>(chances: impl Iterator<Item = &'a f64>) -> u64 {
    let mut sum = 0.0;
    let tail = chances.take_while(|&chance| {
        sum += chance;
        sum <= TAIL
    });
    tail.count() as u64
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_hundred_tosses_of_a_coin_give_40_to_60_heads() {
        let luck = Luck::in_one_game(100, Probability(0.5));
        assert_eq!(luck.band(), 40..=60);
        let (_, exactly_half) = luck.chances().find(|&(wins, _)| wins == 50).unwrap();
        assert!((exactly_half - 0.079_589_237).abs() < 1e-9);
    }

    #[test]
    fn the_two_ways_of_counting_agree() {
        for games in 0..200 {
            for chance in [Probability(0.2), Probability(0.63)] {
                let one_game = Luck::in_one_game(games, chance);
                let rounds = Luck::in_rounds(vec![chance; games as usize]);
                assert_eq!(one_game.band(), rounds.band(), "{games} at {chance:?}");
                assert!((one_game.expected() - games as f64 * chance.0).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn a_certain_win_leaves_nothing_to_luck() {
        let luck = Luck::in_one_game(30, Probability(1.0));
        assert_eq!((luck.band(), luck.expected()), (30..=30, 30.0));
    }

    #[test]
    fn a_huge_season_has_a_band_of_two_standard_deviations() {
        let luck = Luck::in_one_game(100_000_000, Probability(0.5));
        assert_eq!(luck.band(), 50_000_000 - 9800..=50_000_000 + 9800);
        assert!(luck.chances.len() < 100_000);
    }
}

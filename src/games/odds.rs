//! Chances of winning.

use std::iter::Sum;
use std::ops::Add;

use super::{chance, guess, high_low, pairs};
use crate::model::GameKind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probability(pub f64);

/// Chance as a whole number, so that sums compare exactly in a ranking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Millionths(pub u64);

impl Probability {
    pub fn millionths(self) -> Millionths {
        Millionths((self.0 * 1e6).round() as u64)
    }
}

impl Add for Millionths {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sum for Millionths {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self(0), Add::add)
    }
}

/// The exact chance of winning a game under best play, before it is dealt.
pub(crate) fn best_odds(game: GameKind) -> Probability {
    let opening = guess::Position::OPENING;
    match game {
        GameKind::Guess => opening.chance(opening.most_findable()),
        GameKind::HighLow => high_low::best_odds(),
        GameKind::Pairs => pairs::best_odds(),
        GameKind::Chance => chance::best_odds(),
    }
}

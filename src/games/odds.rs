//! Chances of winning.

use std::iter::Sum;
use std::ops::Add;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Probability(pub f64);

/// Chance as a whole number, so that sums compare exactly in a ranking.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Millionths(pub u64);

impl Probability {
    pub(crate) fn millionths(self) -> Millionths {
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

//! Shares of a whole, as whole numbers, so that sums and means compare exactly in a ranking.

use std::iter::Sum;
use std::ops::Add;

/// A chance of winning, or an accuracy.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Millionths(pub u64);

/// The accuracies of some games, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Accuracies {
    pub sum: Millionths,
    pub games: u64,
}

impl Millionths {
    pub(crate) const WHOLE: Self = Self(1_000_000);

    /// Halves are rounded up, as in every text, export and page, but only the whole reads as 100.
    pub(crate) fn hundredths_of_a_percent(self) -> u64 {
        let hundredths = (self.0 + 50) / 100;
        if self < Self::WHOLE { hundredths.min(9999) } else { hundredths }
    }

    /// Such as `99.85`.
    pub(crate) fn out_of_100(self) -> String {
        let hundredths = self.hundredths_of_a_percent();
        format!("{}.{:02}", hundredths / 100, hundredths % 100)
    }
}

impl Accuracies {
    pub(crate) fn count(&mut self, accuracy: Millionths) {
        self.sum = self.sum + accuracy;
        self.games += 1;
    }

    /// To the nearest millionth. `None` with no games.
    pub(crate) fn mean(self) -> Option<Millionths> {
        (self.sum.0 + self.games / 2).checked_div(self.games).map(Millionths)
    }
}

impl FromIterator<Millionths> for Accuracies {
    fn from_iter<I: IntoIterator<Item = Millionths>>(accuracies: I) -> Self {
        let mut all = Self::default();
        for accuracy in accuracies {
            all.count(accuracy);
        }
        all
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

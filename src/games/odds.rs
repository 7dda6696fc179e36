//! Chances of winning.

use crate::model::Millionths;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Probability(pub f64);

impl Probability {
    /// `None` if there are none.
    pub(crate) fn mean(chances: impl Iterator<Item = Self>) -> Option<Self> {
        let chances: Vec<f64> = chances.map(|chance| chance.0).collect();
        let sum: f64 = chances.iter().sum();
        (!chances.is_empty()).then(|| Self(sum / chances.len() as f64))
    }

    pub(super) fn share(part: u16, whole: u16) -> Self {
        Self(f64::from(part) / f64::from(whole))
    }

    pub(crate) fn millionths(self) -> Millionths {
        Millionths((self.0 * 1e6).round() as u64)
    }
}

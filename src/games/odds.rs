//! Chances of winning.

use crate::model::Millionths;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Probability(pub f64);

impl Probability {
    pub(crate) fn millionths(self) -> Millionths {
        Millionths((self.0 * 1e6).round() as u64)
    }
}

//! Collect Pairs: all six pairs in 100 rolls of two dice.

use super::draws::FACES;
use super::{Draws, Probability, Step};
use crate::model::Outcome;

const ROLLS: i32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub struct Pairs {
    /// In the order in which they first came up.
    pub(super) found: Vec<u8>,
}

impl Pairs {
    pub(super) fn deal(draws: &mut impl Draws) -> Self {
        let mut found = Vec::with_capacity(FACES.len());
        for _ in 0..ROLLS {
            let (first, second) = (draws.die(), draws.die());
            if first == second && !found.contains(&first) {
                found.push(first);
                if found.len() == FACES.len() {
                    break;
                }
            }
        }
        Self { found }
    }

    pub(super) fn outcome(&self) -> Outcome {
        Outcome::won_if(self.found.len() == FACES.len())
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.found.iter().map(|&face| Step::Pair { face })
    }
}

/// Inclusion and exclusion over how many pairs never come up.
pub(super) fn best_odds() -> Probability {
    let signed_ways = [1.0, -6.0, 15.0, -20.0, 15.0, -6.0, 1.0];
    let term = |(missing, ways): (u8, f64)| ways * (1.0 - f64::from(missing) / 36.0).powi(ROLLS);
    Probability((0..).zip(signed_ways).map(term).sum())
}

//! Collect Pairs: all six pairs in 100 rolls of two dice.

use std::sync::Arc;

use super::draws::FACES;
use super::rules::{Facts, Rules, Stage};
use super::{Draws, Move, Probability, Step};
use crate::model::Outcome;

pub(super) const ROLLS: i32 = 100;

pub(super) const FACTS: Facts = Facts { has_decisions: false, fields: &[], deal };

/// It has no moves, so it is over as soon as it is dealt.
#[derive(Debug)]
struct Deal {
    /// In the order in which they first came up.
    found: Vec<u8>,
}

fn deal(draws: &mut dyn Draws) -> Arc<dyn Rules> {
    let mut found = Vec::with_capacity(FACES.len());
    for _ in 0..ROLLS {
        let (first, second) = draws.two_dice();
        if first == second && !found.contains(&first) {
            found.push(first);
            if found.len() == FACES.len() {
                break;
            }
        }
    }
    Arc::new(Deal { found })
}

impl Rules for Deal {
    fn after(&self, _: &[Move]) -> Stage {
        Stage::Over(Outcome::won_if(self.found.len() == FACES.len()))
    }

    fn steps(&self, _: &[Move]) -> Vec<Step> {
        self.found.iter().map(|&face| Step::Pair { face }).collect()
    }

    fn dealt(&self) -> Vec<u16> {
        self.found.iter().copied().map(u16::from).collect()
    }
}

pub(super) fn best_odds() -> Probability {
    chance_within(ROLLS)
}

/// The chance of having every pair after so many rolls.
pub(super) fn chance_within(rolls: i32) -> Probability {
    Probability(terms(rolls).iter().sum())
}

/// By inclusion and exclusion: start from 1, take away the chance that each one pair never comes
/// up, add back the chance that each two never do, and so on.
pub(super) fn terms(rolls: i32) -> Vec<f64> {
    let signed_ways_to_choose = [1.0, -6.0, 15.0, -20.0, 15.0, -6.0, 1.0];
    let mut terms = Vec::new();
    for (missing, ways) in (0_u8..).zip(signed_ways_to_choose) {
        let one_roll_avoids_them = 1.0 - f64::from(missing) / 36.0;
        terms.push(ways * one_roll_avoids_them.powi(rolls));
    }
    terms
}

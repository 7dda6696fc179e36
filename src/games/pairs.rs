//! Collect Pairs: all six pairs in 100 rolls of two dice.

use super::draws::FACES;
use super::{Decision, Draws, Facts, Move, Probability, Rules, Step, Turn};
use crate::model::{Outcome, Refusal};

pub(super) const ROLLS: i32 = 100;

/// It has no moves, so it is over as soon as it is dealt.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pairs {
    /// In the order in which they first came up.
    found: Vec<u8>,
}

impl Rules for Pairs {
    fn facts() -> &'static Facts {
        &Facts {
            title: "Collect Pairs",
            menu_number: 3,
            banner: "Rolling a pair of dice 100 times for pairs!",
            rules_text: "Collect the Pairs Game:\n\
                Roll two dice 100 times. If in the 100 times you roll a pair\n\
                of each type (1's, 2's, 3's, 4's, 5's, 6's) at least once, then YOU WIN!\n",
            has_decisions: false,
            best_odds,
        }
    }

    fn deal(draws: &mut impl Draws) -> Self {
        let mut found = Vec::with_capacity(FACES.len());
        for _ in 0..ROLLS {
            let first = draws.die();
            let second = draws.die();
            if first == second && !found.contains(&first) {
                found.push(first);
                if found.len() == FACES.len() {
                    break;
                }
            }
        }
        Self { found }
    }

    fn turn(&self) -> Option<Turn> {
        None
    }

    fn outcome(&self) -> Option<Outcome> {
        Some(Outcome::won_if(self.found.len() == FACES.len()))
    }

    fn play(&mut self, _: Move) -> Result<(), Refusal> {
        Err(Refusal::NoGame)
    }

    fn moves(&self) -> Vec<Move> {
        Vec::new()
    }

    fn steps(&self) -> Vec<Step> {
        self.found.iter().map(|&face| Step::Pair { face }).collect()
    }

    fn dealt(&self) -> Vec<u16> {
        self.found.iter().copied().map(u16::from).collect()
    }

    fn secret(&self) -> Option<u8> {
        None
    }

    fn decisions(&self) -> Vec<Decision> {
        Vec::new()
    }

    fn chance_left(&self) -> Probability {
        best_odds()
    }
}

fn best_odds() -> Probability {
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

//! High Low: five right calls in a row, on numbers from 1 to 1,000.

use std::sync::LazyLock;

use strum::IntoStaticStr;

use super::{BestMove, Decision, Draws, Move, Probability, Step, Turn};
use crate::model::Outcome;

pub(crate) const ROUNDS: usize = 5;
const HIGHEST: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "lowercase")]
pub enum Call {
    Higher,
    Lower,
}

impl Call {
    pub fn read(typed: &str) -> Option<Self> {
        match typed.to_ascii_lowercase().as_str() {
            "h" | "high" | "higher" => Some(Self::Higher),
            "l" | "low" | "lower" => Some(Self::Lower),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HighLow {
    pub(super) numbers: [u16; ROUNDS + 1],
    pub(super) calls: Vec<Call>,
}

impl HighLow {
    pub(super) fn deal(draws: &mut impl Draws) -> Self {
        let mut numbers = [1 + draws.draw(HIGHEST as u64) as u16; ROUNDS + 1];
        for round in 1..=ROUNDS {
            // Skipping the current number rules out ties.
            let drawn = 1 + draws.draw(HIGHEST as u64 - 1) as u16;
            numbers[round] = drawn + u16::from(drawn >= numbers[round - 1]);
        }
        Self { numbers, calls: Vec::new() }
    }

    pub(super) fn call(&mut self, call: Call) {
        self.calls.push(call);
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let alive = (0..self.calls.len()).all(|index| self.was_right(index));
        (!alive || self.calls.len() == ROUNDS).then_some(Outcome::won_if(alive))
    }

    pub(super) fn turn(&self) -> Turn {
        self.turn_at(self.calls.len())
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.calls.iter().enumerate().map(|(index, &call)| Step::Next {
            from: self.numbers[index],
            call,
            number: self.numbers[index + 1],
            correct: self.was_right(index),
        })
    }

    pub(super) fn chance_left(&self) -> Probability {
        let odds = self.odds_at(self.calls.len());
        odds.after(odds.best())
    }

    pub(super) fn decisions(&self) -> Vec<Decision> {
        let judge = |(index, &call)| {
            let odds = self.odds_at(index);
            Decision {
                turn: self.turn_at(index),
                made: Move::Call(call),
                best: BestMove::Call(odds.best()),
                chance_after_made: odds.after(call),
                chance_after_best: odds.after(odds.best()),
            }
        };
        self.calls.iter().enumerate().map(judge).collect()
    }

    fn was_right(&self, index: usize) -> bool {
        (self.numbers[index + 1] > self.numbers[index]) == (self.calls[index] == Call::Higher)
    }

    fn turn_at(&self, index: usize) -> Turn {
        Turn::Call { round: index as u8 + 1, number: self.numbers[index] }
    }

    fn odds_at(&self, index: usize) -> CallOdds {
        ODDS[ROUNDS - 1 - index][usize::from(self.numbers[index]) - 1]
    }
}

/// The chance of winning the game after each call, with best play from then on.
#[derive(Clone, Copy)]
pub(super) struct CallOdds {
    higher: f64,
    lower: f64,
}

impl CallOdds {
    fn best(self) -> Call {
        if self.higher >= self.lower { Call::Higher } else { Call::Lower }
    }

    pub(super) fn after(self, call: Call) -> Probability {
        Probability(if call == Call::Higher { self.higher } else { self.lower })
    }
}

static ODDS: LazyLock<Vec<Vec<CallOdds>>> = LazyLock::new(|| odds_table(ROUNDS, HIGHEST));

/// Indexed by the calls left after this one, then by the number less one.
pub(super) fn odds_table(rounds: usize, highest: usize) -> Vec<Vec<CallOdds>> {
    let others = (highest - 1) as f64;
    let mut chance_from = vec![1.0; highest];
    let mut table = Vec::new();
    for _ in 0..rounds {
        let row: Vec<CallOdds> = (0..highest)
            .map(|index| CallOdds {
                higher: chance_from[index + 1..].iter().sum::<f64>() / others,
                lower: chance_from[..index].iter().sum::<f64>() / others,
            })
            .collect();
        chance_from = row.iter().map(|odds| odds.after(odds.best()).0).collect();
        table.push(row);
    }
    table
}

pub(super) fn best_odds() -> Probability {
    let sum: f64 = ODDS[ROUNDS - 1].iter().map(|odds| odds.after(odds.best()).0).sum();
    Probability(sum / HIGHEST as f64)
}

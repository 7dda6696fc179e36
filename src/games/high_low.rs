//! High Low: five right calls in a row, on numbers from 1 to 1,000.

use std::sync::{Arc, LazyLock};

use super::moves::last_call_failed;
use super::rules::{Facts, Rules, Stage};
use super::{Answers, Call, Draws, Field, Move, Probability, Question, Step, Turn, Value};
use crate::model::Outcome;

pub(crate) const ROUNDS: usize = 5;
pub(crate) const HIGHEST: u16 = 1000;

pub(super) const FACTS: Facts = Facts {
    has_decisions: true,
    fields: &[
        Field::number("round").only_in_the_prompt(),
        Field::number("number"),
        Field::number("calls").only_in_the_line(),
    ],
    deal,
};

#[derive(Debug)]
struct Deal {
    numbers: [u16; ROUNDS + 1],
}

fn deal(draws: &mut dyn Draws) -> Arc<dyn Rules> {
    let mut numbers = [0; ROUNDS + 1];
    numbers[0] = draws.between(1..=HIGHEST);
    for round in 1..=ROUNDS {
        // Drawing among the other 999 numbers, and stepping over the current one, rules out ties.
        let drawn = draws.between(1..=HIGHEST - 1);
        numbers[round] = if drawn >= numbers[round - 1] { drawn + 1 } else { drawn };
    }
    Arc::new(Deal { numbers })
}

impl Rules for Deal {
    fn after(&self, moves: &[Move]) -> Stage {
        if last_call_failed(moves, &self.numbers) {
            Stage::Over(Outcome::Lost)
        } else if moves.len() == ROUNDS {
            Stage::Over(Outcome::Won)
        } else {
            let round = moves.len() as u8 + 1;
            Stage::Asking(Turn::HighLow(Position { round, number: self.numbers[moves.len()] }))
        }
    }

    fn steps(&self, moves: &[Move]) -> Vec<Step> {
        Step::calls(moves, &self.numbers)
    }

    fn dealt(&self) -> Vec<u16> {
        self.numbers.to_vec()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    /// Counted from 1.
    pub round: u8,
    pub number: u16,
}

impl Question for Position {
    fn values(&self) -> Vec<Value> {
        let round = u16::from(self.round);
        Value::numbers(&[round, self.number, ROUNDS as u16 + 1 - round])
    }

    fn answers(&self) -> Answers {
        Answers::Calls
    }

    fn chance_after(&self, made: Move) -> Probability {
        let odds = ODDS[ROUNDS - usize::from(self.round)][usize::from(self.number) - 1];
        made.call().map_or(Probability(0.0), |call| odds.after(call))
    }
}

/// The chance of winning the game after each call, with best play from then on.
#[derive(Clone, Copy)]
pub(super) struct CallOdds {
    higher: f64,
    lower: f64,
}

impl CallOdds {
    fn after_best(self) -> Probability {
        Probability(self.higher.max(self.lower))
    }

    pub(super) fn after(self, call: Call) -> Probability {
        Probability(if call == Call::Higher { self.higher } else { self.lower })
    }
}

static ODDS: LazyLock<Vec<Vec<CallOdds>>> = LazyLock::new(|| odds_table(ROUNDS, HIGHEST.into()));

/// Indexed by the calls left after this one, then by the number less one.
///
/// It is worked out backwards. With no calls left the game is won, whatever the number. The chance
/// after a call is then the mean, over every next number, of the best chance from there, counting
/// zero for each number that makes the call wrong.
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
        chance_from = row.iter().map(|odds| odds.after_best().0).collect();
        table.push(row);
    }
    table
}

/// The chance of winning with best play, indexed like the table of odds.
pub(super) fn best_chances() -> Vec<Vec<Probability>> {
    ODDS.iter().map(|row| row.iter().map(|odds| odds.after_best()).collect()).collect()
}

pub(super) fn best_odds() -> Probability {
    let sum: f64 = ODDS[ROUNDS - 1].iter().map(|odds| odds.after_best().0).sum();
    Probability(sum / f64::from(HIGHEST))
}

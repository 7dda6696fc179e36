//! `fragile`: guess a number, where each guess that is too big costs a life.

use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use super::moves::range_left;
use super::rules::{Facts, Rules, Stage};
use super::{Answers, Draws, Field, Move, Probability, Question, Step, Turn, Value};
use crate::model::Outcome;

pub(crate) const MOST_TRIES: u16 = 12;
pub(crate) const MOST_LIVES: u16 = 3;
const TRIES: RangeInclusive<u16> = 8..=MOST_TRIES;
const LIVES: RangeInclusive<u16> = 2..=MOST_LIVES;

pub(super) const FACTS: Facts = Facts {
    has_decisions: true,
    fields: &[
        Field::number("low"),
        Field::number("high"),
        Field::number("tries"),
        Field::number("lives"),
        Field::number("highest").only_in_the_prompt(),
    ],
    deal,
};

#[derive(Debug)]
struct Deal {
    tries: u16,
    lives: u16,
    highest: u16,
    secret: u16,
}

fn deal(draws: &mut dyn Draws) -> Arc<dyn Rules> {
    let tries = draws.between(TRIES);
    let lives = draws.between(LIVES);
    let highest = reach(tries, lives);
    Arc::new(Deal { tries, lives, highest, secret: draws.between(1..=highest) })
}

impl Rules for Deal {
    fn after(&self, moves: &[Move]) -> Stage {
        let too_big = moves.iter().filter_map(Move::number).filter(|&guess| guess > self.secret);
        let lives = self.lives - too_big.count() as u16;
        let tries = self.tries - moves.len() as u16;
        if moves.last() == Some(&Move::Number(self.secret)) {
            Stage::Over(Outcome::Won)
        } else if tries == 0 || lives == 0 {
            Stage::Over(Outcome::Lost)
        } else {
            let (low, high) = range_left(moves, self.secret, self.highest);
            Stage::Asking(Turn::Fragile(Position {
                low,
                high,
                tries,
                lives,
                highest: self.highest,
            }))
        }
    }

    fn steps(&self, moves: &[Move]) -> Vec<Step> {
        Step::hints(moves, self.secret, self.highest)
    }

    fn dealt(&self) -> Vec<u16> {
        vec![self.tries, self.lives, self.secret]
    }

    fn secret(&self) -> Option<u16> {
        Some(self.secret)
    }
}

/// Of the deal's numbers from 1 to `highest`, the hints leave those from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub low: u16,
    pub high: u16,
    pub tries: u16,
    pub lives: u16,
    pub highest: u16,
}

impl Position {
    fn possible(&self) -> u16 {
        self.high - self.low + 1
    }
}

/// Every possible secret is as likely as any other, so a chance is a share of them.
impl Question for Position {
    fn values(&self) -> Vec<Value> {
        Value::numbers(&[self.low, self.high, self.tries, self.lives, self.highest])
    }

    fn answers(&self) -> Answers {
        Answers::Guesses { highest: self.highest }
    }

    fn still_possible(&self) -> Option<RangeInclusive<u16>> {
        Some(self.low..=self.high)
    }

    fn chance_after(&self, made: Move) -> Probability {
        let reach_if_too_big = reach(self.tries - 1, self.lives - 1);
        let reach_if_too_small = reach(self.tries - 1, self.lives);
        let findable = match made.number() {
            Some(guess) if guess < self.low => self.possible().min(reach_if_too_small),
            Some(guess) if guess > self.high => self.possible().min(reach_if_too_big),
            Some(guess) => {
                let below = (guess - self.low).min(reach_if_too_big);
                let above = (self.high - guess).min(reach_if_too_small);
                below + 1 + above
            }
            None => 0,
        };
        Probability::share(findable, self.possible())
    }

    fn best_chance(&self) -> Probability {
        Probability::share(self.possible().min(reach(self.tries, self.lives)), self.possible())
    }
}

/// The most numbers among which best play always finds the secret:
///
/// ```text
/// reach(0, lives)     = 0
/// reach(tries, 0)     = 0
/// reach(tries, lives) = reach(tries - 1, lives - 1) + 1 + reach(tries - 1, lives)
/// ```
///
/// The three terms are the numbers below the guess, the guess itself, and the numbers above it.
fn reach(tries: u16, lives: u16) -> u16 {
    const ROWS: usize = MOST_TRIES as usize + 1;
    const COLUMNS: usize = MOST_LIVES as usize + 1;
    static TABLE: LazyLock<[[u16; COLUMNS]; ROWS]> = LazyLock::new(|| {
        let mut table = [[0; COLUMNS]; ROWS];
        for tries in 1..ROWS {
            for lives in 1..COLUMNS {
                table[tries][lives] = table[tries - 1][lives - 1] + 1 + table[tries - 1][lives];
            }
        }
        table
    });
    TABLE[usize::from(tries)][usize::from(lives)]
}

//! Guess the Number: six tries at a number from 1 to 100.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::moves::range_left;
use super::rules::{Facts, Rules, Stage};
use super::{Answers, Field, Move, Probability, Question, Step, Turn, Value};
use crate::model::Outcome;

pub(crate) const HIGHEST: u16 = 100;
pub(crate) const TRIES: u8 = 6;

pub(super) const FACTS: Facts = Facts {
    has_decisions: true,
    fields: &[
        Field::number("attempt").only_in_the_prompt(),
        Field::number("low"),
        Field::number("high"),
        Field::number("tries").only_in_the_line(),
    ],
    deal: |draws| Arc::new(Deal { secret: draws.between(1..=HIGHEST) }),
};

#[derive(Debug)]
struct Deal {
    secret: u16,
}

impl Rules for Deal {
    fn after(&self, moves: &[Move]) -> Stage {
        let tries_left = TRIES - moves.len() as u8;
        if moves.last() == Some(&Move::Number(self.secret)) {
            Stage::Over(Outcome::Won)
        } else if tries_left == 0 {
            Stage::Over(Outcome::Lost)
        } else {
            let (low, high) = range_left(moves, self.secret, HIGHEST);
            Stage::Asking(Turn::Guess(Position { low, high, tries_left }))
        }
    }

    fn steps(&self, moves: &[Move]) -> Vec<Step> {
        Step::hints(moves, self.secret, HIGHEST)
    }

    fn dealt(&self) -> Vec<u16> {
        vec![self.secret]
    }

    fn secret(&self) -> Option<u16> {
        Some(self.secret)
    }
}

/// The hints so far leave the numbers from `low` to `high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub low: u16,
    pub high: u16,
    pub tries_left: u8,
}

impl Position {
    pub(super) const OPENING: Self = Self { low: 1, high: HIGHEST, tries_left: TRIES };

    /// Counted from 1.
    pub(crate) fn attempt(self) -> u8 {
        TRIES - self.tries_left + 1
    }

    pub(crate) fn possible(self) -> u16 {
        self.high - self.low + 1
    }

    /// How many of the possible secrets best play finds.
    pub(crate) fn most_findable(self) -> u16 {
        self.possible().min(reach(self.tries_left))
    }

    /// How many of them are found by `guess` and then best play.
    pub(super) fn findable_after(self, guess: u16) -> u16 {
        let reach = reach(self.tries_left - 1);
        if (self.low..=self.high).contains(&guess) {
            let found_below = (guess - self.low).min(reach);
            let found_above = (self.high - guess).min(reach);
            1 + found_below + found_above
        } else {
            self.possible().min(reach)
        }
    }
}

/// Every possible secret is as likely as any other, so a chance is a share of them.
impl Question for Position {
    fn values(&self) -> Vec<Value> {
        Value::numbers(&[self.attempt().into(), self.low, self.high, self.tries_left.into()])
    }

    fn answers(&self) -> Answers {
        Answers::Guesses { highest: HIGHEST }
    }

    fn still_possible(&self) -> Option<RangeInclusive<u16>> {
        Some(self.low..=self.high)
    }

    fn chance_after(&self, made: Move) -> Probability {
        let findable = made.number().map_or(0, |guess| self.findable_after(guess));
        Probability::share(findable, self.possible())
    }

    fn best_chance(&self) -> Probability {
        Probability::share(self.most_findable(), self.possible())
    }
}

pub(super) fn best_odds() -> Probability {
    Position::OPENING.best_chance()
}

/// The most numbers that a binary search covers in so many tries: 2 to that power, less one.
pub(crate) fn reach(tries: u8) -> u16 {
    (1 << tries) - 1
}

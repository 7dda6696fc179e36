//! Guess the Number: six tries at a number from 1 to 100.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use strum::IntoStaticStr;

use super::{BestMove, Decision, Draws, Move, Probability, Step, Turn};
use crate::model::Outcome;

pub(super) const NUMBERS: RangeInclusive<u8> = 1..=100;
pub(crate) const MAX_ATTEMPTS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "snake_case")]
pub enum Hint {
    TooSmall,
    TooBig,
    Correct,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub(super) secret: u8,
    pub(super) guesses: Vec<u8>,
}

impl Guess {
    pub(super) fn deal(draws: &mut impl Draws) -> Self {
        Self { secret: 1 + draws.draw(100) as u8, guesses: Vec::new() }
    }

    pub(super) fn guess(&mut self, number: u8) {
        self.guesses.push(number);
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        let found = self.guesses.last() == Some(&self.secret);
        (found || self.guesses.len() == usize::from(MAX_ATTEMPTS)).then_some(Outcome::won_if(found))
    }

    pub(super) fn turn(&self) -> Turn {
        self.position_after(self.guesses.len()).turn()
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        self.guesses.iter().map(|&guess| {
            let hint = match guess.cmp(&self.secret) {
                Ordering::Less => Hint::TooSmall,
                Ordering::Greater => Hint::TooBig,
                Ordering::Equal => Hint::Correct,
            };
            Step::Hint { guess, hint }
        })
    }

    pub(super) fn chance_left(&self) -> Probability {
        let position = self.position_after(self.guesses.len());
        position.chance(position.most_findable())
    }

    pub(super) fn decisions(&self) -> Vec<Decision> {
        let judge = |(index, &guess)| {
            let position = self.position_after(index);
            Decision {
                turn: position.turn(),
                made: Move::Guess(guess),
                best: BestMove::AnyGuess(position.best_guesses()),
                chance_after_made: position.chance(position.findable_after(guess)),
                chance_after_best: position.chance(position.most_findable()),
            }
        };
        self.guesses.iter().enumerate().map(judge).collect()
    }

    fn position_after(&self, count: usize) -> Position {
        let guesses = self.guesses[..count].iter().copied();
        let below = guesses.clone().filter(|&guess| guess < self.secret).max();
        let above = guesses.filter(|&guess| guess > self.secret).min();
        Position {
            low: below.map_or(*NUMBERS.start(), |guess| guess + 1),
            high: above.map_or(*NUMBERS.end(), |guess| guess - 1),
            tries_left: MAX_ATTEMPTS - count as u8,
        }
    }
}

/// What a player knows before a guess.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub low: u8,
    pub high: u8,
    pub tries_left: u8,
}

impl Position {
    pub(super) const OPENING: Self =
        Self { low: *NUMBERS.start(), high: *NUMBERS.end(), tries_left: MAX_ATTEMPTS };

    fn turn(self) -> Turn {
        Turn::Guess { attempt: MAX_ATTEMPTS - self.tries_left + 1, low: self.low, high: self.high }
    }

    fn possible(self) -> u8 {
        self.high - self.low + 1
    }

    pub(super) fn chance(self, findable: u8) -> Probability {
        Probability(f64::from(findable) / f64::from(self.possible()))
    }

    /// How many of the possible secrets best play finds.
    pub(super) fn most_findable(self) -> u8 {
        self.possible().min(reach(self.tries_left))
    }

    /// How many of them are found by `guess` and then best play.
    pub(super) fn findable_after(self, guess: u8) -> u8 {
        let reach = reach(self.tries_left - 1);
        if (self.low..=self.high).contains(&guess) {
            1 + (guess - self.low).min(reach) + (self.high - guess).min(reach)
        } else {
            self.possible().min(reach)
        }
    }

    /// The best guesses lie evenly around the middle.
    pub(super) fn best_guesses(self) -> RangeInclusive<u8> {
        let worse = |&guess: &u8| self.findable_after(guess) < self.most_findable();
        let margin = (self.low..=self.high).take_while(worse).count() as u8;
        self.low + margin..=self.high - margin
    }
}

/// The most numbers that a binary search covers in so many tries.
fn reach(tries: u8) -> u8 {
    (1 << tries) - 1
}

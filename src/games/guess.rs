//! Guess the Number: six tries at a number from 1 to 100.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use strum::IntoStaticStr;

use super::{BestMove, Decision, Draws, Facts, Move, Probability, Rules, Step, Turn};
use crate::model::{Outcome, Refusal};

const NUMBERS: RangeInclusive<u8> = 1..=100;
pub(crate) const MAX_ATTEMPTS: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
pub(crate) enum Hint {
    #[strum(serialize = "too_small")]
    TooSmall,
    #[strum(serialize = "too_big")]
    TooBig,
    #[strum(serialize = "correct")]
    Correct,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Guess {
    pub(super) secret: u8,
    pub(super) guesses: Vec<u8>,
}

impl Rules for Guess {
    fn facts() -> &'static Facts {
        &Facts {
            title: "Guess the Number",
            menu_number: 1,
            banner: "Guess the Number, 1 --> 100!",
            rules_text: "Guess the Number Game:\n\
                You'll only get 6 tries to guess a number between 1 and 100!\n\
                Guess Wisely!\n",
            has_decisions: true,
            best_odds: || Position::OPENING.best_chance(),
        }
    }

    fn deal(draws: &mut impl Draws) -> Self {
        Self { secret: 1 + draws.draw(100) as u8, guesses: Vec::new() }
    }

    fn turn(&self) -> Option<Turn> {
        match self.outcome() {
            None => Some(self.position_after(self.guesses.len()).turn()),
            Some(_) => None,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.guesses.last() == Some(&self.secret) {
            Some(Outcome::Won)
        } else if self.guesses.len() == usize::from(MAX_ATTEMPTS) {
            Some(Outcome::Lost)
        } else {
            None
        }
    }

    fn play(&mut self, made: Move) -> Result<(), Refusal> {
        match made {
            Move::Guess(number) if NUMBERS.contains(&number) => {
                self.guesses.push(number);
                Ok(())
            }
            _ => Err(Refusal::BadGuess),
        }
    }

    fn moves(&self) -> Vec<Move> {
        self.guesses.iter().copied().map(Move::Guess).collect()
    }

    fn steps(&self) -> Vec<Step> {
        self.guesses.iter().map(|&guess| Step::Hint { guess, hint: self.hint(guess) }).collect()
    }

    fn dealt(&self) -> Vec<u16> {
        vec![self.secret.into()]
    }

    fn secret(&self) -> Option<u8> {
        Some(self.secret)
    }

    fn decisions(&self) -> Vec<Decision> {
        let mut decisions = Vec::new();
        for (index, &guess) in self.guesses.iter().enumerate() {
            let position = self.position_after(index);
            decisions.push(Decision {
                turn: position.turn(),
                made: Move::Guess(guess),
                best: BestMove::AnyGuess(position.best_guesses()),
                chance_after_made: position.chance(position.findable_after(guess)),
                chance_after_best: position.best_chance(),
            });
        }
        decisions
    }

    fn chance_left(&self) -> Probability {
        self.position_after(self.guesses.len()).best_chance()
    }
}

impl Guess {
    fn hint(&self, guess: u8) -> Hint {
        match guess.cmp(&self.secret) {
            Ordering::Less => Hint::TooSmall,
            Ordering::Greater => Hint::TooBig,
            Ordering::Equal => Hint::Correct,
        }
    }

    /// What the hints to the first `count` guesses leave open.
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

    fn best_chance(self) -> Probability {
        self.chance(self.most_findable())
    }

    /// Every possible secret is as likely as any other, so a chance is a share of them.
    fn chance(self, findable: u8) -> Probability {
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
            let found_below = (guess - self.low).min(reach);
            let found_above = (self.high - guess).min(reach);
            1 + found_below + found_above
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

/// The most numbers that a binary search covers in so many tries: 2 to that power, less one.
fn reach(tries: u8) -> u8 {
    (1 << tries) - 1
}

pub(super) fn why_best(attempt: u8, low: u8, high: u8) -> String {
    let position = Position { low, high, tries_left: MAX_ATTEMPTS + 1 - attempt };
    let best = position.best_guesses();
    let guess = match best.len() {
        1 => format!("Guessing {}", best.start()),
        _ => format!("A guess from {} to {}", best.start(), best.end()),
    };
    let later_tries = position.tries_left - 1;
    let covered = reach(later_tries);
    let tries = if later_tries == 1 { "try" } else { &format!("{later_tries} tries") };
    if low == high {
        format!("The hints had ruled out every number but {low}.")
    } else if later_tries == 0 {
        format!("On the last try, any number from {low} to {high} could win, and no other.")
    } else if position.most_findable() == position.possible() {
        format!(
            "{guess} leaves at most {covered} on each side, which the last {tries} cannot miss."
        )
    } else {
        format!(
            "The last {tries} can cover {covered} on either side. {guess} leaves at least that \
             many on both, so nothing is wasted."
        )
    }
}

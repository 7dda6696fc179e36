//! Guess the Number, in the worksheet's words.

use super::{Texts, Wording};
use crate::games::Question;
use crate::games::guess::{HIGHEST, Position, TRIES, reach};
use crate::render::words::range;

pub(super) const TEXTS: Texts = Texts {
    title: "Guess the Number",
    summary: "Find it from 1 to 100, in 6 tries.",
    banner: "Guess the Number, 1 --> 100!",
    for_programs: "The secret is from low to high. Return a guess.",
    rules: "Guess the Number Game:\n\
        You'll only get 6 tries to guess a number between 1 and 100!\n\
        Guess Wisely!\n",
};

impl Wording for Position {
    fn prompt(&self, is_retry: bool) -> String {
        if is_retry {
            format!("Enter a number from 1 to {HIGHEST}: ")
        } else {
            format!("Attempt {}/{TRIES} : ", self.attempt())
        }
    }

    fn situation(&self) -> Option<String> {
        Some(format!("try {}, knowing it was {}", self.attempt(), range(self.low, self.high)))
    }

    fn why_best(&self) -> Option<String> {
        let Self { low, high, tries_left } = *self;
        let guess = match &self.best_moves()[..] {
            [first, .., last] => format!("A guess from {first} to {last}"),
            only => format!("Guessing {}", only.first()?),
        };
        let later_tries = tries_left - 1;
        let covered = reach(later_tries);
        let tries = if later_tries == 1 { "try" } else { &format!("{later_tries} tries") };
        Some(if low == high {
            format!("The hints had ruled out every number but {low}.")
        } else if later_tries == 0 {
            format!("On the last try, any number from {low} to {high} could win, and no other.")
        } else if self.most_findable() == self.possible() {
            format!(
                "{guess} leaves at most {covered} on each side, which the last {tries} cannot miss."
            )
        } else {
            format!(
                "The last {tries} can cover {covered} on either side. {guess} leaves at least that \
                 many on both, so nothing is wasted."
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_position_has_its_reason() {
        let why = |low, high, tries_left| Position { low, high, tries_left }.why_best().unwrap();
        assert!(
            why(1, 100, 6).contains("5 tries can cover 31 on either side. A guess from 32 to 69")
        );
        assert!(why(7, 9, 2).contains("Guessing 8 leaves at most 1 on each side"));
        assert!(why(7, 9, 1).contains("any number from 7 to 9"));
        assert!(why(7, 7, 4).contains("every number but 7"));
    }
}

//! High Low, in the worksheet's words.

use super::{Texts, Wording};
use crate::games::high_low::{HIGHEST, Position, ROUNDS};

pub(super) const TEXTS: Texts = Texts {
    title: "High Low",
    summary: "Call 5 numbers in a row, higher or lower.",
    banner: "High or Low! Stay alive for 5 rounds to win! (Numbers range from 1 to 1,000)",
    for_programs: "The next number is from 1 to 1000. Return \"h\" for higher, or \"l\" for lower.",
    rules: "High/Low Game:\n\
        Make it through 5 rounds of guessing whether the next random number\n\
        between 1 and 1,000 is higher or lower than the previous, and you win!\n",
};

impl Wording for Position {
    fn prompt(&self, is_retry: bool) -> String {
        if is_retry {
            return "Enter H or L: ".into();
        }
        let Self { round, number } = self;
        format!(
            "Round {round} of {ROUNDS}. The number is {number} ... \
             is the next number [H]igher or [L]ower?: "
        )
    }

    fn situation(&self) -> Option<String> {
        Some(format!("call {}, at {}", self.round, self.number))
    }

    fn why_best(&self) -> Option<String> {
        let number = self.number;
        let (below, above) = (number - 1, HIGHEST - number);
        Some(if above > below {
            format!(
                "Of the other numbers, {above} are higher than {number} and only {below} lower."
            )
        } else {
            format!(
                "Of the other numbers, {below} are lower than {number} and only {above} higher."
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reason_counts_the_numbers_on_each_side() {
        let why = Position { round: 1, number: 400 }.why_best().unwrap();
        assert!(why.contains("600 are higher than 400 and only 399 lower"));
    }
}

//! The words of `fragile`.

use super::{Texts, Wording};
use crate::games::fragile::Position;
use crate::render::words::range;

pub(super) const TEXTS: Texts = Texts {
    title: "Fragile",
    summary: "Guess it, but too big costs a life.",
    banner: "Fragile! Find the number. Each guess that is TOO BIG costs a life.",
    for_programs: "The secret is from low to high. A guess that is too big costs a life. Return a guess.",
    rules: "Fragile:\n\
        Guess a number in 8 to 12 tries, with 2 or 3 lives. Each TOO BIG costs a life,\n\
        and with none left you lose. The range is the widest in which best play always\n\
        finds the number.\n",
};

impl Wording for Position {
    fn position(&self) -> Vec<String> {
        let Self { low, high, tries, lives, .. } = *self;
        vec![format!("It is {}. Tries left: {tries}. Lives left: {lives}.", range(low, high))]
    }

    fn prompt(&self, is_retry: bool) -> String {
        if is_retry {
            format!("Enter a number from 1 to {}: ", self.highest)
        } else {
            "Your guess: ".into()
        }
    }
}

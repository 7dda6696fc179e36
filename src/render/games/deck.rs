//! The words of `deck`.

use super::{Texts, Wording};
use crate::games::deck::{CALLS, Position};
use crate::render::words::list;

pub(super) const TEXTS: Texts = Texts {
    title: "Deck",
    summary: "High Low, seeing the cards that are left.",
    banner: "Deck! Call all 7 cards, higher or lower. You can see which are left.",
    for_programs: "The next card is one of `left`, which is in rising order. Return \"h\" or \"l\".",
    rules: "Deck:\n\
        There are 8 different cards. You see the face-up card and those that are left,\n\
        in rising order. They are turned in a hidden order. Call whether each will be\n\
        higher or lower than the one before it, and get all 7 right to win.\n",
};

impl Position {
    fn call_number(&self) -> usize {
        CALLS + 1 - self.left().len()
    }
}

impl Wording for Position {
    fn position(&self) -> Vec<String> {
        let left = list(self.left());
        vec![format!(
            "Call {} of {CALLS}. The card is {}. Cards left: {left}",
            self.call_number(),
            self.card
        )]
    }

    fn prompt(&self, is_retry: bool) -> String {
        if is_retry { "Enter H or L: " } else { "Is the next card [H]igher or [L]ower?: " }.into()
    }
}

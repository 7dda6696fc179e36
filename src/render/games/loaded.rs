//! The words of `loaded`.

use super::{Texts, Wording};
use crate::games::loaded::{HIGHEST, Position};

pub(super) const TEXTS: Texts = Texts {
    title: "Loaded",
    summary: "3 tries, where some numbers are likelier.",
    banner: "Loaded! Find the number on the winning ticket in 3 tries.",
    for_programs: "The secret is from low to high, and n holds tickets[n - 1] tickets. Return a guess.",
    rules: "Loaded:\n\
        Each number from 1 to 20 holds 1 to 9 tickets, which you can see. One ticket\n\
        is drawn from them all. You have 3 tries to guess its number, and each wrong\n\
        guess is TOO SMALL or TOO BIG.\n",
};

impl Wording for Position {
    fn position(&self) -> Vec<String> {
        let mut numbers = "Number ".to_owned();
        let mut tickets = "Tickets".to_owned();
        for (number, count) in (1..).zip(self.tickets) {
            let is_possible = (self.low..=self.high).contains(&number);
            numbers += &format!("{number:>3}");
            tickets += &if is_possible { format!("{count:>3}") } else { "  -".into() };
        }
        vec![numbers, tickets, format!("Tries left: {}", self.tries_left)]
    }

    fn prompt(&self, is_retry: bool) -> String {
        if is_retry {
            format!("Enter a number from 1 to {HIGHEST}: ")
        } else {
            "Your guess: ".into()
        }
    }
}

//! The words of `target`.

use super::{Texts, Wording};
use crate::games::target::{GOAL, Position};

pub(super) const TEXTS: Texts = Texts {
    title: "Target",
    summary: "Wager your way to 100 chips.",
    banner: "Target! Reach 100 chips. A wager wins if any of three dice shows a six.",
    for_programs: "Reach the goal within the wagers. Return a wager, from 1 up to your chips and the limit.",
    rules: "Target:\n\
        Start with 50 to 80 chips, and reach 100 or more within 5 to 8 wagers. A wager\n\
        is a whole number, from 1 up to your chips and the table's limit. It wins even\n\
        money if at least one of three dice shows a six, which is 91 times in 216.\n\
        You lose as soon as 100 is out of reach.\n",
};

impl Wording for Position {
    fn position(&self) -> Vec<String> {
        let Self { chips, wagers, limit } = self;
        vec![format!("Chips: {chips}. Goal: {GOAL}. Wagers left: {wagers}. Table limit: {limit}.")]
    }

    fn prompt(&self, _: bool) -> String {
        format!("Your wager (1-{}): ", self.largest_wager())
    }
}

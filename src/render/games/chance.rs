//! Game of Chance, in the worksheet's words.

use super::{Texts, Wording};
use crate::games::chance::Position;

pub(super) const TEXTS: Texts = Texts {
    title: "Game of Chance",
    summary: "Wager on a face, with 3 rolls to hit it.",
    banner: "Game of Chance! Match your point in 3 rolls to win your wager.",
    for_programs: "",
    rules: "Game of Chance:\n\
        Wager from your bank and pick a point from 1 to 6. A die is rolled up to\n\
        3 times. If any roll matches your point you win your wager; if not, you pay it.\n",
};

impl Wording for Position {
    fn prompt(&self, _: bool) -> String {
        "Point (1-6): ".into()
    }
}

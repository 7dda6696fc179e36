//! The words around a script's own.

use super::{Texts, Wording};
use crate::games::Answers;
use crate::games::script::Position;
use crate::model::Script;

/// A longer list of moves is left for the picture to explain, and comes with a refusal.
const LONGEST_LIST_OF_MOVES: usize = 60;

pub(super) fn texts(script: &'static Script) -> Texts {
    let (title, rules) = (script.title.as_str(), script.rules.as_str());
    let summary = rules.split_inclusive(['.', '!', '?']).next().unwrap_or(title);
    Texts { title, summary, banner: title, for_programs: rules, rules }
}

impl Wording for Position {
    fn position(&self) -> Vec<String> {
        let mut lines: Vec<String> = self.picture().lines().map(str::to_owned).collect();
        let moves = Answers::Listed(self.moves.clone()).in_words();
        if moves.len() <= LONGEST_LIST_OF_MOVES {
            lines.push(format!("Moves: {moves}"));
        }
        lines
    }

    fn prompt(&self, _: bool) -> String {
        "Your move: ".into()
    }
}

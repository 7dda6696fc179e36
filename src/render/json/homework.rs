//! Homework and attempts at it, as JSON.

use serde::Serialize;

use super::Word;
use crate::hall::Assignment;
use crate::model::GameKind;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AssignmentShape {
    name: String,
    games: Vec<Word<GameKind>>,
    rounds: u32,
    due: String,
    due_text: String,
    attempts: u32,
    attempts_left: u32,
    under_way: bool,
    best: Option<u64>,
}

impl From<&Assignment> for AssignmentShape {
    fn from(assignment: &Assignment) -> Self {
        Self {
            name: assignment.name.to_string(),
            games: assignment.settings.games.iter().map(Into::into).collect(),
            rounds: assignment.settings.rounds,
            due: assignment.due.rfc_3339(),
            due_text: assignment.due.to_string(),
            attempts: assignment.attempts,
            attempts_left: assignment.attempts_left(),
            under_way: assignment.is_under_way,
            best: assignment.best.map(|best| best.0),
        }
    }
}

//! Homework and attempts at it, as JSON.

use serde::Serialize;

use crate::coursework::Scoring;
use crate::hall::Assignment;
use crate::model::GameName;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct AssignmentShape {
    name: String,
    games: Vec<GameName>,
    /// Each script among them, as `NAME@VERSION`.
    scripts: Vec<String>,
    rounds: u32,
    due: String,
    due_text: String,
    attempts: u32,
    attempts_left: u32,
    under_way: bool,
    best: Option<u64>,
    scoring: super::Word<Scoring>,
    source_required: bool,
    handout: Option<String>,
}

impl From<&Assignment> for AssignmentShape {
    fn from(assignment: &Assignment) -> Self {
        Self {
            name: assignment.name.to_string(),
            games: assignment.plan.games.iter().map(Into::into).collect(),
            scripts: super::script_ids(&assignment.plan.games),
            rounds: assignment.plan.rounds,
            due: assignment.due.rfc_3339(),
            due_text: assignment.due.to_string(),
            attempts: assignment.standing.attempts,
            attempts_left: assignment.standing.attempts_left(),
            under_way: assignment.standing.is_under_way,
            best: assignment.standing.best.map(|best| best.0),
            scoring: assignment.plan.scoring.into(),
            source_required: assignment.needs_source,
            handout: assignment.handout.clone(),
        }
    }
}

/// Someone who has tried, and not solved it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StuckShape {
    pub name: String,
    pub best: Option<u64>,
    pub attempts_left: u32,
}

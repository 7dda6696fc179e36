//! Marks and past rounds, as JSON.

use serde::Serialize;

use super::Word;
use crate::coursework::ItemStatus;
use crate::coursework::RulingKind;
use crate::hall::{Marks, PastRounds};
use crate::model::GameName;
use crate::model::LocalTime;
use crate::tournament::PlayResult;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MarksShape {
    name: String,
    items: Vec<ItemShape>,
    attempts: Vec<AttemptNoteShape>,
    rulings: Vec<RulingShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AttemptNoteShape {
    homework: String,
    attempt: u32,
    score: u64,
    under_way: bool,
    began: Option<String>,
    ended: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RulingShape {
    decision: Word<RulingKind>,
    work: String,
    due: Option<String>,
    attempts: Option<u32>,
    by: Option<String>,
    at: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ItemShape {
    name: String,
    status: Word<ItemStatus>,
    score: Option<u64>,
    best_so_far: Option<u64>,
}

impl MarksShape {
    pub(super) fn new(marks: &Marks) -> Self {
        let items = marks.items.iter().map(|(name, status)| ItemShape {
            name: name.to_string(),
            status: status.into(),
            score: status.score().map(|score| score.0),
            best_so_far: match status {
                ItemStatus::Open(best) => best.map(|best| best.0),
                _ => None,
            },
        });
        let time = |time: &Option<LocalTime>| time.as_ref().map(LocalTime::rfc_3339);
        let attempts = marks.notes.attempts.iter().map(|note| AttemptNoteShape {
            homework: note.homework.to_string(),
            attempt: note.number,
            score: note.score.0,
            under_way: note.is_under_way,
            began: time(&note.began),
            ended: time(&note.ended),
        });
        let rulings = marks.notes.rulings.iter().map(|note| RulingShape {
            decision: note.kind.into(),
            work: note.work.to_string(),
            due: time(&note.due),
            attempts: note.attempts,
            by: note.by.as_ref().map(ToString::to_string),
            at: time(&note.at),
        });
        Self {
            name: marks.name.to_string(),
            items: items.collect(),
            attempts: attempts.collect(),
            rulings: rulings.collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct RoundsShape {
    name: String,
    player: String,
    rounds: Vec<RoundShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RoundShape {
    round: u32,
    game: GameName,
    result: Word<PlayResult>,
    accuracy: Option<u64>,
}

impl RoundsShape {
    pub(super) fn new(past: &PastRounds) -> Self {
        let rounds = past.rounds.iter().map(|round| RoundShape {
            round: round.number,
            game: round.kind.into(),
            result: round.result.into(),
            accuracy: round.accuracy.map(|accuracy| accuracy.0),
        });
        Self {
            name: past.title.to_string(),
            player: past.player.to_string(),
            rounds: rounds.collect(),
        }
    }
}

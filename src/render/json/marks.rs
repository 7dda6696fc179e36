//! Marks and past rounds, as JSON.

use serde::Serialize;

use super::Word;
use crate::hall::{Marks, PastRounds};
use crate::marking::Status;
use crate::model::GameKind;
use crate::tournament::PlayResult;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MarksShape {
    name: String,
    items: Vec<ItemShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ItemShape {
    name: String,
    status: Word<Status>,
    score: Option<u64>,
}

impl MarksShape {
    pub(super) fn new(marks: &Marks) -> Self {
        let items = marks.items.iter().map(|(name, status)| ItemShape {
            name: name.to_string(),
            status: status.into(),
            score: status.score().map(|score| score.0),
        });
        Self { name: marks.name.to_string(), items: items.collect() }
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
    game: Word<GameKind>,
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

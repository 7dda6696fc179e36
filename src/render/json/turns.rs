//! Each game's question, as the fields of a `prompt` event.

use serde::Serialize;

use crate::games::Turn;

/// A variant's name in lower case is its `prompt`.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "prompt", rename_all = "lowercase")]
pub(crate) enum TurnShape {
    Guess { attempt: u8, low: u16, high: u16 },
    HighLow { round: u8, number: u16 },
    Point,
}

impl From<Turn> for TurnShape {
    fn from(turn: Turn) -> Self {
        match turn {
            Turn::Guess(at) => Self::Guess { attempt: at.attempt(), low: at.low, high: at.high },
            Turn::HighLow(at) => Self::HighLow { round: at.round, number: at.number },
            Turn::Chance(_) => Self::Point,
        }
    }
}

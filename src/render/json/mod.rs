//! The JSON protocol.
//!
//! Each object is a type declared here, apart from the types behind it, because these shapes are a
//! promise to bots.

mod contests;
mod convert;
mod events;
mod homework;
mod marks;
mod register;
mod reports;
mod tables;
mod turns;
mod word;

use std::time::Duration;

#[cfg(test)]
pub(crate) use contests::ProgressShape;
pub(crate) use contests::{
    MatchShape, ResultsShape, SectionsShape, SpectatorRowShape, SummaryShape, TableShape,
    TournamentList,
};
pub(crate) use events::WireEvent;
pub(crate) use homework::AssignmentShape;
pub(crate) use reports::{LeaderboardShape, PuzzleScoreShape};
use serde::Serialize;
pub(crate) use tables::{GameInPlayShape, TableOverShape};
pub(crate) use turns::QuestionShape;
pub(crate) use word::Word;

use crate::model::{GameKind, Page, Tally};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TallyShape {
    wins: u64,
    losses: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PageShape<Row> {
    page: usize,
    pages: usize,
    total: usize,
    rows: Vec<Row>,
    own: Option<Row>,
}

impl From<Tally> for TallyShape {
    fn from(tally: Tally) -> Self {
        Self { wins: tally.wins, losses: tally.losses }
    }
}

impl<Row> PageShape<Row> {
    fn new<T>(page: &Page<T>, shape: impl Fn(&T) -> Row) -> Self {
        Self {
            page: page.number,
            pages: page.pages,
            total: page.total,
            rows: page.rows.iter().map(&shape).collect(),
            own: page.own.as_ref().map(&shape),
        }
    }
}

/// One line of JSON.
pub(crate) fn to_text(shape: &impl Serialize) -> String {
    serde_json::to_string(shape).expect("a shape holds only text, numbers, lists and other shapes")
}

fn script_ids(games: &[GameKind]) -> Vec<String> {
    games.iter().filter_map(|game| Some(game.script()?.id())).collect()
}

fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

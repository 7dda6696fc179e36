//! The session's overview, as the page receives it.

use serde::Serialize;

use super::page::{GameFacts, game_facts};
use crate::model::GameName;
use crate::model::Title;
use crate::render;
use crate::render::json::{AssignmentShape, PuzzleScoreShape, TallyShape};
use crate::session::{Entered, Overview};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OverviewShape {
    season: String,
    bank: i64,
    /// Every casual game of the season.
    tally: TallyShape,
    open_game: Option<GameName>,
    last_game: Option<GameName>,
    added_games: Vec<GameFacts>,
    puzzles: Vec<PuzzleScoreShape>,
    quiet: bool,
    password_stamp: Option<String>,
    joinable: Vec<String>,
    entered: Option<EnteredShape>,
    homework: Vec<AssignmentShape>,
    news: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct EnteredShape {
    name: String,
    /// Sentences.
    terms: Vec<String>,
}

impl OverviewShape {
    pub(super) fn new(overview: &Overview) -> Self {
        let Overview {
            season,
            casual,
            is_quiet,
            password_stamp,
            joinable,
            entered,
            homework,
            news,
            added_games,
        } = overview;
        Self {
            season: season.to_string(),
            bank: casual.bank.cents(),
            tally: casual.tally.into(),
            open_game: casual.open_game.map(Into::into),
            last_game: casual.last_game.as_ref().map(|last| last.game.kind().name()),
            added_games: added_games.iter().copied().map(game_facts).collect(),
            puzzles: casual.puzzles.iter().map(Into::into).collect(),
            quiet: *is_quiet,
            password_stamp: password_stamp.clone(),
            joinable: joinable.iter().map(Title::to_string).collect(),
            entered: entered.as_ref().map(entered_shape),
            homework: homework.iter().map(Into::into).collect(),
            news: news.iter().map(render::headline).collect(),
        }
    }
}

fn entered_shape(Entered { title, settings, fairness_hash }: &Entered) -> EnteredShape {
    let hash = format!("Fairness hash: {fairness_hash}");
    let terms = vec![render::rounds_and_games(settings), settings.ranking_rule(), hash];
    EnteredShape { name: title.to_string(), terms }
}

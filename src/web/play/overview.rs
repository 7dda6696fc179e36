//! The session's overview, as the page receives it.

use serde::Serialize;

use crate::hall::{PlayedIn, Review};
use crate::model::GameName;
use crate::model::{Money, Outcome, Title};
use crate::render;
use crate::render::json::{AssignmentShape, PuzzleScoreShape, TallyShape, WireEvent, Word};
use crate::session::{Entered, Overview};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct OverviewShape {
    season: String,
    bank: i64,
    /// Every casual game of the season.
    tally: TallyShape,
    open_game: Option<GameName>,
    last_game: Option<LastGameShape>,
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
struct LastGameShape {
    game: GameName,
    steps: Vec<WireEvent<'static>>,
    outcome: Word<Outcome>,
    secret: Option<u16>,
    wager: Option<i64>,
    accuracy: Option<u64>,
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
        } = overview;
        Self {
            season: season.to_string(),
            bank: casual.bank.cents(),
            tally: casual.tally.into(),
            open_game: casual.open_game.map(Into::into),
            last_game: casual.last_game.as_ref().map(last_game),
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

fn last_game(Review { game, played_in }: &Review) -> LastGameShape {
    LastGameShape {
        game: game.kind().into(),
        steps: game.steps().iter().map(WireEvent::from).collect(),
        // A game that was given up has no outcome of its own.
        outcome: game.outcome().unwrap_or(Outcome::Lost).into(),
        secret: game.secret(),
        accuracy: game.accuracy().map(|accuracy| accuracy.0),
        wager: match played_in {
            PlayedIn::Casual { wager } => wager.map(Money::cents),
            _ => None,
        },
    }
}

fn entered_shape(Entered { title, settings, fairness_hash }: &Entered) -> EnteredShape {
    let hash = format!("Fairness hash: {fairness_hash}");
    let terms = vec![render::rounds_and_games(settings), settings.ranking_rule(), hash];
    EnteredShape { name: title.to_string(), terms }
}

//! A game for two, as JSON. It never holds a best move.

use serde::Serialize;

use super::Word;
use crate::games::Side;
use crate::model::{GameName, Outcome};
use crate::render::games::title;
use crate::render::tables::{afterthoughts, move_in_words, verdict};
use crate::tournament::{Finish, TableResult, TableView};

/// For watchers.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct GameInPlayShape {
    game: GameName,
    title: &'static str,
    /// The first is who moved first.
    players: [String; 2],
    to_move: Option<String>,
    position: Option<String>,
    /// The first player's, at the start and after each move.
    chances: Vec<u64>,
    last_move: Option<String>,
    result: Option<String>,
}

impl From<&TableView> for GameInPlayShape {
    fn from(table: &TableView) -> Self {
        let asking = table.game.position().filter(|_| table.result.is_none());
        Self {
            game: table.game.kind().name(),
            title: title(table.game.kind()),
            players: [Side::First, Side::Second].map(|side| table.name_of(side).to_string()),
            to_move: asking.map(|(side, _)| table.name_of(side).to_string()),
            position: asking.map(|(_, position)| position.picture().to_owned()),
            chances: table
                .chances(Side::First)
                .iter()
                .map(|chance| chance.millionths().0)
                .collect(),
            last_move: table.game.plies().last().map(|ply| move_in_words(table, ply)),
            result: table.result.as_ref().map(|result| verdict(table, result, false)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableOverShape {
    game: GameName,
    opponent: String,
    /// `null` if the game is void.
    outcome: Option<Word<Outcome>>,
    finish: Word<Finish>,
    accuracy: Option<u64>,
    their_accuracy: Option<u64>,
    /// The number of a move, counting both sides' from 1.
    turned_on: Option<usize>,
    /// The player's, at the start and after each move.
    chances: Vec<u64>,
    sentences: Vec<String>,
}

impl TableOverShape {
    pub(crate) fn new(table: &TableView, result: &TableResult, is_duel: bool) -> Self {
        let [accuracy, their_accuracy] =
            result.accuracies.map(|one| one.map(|accuracy| accuracy.0));
        Self {
            game: table.game.kind().name(),
            opponent: table.names[1].to_string(),
            outcome: (!is_duel || result.finish != Finish::Absence).then(|| result.outcome.into()),
            finish: result.finish.into(),
            accuracy,
            their_accuracy,
            turned_on: table.turning_point().map(|(number, ..)| number),
            chances: table.game.chances().iter().map(|chance| chance.millionths().0).collect(),
            sentences: [vec![verdict(table, result, is_duel)], afterthoughts(table, result)]
                .concat(),
        }
    }
}

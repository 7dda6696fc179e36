//! A season's board, with each player's whole record.

use std::collections::HashMap;

use serde::Serialize;
use strum::VariantArray;

use super::spreadsheet::{Column, table};
use super::{ExportError, FORMAT_VERSION};
use crate::hall::Boards;
use crate::model::{Board, GameKind, Money, PerGame, Tally, Title};
use crate::store::{Database, StoredPlayer};

/// The games whose columns come before `bank`. Any later game's go last, as all new columns do.
const GAMES_BEFORE_THE_BANK: usize = 4;

#[derive(Serialize)]
pub(super) struct Document {
    format_version: u32,
    season: String,
    board: &'static str,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    rank: usize,
    name: String,
    signup_answer: Option<String>,
    #[serde(flatten)]
    all: Counts,
    ranked: Counts,
    games: PerGame<Counts>,
    bank: i64,
    profit: i64,
    last_played: Option<String>,
}

#[derive(Clone, Copy, Serialize)]
struct Counts {
    wins: u64,
    losses: u64,
}

impl From<Tally> for Counts {
    fn from(Tally { wins, losses }: Tally) -> Self {
        Self { wins, losses }
    }
}

pub(super) fn read(
    database: &Database,
    board: Board,
    season: Option<&Title>,
    with_answers: bool,
) -> Result<Document, ExportError> {
    let seasons = database.seasons()?;
    let season = seasons.iter().rfind(|one| season.is_none_or(|name| one.name == *name));
    let season = season.ok_or_else(|| {
        let names: Vec<&str> = seasons.iter().map(|one| one.name.as_str()).collect();
        ExportError::UnknownSeason { known: names.join(", ") }
    })?;

    // The server's own index does the ranking, so the two cannot disagree.
    let mut players = HashMap::new();
    database.each_player(season.id, |player| {
        if player.account.is_on_the_boards() {
            players.insert(player.name.clone(), player);
        }
    })?;
    let boards = Boards::new(players.values().map(|one| (one.name.clone(), one.record)).collect());
    let ranked = boards.rows(board, 0..boards.len(board));
    let rows = ranked.iter().map(|row| Row::new(row.rank, &players[&row.name], with_answers));
    Ok(Document {
        format_version: FORMAT_VERSION,
        season: season.name.to_string(),
        board: board.word(),
        rows: rows.collect(),
    })
}

impl Row {
    fn new(rank: usize, player: &StoredPlayer, with_answer: bool) -> Self {
        let StoredPlayer { name, account, record, .. } = player;
        Self {
            rank,
            name: name.to_string(),
            signup_answer: account.answer().filter(|_| with_answer).map(ToString::to_string),
            all: record.played.total().into(),
            ranked: record.ranked.total().into(),
            games: PerGame::from_fn(|game| record.played[game].into()),
            bank: record.bank.cents(),
            profit: record.profit().cents(),
            last_played: record.last_played.map(|at| at.to_string()),
        }
    }
}

impl Document {
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        let (first_games, later_games) = GameKind::VARIANTS.split_at(GAMES_BEFORE_THE_BANK);
        let mut columns = vec![
            Column::plain("rank", |row: &Row| row.rank),
            Column::text("name", |row: &Row| Some(&row.name)),
            Column::text("signup_answer", |row: &Row| row.signup_answer.as_deref()),
            Column::plain("wins", |row: &Row| row.all.wins),
            Column::plain("losses", |row: &Row| row.all.losses),
            Column::plain("ranked_wins", |row: &Row| row.ranked.wins),
            Column::plain("ranked_losses", |row: &Row| row.ranked.losses),
        ];
        columns.extend(first_games.iter().copied().flat_map(game_columns));
        columns.extend([
            Column::plain("bank", |row: &Row| Money::from_cents(row.bank).decimal()),
            Column::plain("profit", |row: &Row| Money::from_cents(row.profit).decimal()),
            Column::optional("last_played", |row: &Row| row.last_played.clone()),
        ]);
        columns.extend(later_games.iter().copied().flat_map(game_columns));
        table(&columns, &self.rows)
    }
}

fn game_columns(game: GameKind) -> [Column<'static, Row>; 2] {
    [
        Column::plain(&format!("{game}_wins"), move |row: &Row| row.games[game].wins),
        Column::plain(&format!("{game}_losses"), move |row: &Row| row.games[game].losses),
    ]
}

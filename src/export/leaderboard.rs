//! A season's board, with each player's whole record.

use std::collections::HashMap;

use serde::Serialize;

use super::spreadsheet::{optional_cell, table, text_cell};
use super::{ExportError, FORMAT_VERSION};
use crate::hall::Boards;
use crate::model::{Board, GameKind, Money, Tally, Title};
use crate::store::{Database, StoredPlayer};

const HEADER: &str = "rank,name,signup_answer,wins,losses,ranked_wins,ranked_losses,\
    guess_wins,guess_losses,highlow_wins,highlow_losses,pairs_wins,pairs_losses,\
    chance_wins,chance_losses,bank,profit,last_played";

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
    games: Games,
    bank: i64,
    profit: i64,
    last_played: Option<String>,
}

#[derive(Serialize)]
struct Games {
    guess: Counts,
    highlow: Counts,
    pairs: Counts,
    chance: Counts,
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
        board: board.into(),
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
            games: Games {
                guess: record.played[GameKind::Guess].into(),
                highlow: record.played[GameKind::HighLow].into(),
                pairs: record.played[GameKind::Pairs].into(),
                chance: record.played[GameKind::Chance].into(),
            },
            bank: record.bank.cents(),
            profit: record.profit().cents(),
            last_played: record.last_played.map(|at| at.to_string()),
        }
    }

    fn cells(&self) -> Vec<String> {
        let answer = optional_cell(self.signup_answer.as_deref().map(text_cell));
        let mut cells = vec![self.rank.to_string(), text_cell(&self.name), answer];
        let Games { guess, highlow, pairs, chance } = self.games;
        for counts in [self.all, self.ranked, guess, highlow, pairs, chance] {
            cells.extend([counts.wins.to_string(), counts.losses.to_string()]);
        }
        cells.extend([self.bank, self.profit].map(|cents| Money::from_cents(cents).decimal()));
        cells.push(optional_cell(self.last_played.as_ref()));
        cells
    }
}

impl Document {
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        table(HEADER, self.rows.iter().map(Row::cells))
    }
}

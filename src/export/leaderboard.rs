//! A season's board, with each player's whole record.

use std::collections::HashMap;

use serde::Serialize;

use super::people::{Listing, People};
use super::spreadsheet::{Column, table};
use super::{ExportError, FORMAT_VERSION};
use crate::hall::{BoardRow, Boards};
use crate::model::{Board, Figure, GameKind, GameName, Money, Tally, as_object};
use crate::store::{Season, StoredPlayer};

#[derive(Serialize)]
pub(super) struct Document {
    format_version: u32,
    season: String,
    board: String,
    rows: Vec<Row>,
    #[serde(skip)]
    has_listings: bool,
}

#[derive(Serialize)]
struct Row {
    rank: usize,
    name: String,
    signup_answer: Option<String>,
    #[serde(flatten)]
    all: Counts,
    ranked: Counts,
    #[serde(serialize_with = "as_object")]
    games: [(GameName, Counts); 4],
    bank: i64,
    profit: i64,
    last_played: Option<String>,
    skill: Option<u64>,
    #[serde(serialize_with = "as_object")]
    accuracy: [(GameName, Option<u64>); 4],
    #[serde(flatten)]
    listing: Option<Listing>,
    /// Only on the `puzzles` board.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    puzzles: Vec<PuzzleCell>,
}

#[derive(Serialize)]
struct PuzzleCell {
    game: GameName,
    accuracy: u64,
    solved: bool,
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

pub(super) fn read(people: &People, board: Board, season: &Season) -> Document {
    let listed = people.players.values().filter(|player| player.account.is_on_the_boards());
    let players: HashMap<_, _> = listed.map(|player| (&player.name, player)).collect();
    // The server's own index does the ranking, so the two cannot disagree.
    let boards =
        Boards::new(players.values().map(|one| (one.name.clone(), one.record.clone())).collect());
    let ranked = boards.rows(board, 0..boards.len(board));
    Document {
        format_version: FORMAT_VERSION,
        season: season.name.to_string(),
        board: board.to_string(),
        rows: ranked.iter().map(|row| Row::new(row, players[&row.name], people)).collect(),
        has_listings: people.shows_listings(),
    }
}

impl Row {
    fn new(ranked: &BoardRow, player: &StoredPlayer, people: &People) -> Self {
        let StoredPlayer { id, name, record, .. } = player;
        let puzzles = match &ranked.figure {
            Figure::Puzzles(scores) => &scores[..],
            _ => &[],
        };
        let games = GameKind::WORKSHEET.map(|game| record.of(game.name()));
        Self {
            puzzles: puzzles
                .iter()
                .map(|one| PuzzleCell {
                    game: one.game,
                    accuracy: one.mean.0,
                    solved: one.is_solved,
                })
                .collect(),
            rank: ranked.rank,
            name: name.to_string(),
            signup_answer: people.signup_answer(*id),
            all: record.played().into(),
            ranked: record.ranked().into(),
            games: games.each_ref().map(|one| (one.game, one.played.into())),
            bank: record.bank.cents(),
            profit: record.profit().cents(),
            last_played: record.last_played.map(|at| at.to_string()),
            skill: record.skill().map(|skill| skill.0),
            accuracy: games.map(|one| (one.game, one.accuracy.mean().map(|mean| mean.0))),
            listing: people.listing(*id),
        }
    }
}

impl Document {
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        let mut columns = vec![
            Column::plain("rank", |row: &Row| row.rank),
            Column::text("name", |row: &Row| Some(&row.name)),
            Column::text("signup_answer", |row: &Row| row.signup_answer.as_deref()),
            Column::plain("wins", |row: &Row| row.all.wins),
            Column::plain("losses", |row: &Row| row.all.losses),
            Column::plain("ranked_wins", |row: &Row| row.ranked.wins),
            Column::plain("ranked_losses", |row: &Row| row.ranked.losses),
        ];
        for (index, game) in GameKind::WORKSHEET.into_iter().enumerate() {
            columns.push(Column::plain(&format!("{game}_wins"), move |row: &Row| {
                row.games[index].1.wins
            }));
            columns.push(Column::plain(&format!("{game}_losses"), move |row: &Row| {
                row.games[index].1.losses
            }));
        }
        columns.extend([
            Column::plain("bank", |row: &Row| Money::from_cents(row.bank).decimal()),
            Column::plain("profit", |row: &Row| Money::from_cents(row.profit).decimal()),
            Column::optional("last_played", |row: &Row| row.last_played.clone()),
            Column::optional("skill_millionths", |row: &Row| row.skill),
        ]);
        if self.has_listings {
            columns.extend(Listing::columns(|row: &Row| row.listing.as_ref()));
        }

        if self.board == Board::Puzzles.word() {
            let mut games: Vec<GameName> =
                GameKind::compiled_puzzles().map(GameKind::name).collect();
            for cell in self.rows.iter().flat_map(|row| &row.puzzles) {
                if !games.contains(&cell.game) {
                    games.push(cell.game);
                }
            }
            for game in games {
                let figures = move |row: &Row| {
                    let cell = row.puzzles.iter().find(|cell| cell.game == game);
                    cell.map_or((0, false), |cell| (cell.accuracy, cell.solved))
                };
                columns.push(Column::plain(&format!("{game}_accuracy_millionths"), move |row| {
                    figures(row).0
                }));
                columns.push(Column::plain(&format!("{game}_solved"), move |row| figures(row).1));
            }
        }
        table(&columns, &self.rows)
    }
}

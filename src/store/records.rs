//! A player's record as a row. Each game has six columns, named after its word.

use std::sync::LazyLock;

use rusqlite::{Connection, Result, Row, params};
use strum::VariantArray;

use crate::model::{
    Accuracies, GameKind, Millionths, Money, PlayerId, Record, SeasonId, Tally, Timestamp,
};

const SHARED_COLUMNS: &str =
    "bank, granted, last_played, games_that_day, statistics_wins, statistics_losses";

fn game_columns(game: GameKind) -> String {
    format!(
        "{game}_wins, {game}_losses, {game}_ranked_wins, {game}_ranked_losses, \
         {game}_accuracy, {game}_measured"
    )
}

/// Every column, in the order that [`read`] expects.
pub(super) fn columns() -> String {
    let games: Vec<String> = GameKind::VARIANTS.iter().map(|&game| game_columns(game)).collect();
    format!("{SHARED_COLUMNS}, {}", games.join(", "))
}

/// Reads the columns from `first` on. By name, loading would be several times slower.
pub(super) fn read(row: &Row, first: usize) -> Result<Record> {
    let tally = |column: usize| -> Result<Tally> {
        Ok(Tally { wins: row.get(column)?, losses: row.get(column + 1)? })
    };
    let mut record = Record {
        bank: Money::from_cents(row.get(first)?),
        granted: Money::from_cents(row.get(first + 1)?),
        last_played: row.get::<_, Option<u64>>(first + 2)?.map(Timestamp),
        games_that_day: row.get(first + 3)?,
        statistics: tally(first + 4)?,
        ..Record::default()
    };
    let mut column = first + 6;
    for &game in GameKind::VARIANTS {
        record.played[game] = tally(column)?;
        record.ranked[game] = tally(column + 2)?;
        record.accuracy[game] =
            Accuracies { sum: Millionths(row.get(column + 4)?), games: row.get(column + 5)? };
        column += 6;
    }
    Ok(record)
}

/// Saves a change to the bank or the statistics, where no game was played.
pub(super) fn save_shared(
    db: &Connection,
    id: PlayerId,
    season: SeasonId,
    record: &Record,
) -> Result<()> {
    let mut statement = db.prepare_cached(
        "UPDATE records SET (bank, granted, statistics_wins, statistics_losses) = (?, ?, ?, ?)
         WHERE account = ? AND season = ?",
    )?;
    statement.execute(params![
        record.bank.cents(),
        record.granted.cents(),
        record.statistics.wins,
        record.statistics.losses,
        id.0,
        season.0,
    ])?;
    Ok(())
}

/// Saves the columns that one finished game can change.
pub(super) fn save_game(
    db: &Connection,
    id: PlayerId,
    season: SeasonId,
    record: &Record,
    game: GameKind,
) -> Result<()> {
    static STATEMENTS: LazyLock<Vec<String>> =
        LazyLock::new(|| GameKind::VARIANTS.iter().map(|&game| update_statement(game)).collect());
    db.prepare_cached(&STATEMENTS[game as usize])?.execute(params![
        record.bank.cents(),
        record.granted.cents(),
        record.last_played.map(|at| at.0),
        record.games_that_day,
        record.statistics.wins,
        record.statistics.losses,
        record.played[game].wins,
        record.played[game].losses,
        record.ranked[game].wins,
        record.ranked[game].losses,
        record.accuracy[game].sum.0,
        record.accuracy[game].games,
        id.0,
        season.0,
    ])?;
    Ok(())
}

fn update_statement(game: GameKind) -> String {
    let columns = format!("{SHARED_COLUMNS}, {}", game_columns(game));
    let values = vec!["?"; columns.split(',').count()].join(", ");
    format!("UPDATE records SET ({columns}) = ({values}) WHERE account = ? AND season = ?")
}

//! A player's record as rows: one for the bank, and one for each game that they have played.

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use crate::model::{
    Accuracies, Form, GameKind, GameName, Millionths, Money, PlayerId, Record, SeasonId, ShortWord,
    Tally, Timestamp,
};

/// Of `records`, and then of `game_records`, in the order in which they are read here.
pub(super) const COLUMNS: &str = "bank, granted, wins_at_reset, losses_at_reset,
    game, wins, losses, ranked_wins, ranked_losses, accuracy, measured, last_played, games_that_day,
    recent, perfect_run, solved, draws";

/// Reads the bank from the columns that start at `first`. By name, loading would be several times
/// slower.
pub(super) fn read(row: &Row, first: usize) -> Result<Record> {
    Ok(Record {
        bank: Money::from_cents(row.get(first)?),
        granted: Money::from_cents(row.get(first + 1)?),
        at_reset: tally(row, first + 2)?,
        ..Record::default()
    })
}

/// Adds the row's game to the record. A player who has played nothing has a row with no game.
pub(super) fn add_game(record: &mut Record, row: &Row, first: usize) -> Result<()> {
    let Some(word) = row.get_ref(first + 4)?.as_str_or_null()? else { return Ok(()) };
    let game = record.of_mut(GameName(ShortWord::parse(word).ok_or(FromSqlError::InvalidType)?));
    game.played = tally(row, first + 5)?;
    game.draws = row.get(first + 16)?;
    game.ranked = tally(row, first + 7)?;
    game.accuracy =
        Accuracies { sum: Millionths(row.get(first + 9)?), games: row.get(first + 10)? };
    if let Some(recent) = row.get_ref(first + 13)?.as_str_or_null()? {
        let recent = serde_json::from_str(recent).map_err(|_| FromSqlError::InvalidType)?;
        game.form = Some(Box::new(Form {
            recent,
            perfect_run: row.get(first + 14)?,
            is_solved: row.get(first + 15)?,
        }));
    }
    // The row that was written last has the latest time and, within a second, the highest count.
    let this_row =
        (row.get::<_, Option<i64>>(first + 11)?.map(Timestamp::from_seconds), row.get(first + 12)?);
    (record.last_played, record.games_that_day) =
        this_row.max((record.last_played, record.games_that_day));
    Ok(())
}

fn tally(row: &Row, column: usize) -> Result<Tally> {
    Ok(Tally { wins: row.get(column)?, losses: row.get(column + 1)? })
}

/// Saves the bank, and where the statistics were last reset.
pub(super) fn save_shared(
    db: &Connection,
    id: PlayerId,
    season: SeasonId,
    record: &Record,
) -> Result<()> {
    let mut statement = db.prepare_cached(
        "UPDATE records SET (bank, granted, wins_at_reset, losses_at_reset) = (?, ?, ?, ?)
         WHERE account = ? AND season = ?",
    )?;
    statement.execute(params![
        record.bank.cents(),
        record.granted.cents(),
        record.at_reset.wins,
        record.at_reset.losses,
        id.0,
        season.0,
    ])?;
    Ok(())
}

/// Saves all that one finished game can change.
pub(super) fn save_game(
    db: &Connection,
    id: PlayerId,
    season: SeasonId,
    record: &Record,
    game: GameName,
) -> Result<()> {
    let own = record.of(game);
    let values = params![
        id.0,
        season.0,
        game.0.as_str(),
        own.played.wins,
        own.played.losses,
        own.ranked.wins,
        own.ranked.losses,
        own.accuracy.sum.0,
        own.accuracy.games,
        record.last_played.map(Timestamp::seconds),
        record.games_that_day,
        own.form.as_ref().map(|form| serde_json::Value::from(&form.recent[..]).to_string()),
        own.perfect_run(),
        own.puzzle_score().is_solved,
        own.draws,
    ];
    // The row is nearly always there, and updating it costs much less than an insert that finds it so.
    let update =
        "UPDATE game_records SET (wins, losses, ranked_wins, ranked_losses, accuracy, measured,
        last_played, games_that_day, recent, perfect_run, solved, draws)
        = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15)
        WHERE account = ?1 AND season = ?2 AND game = ?3";
    if db.prepare_cached(update)?.execute(values)? == 0 {
        let insert = "INSERT INTO game_records (account, season, game, wins, losses, ranked_wins,
            ranked_losses, accuracy, measured, last_played, games_that_day, recent, perfect_run, solved, draws)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        db.prepare_cached(insert)?.execute(values)?;
    }
    if game == GameKind::WAGERED.name() { save_shared(db, id, season, record) } else { Ok(()) }
}

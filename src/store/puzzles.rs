//! A player's puzzles, as a row for each.

use std::collections::HashMap;

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, params};

use crate::model::{GameKind, PlayerId, PuzzleRecord, PuzzleRecords, SeasonId, Tally};

pub(super) fn save(
    db: &Connection,
    id: PlayerId,
    season: SeasonId,
    game: GameKind,
    puzzles: &PuzzleRecords,
) -> Result<()> {
    let Some(PuzzleRecord { tally, recent, perfect_run, is_solved }) = puzzles.of(game) else {
        return Ok(());
    };
    let recent = serde_json::Value::from(&recent[..]).to_string();
    let word: &str = game.into();
    db.prepare_cached("REPLACE INTO puzzle_records VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?.execute(
        params![id.0, season.0, word, tally.wins, tally.losses, recent, perfect_run, is_solved],
    )?;
    Ok(())
}

/// Of everyone who has played one in the season.
pub(super) fn load(db: &Connection, season: SeasonId) -> Result<HashMap<PlayerId, PuzzleRecords>> {
    let mut statement = db.prepare("SELECT * FROM puzzle_records WHERE season = ?")?;
    let mut rows = statement.query([season.0])?;
    let mut by_player: HashMap<PlayerId, PuzzleRecords> = HashMap::new();
    while let Some(row) = rows.next()? {
        let puzzles = by_player.entry(PlayerId(row.get("account")?)).or_default();
        let game = row.get_ref("game")?.as_str()?.parse().ok();
        let puzzle = game.and_then(|game| puzzles.of_mut(game)).ok_or(FromSqlError::InvalidType)?;
        let recent = serde_json::from_str(row.get_ref("recent")?.as_str()?);
        *puzzle = PuzzleRecord {
            tally: Tally { wins: row.get("wins")?, losses: row.get("losses")? },
            recent: recent.map_err(|_| FromSqlError::InvalidType)?,
            perfect_run: row.get("perfect_run")?,
            is_solved: row.get("solved")?,
        };
    }
    Ok(by_player)
}

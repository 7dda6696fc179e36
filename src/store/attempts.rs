//! Attempts at homework. Each is one row from its first move, so there is nothing to pack at its end.

use rusqlite::{Connection, Result, Row, params};

use super::{Database, Homework, StoreError};
use crate::model::{Millionths, PlayerId, TournamentId};
use crate::tournament::{Attempt, Seed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AttemptKey {
    pub homework: TournamentId,
    pub player: PlayerId,
    /// From 1.
    pub number: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct AttemptSummary {
    pub key: AttemptKey,
    pub score: Millionths,
    /// A deadline ends an attempt too, without setting this.
    pub is_over: bool,
}

#[derive(Debug)]
pub(crate) enum AttemptChange {
    Begin(Seed),
    /// Adds to its journal, which may be nothing if it is only being ended.
    Advance {
        written: String,
        score: Millionths,
        is_over: bool,
    },
}

pub(super) fn save(db: &Connection, key: AttemptKey, change: &AttemptChange) -> Result<()> {
    let (homework, account, number) = (key.homework.0, key.player.0, key.number);
    match change {
        AttemptChange::Begin(seed) => db
            .prepare_cached(
                "INSERT INTO attempts (homework, account, number, seed) VALUES (?, ?, ?, ?)",
            )?
            .execute(params![homework, account, number, seed.reveal()])?,
        AttemptChange::Advance { written, score, is_over } => db
            .prepare_cached(
                "UPDATE attempts SET (journal, score, is_over) = (journal || ?, ?, ?)
                 WHERE homework = ? AND account = ? AND number = ?",
            )?
            .execute(params![written, score.0, is_over, homework, account, number])?,
    };
    Ok(())
}

impl Database {
    /// At all homework, oldest first.
    pub(crate) fn attempts_by(&self, player: PlayerId) -> Result<Vec<AttemptSummary>, StoreError> {
        self.attempts_where("account", player.0)
    }

    pub(crate) fn attempts_at(
        &self,
        homework: TournamentId,
    ) -> Result<Vec<AttemptSummary>, StoreError> {
        self.attempts_where("homework", homework.0)
    }

    pub(crate) fn attempt(
        &self,
        homework: &Homework,
        key: AttemptKey,
    ) -> Result<Attempt, StoreError> {
        let sql = "SELECT seed, journal FROM attempts
            WHERE homework = ? AND account = ? AND number = ?";
        let values = params![key.homework.0, key.player.0, key.number];
        let (seed, journal): (String, String) =
            self.connection.prepare_cached(sql)?.query_row(values, |row| row.try_into())?;
        Attempt::replay(homework.terms.settings.clone(), Seed::from_text(seed), &journal)
            .ok_or_else(|| {
                self.damaged(format!("an attempt at {} cannot be played", homework.name))
            })
    }

    fn attempts_where(&self, column: &str, id: i64) -> Result<Vec<AttemptSummary>, StoreError> {
        let sql = format!(
            "SELECT homework, account, number, score, is_over FROM attempts WHERE {column} = ? ORDER BY rowid"
        );
        Ok(self
            .connection
            .prepare_cached(&sql)?
            .query_map([id], summary)?
            .collect::<Result<_>>()?)
    }
}

fn summary(row: &Row) -> Result<AttemptSummary> {
    let key = AttemptKey {
        homework: TournamentId(row.get(0)?),
        player: PlayerId(row.get(1)?),
        number: row.get(2)?,
    };
    Ok(AttemptSummary { key, score: Millionths(row.get(3)?), is_over: row.get(4)? })
}

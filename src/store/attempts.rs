//! Attempts at homework. Each is one row from its first move, so there is nothing to pack at its end.

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use super::{Database, StoreError};
use crate::coursework::{Attempt, AttemptKey, AttemptRecord, Homework, HomeworkId, Method};
use crate::model::{Millionths, PlayerId, Source, Timestamp};
use crate::tournament::Seed;

#[derive(Debug)]
pub(crate) enum AttemptChange {
    Begin(Seed, Timestamp),
    /// Adds to its journal.
    Advance {
        written: String,
        score: Millionths,
        accuracy: Millionths,
    },
    /// Says how it is being played from now on, and keeps the file if there is a new one.
    Play(Method, Option<Source>),
    /// It does nothing to one that has ended already.
    End(Timestamp),
}

pub(super) fn save(db: &Connection, key: AttemptKey, change: &AttemptChange) -> Result<()> {
    let (homework, account, number) = (key.homework.0, key.player.0, key.number);
    match change {
        AttemptChange::Begin(seed, time) => db
            .prepare_cached("INSERT INTO attempts (homework, account, number, seed, began) VALUES (?, ?, ?, ?, ?)")?
            .execute(params![homework, account, number, seed.reveal(), time.micros()])?,
        AttemptChange::Play(method, source) => {
            if let Some(Source { language, bytes }) = source {
                let sql = "INSERT INTO attempt_sources (homework, account, number, language, source) VALUES (?, ?, ?, ?, ?)";
                db.execute(sql, params![homework, account, number, <&str>::from(language), bytes])?;
            }
            // Until a move has been made, the earlier way has had no part in it.
            let sql = "UPDATE attempts SET method = iif(journal = '', ?1, min(method, ?1))
                WHERE homework = ?2 AND account = ?3 AND number = ?4";
            db.execute(sql, params![*method as u8, homework, account, number])?
        }
        AttemptChange::Advance { written, score, accuracy } => db
            .prepare_cached(
                "UPDATE attempts SET (journal, score, accuracy) = (journal || ?, ?, ?)
                 WHERE homework = ? AND account = ? AND number = ?",
            )?
            .execute(params![written, score.0, accuracy.0, homework, account, number])?,
        AttemptChange::End(time) => db
            .prepare_cached(
                "UPDATE attempts SET (is_ended, ended) = (1, ?)
                 WHERE homework = ? AND account = ? AND number = ? AND NOT is_ended",
            )?
            .execute(params![time.micros(), homework, account, number])?,
    };
    Ok(())
}

/// Oldest first, for [`record`] to read.
pub(super) fn select_where(condition: &str) -> String {
    format!(
        "SELECT homework, account, number, score, is_ended, began, ended, accuracy, method FROM attempts
         WHERE {condition} ORDER BY rowid"
    )
}

pub(super) fn record(row: &Row) -> Result<AttemptRecord> {
    let time =
        |column| row.get(column).map(|micros: Option<i64>| micros.map(Timestamp::from_micros));
    let key = AttemptKey {
        homework: HomeworkId(row.get(0)?),
        player: PlayerId(row.get(1)?),
        number: row.get(2)?,
    };
    Ok(AttemptRecord {
        key,
        score: Millionths(row.get(3)?),
        is_ended: row.get(4)?,
        began: time(5)?,
        ended: time(6)?,
        accuracy: Millionths(row.get(7)?),
        method: row.get::<_, Option<usize>>(8)?.and_then(Method::from_repr),
    })
}

impl Database {
    /// At all homework, oldest first.
    pub(crate) fn attempts_by(&self, player: PlayerId) -> Result<Vec<AttemptRecord>, StoreError> {
        Ok(self.all(&select_where("account = ?"), &[&player.0], record)?)
    }

    /// Oldest first.
    pub(crate) fn sources(&self, key: AttemptKey) -> Result<Vec<Source>, StoreError> {
        let sql = "SELECT language, source FROM attempt_sources WHERE homework = ? AND account = ? AND number = ? ORDER BY rowid";
        Ok(self.all(sql, &[&key.homework.0, &key.player.0, &key.number], |row| {
            let language =
                row.get_ref(0)?.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)?;
            Ok(Source { language, bytes: row.get(1)? })
        })?)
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
        Attempt::replay(homework.plan.clone(), Seed::from_text(seed), &journal).ok_or_else(|| {
            self.damaged(format!("an attempt at {} cannot be played", homework.name))
        })
    }
}

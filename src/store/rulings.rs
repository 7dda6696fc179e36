//! Rulings and debts as rows. The `kind` words are part of the stored format.

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use super::course::time;
use super::{Database, StoreError};
use crate::coursework::{Extension, HomeworkId, ItemId, Person, Ruling, RulingKind, SittingId};
use crate::model::{PlayerId, StudentKey, Timestamp, TournamentId};

/// An entrant can be removed after their account has been deleted, and then nothing is kept.
const IF_THEY_EXIST: &str =
    "WHERE ?1 IN (SELECT id FROM students) OR ?2 IN (SELECT id FROM accounts)";

fn person_columns(person: Person) -> (Option<i64>, Option<i64>) {
    match person {
        Person::Student(key) => (Some(key.0), None),
        Person::Account(player) => (None, Some(player.0)),
    }
}

fn person(row: &Row) -> Result<Person> {
    Ok(match row.get("student")? {
        Some(key) => Person::Student(StudentKey(key)),
        None => Person::Account(PlayerId(row.get("account")?)),
    })
}

pub(super) fn add(db: &Connection, ruling: &Ruling) -> Result<()> {
    let (student, account) = person_columns(ruling.about);
    let (kind, terms) = (<&str>::from(ruling.kind), ruling.kind.terms());
    let (column, id) = match ruling.kind {
        RulingKind::Excused(item) | RulingKind::ExcuseEnded(item) => ("item", item.0),
        RulingKind::Extended(homework, _) => ("homework", homework.0),
        RulingKind::Admitted(id) | RulingKind::Removed(id) | RulingKind::Restored(id) => {
            ("tournament", id.0)
        }
    };
    let sql = format!(
        "INSERT INTO rulings (student, account, kind, {column}, due, attempts, given_by, given_at)
         SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8 {IF_THEY_EXIST}"
    );
    let (due, at) = (terms.due.map(Timestamp::micros), ruling.at.map(Timestamp::micros));
    let by = ruling.by.map(|account| account.0);
    db.execute(&sql, params![student, account, kind, id, due, terms.attempts, by, at])?;
    Ok(())
}

pub(super) fn ruling(row: &Row) -> Result<Ruling> {
    let item = || row.get("item").map(ItemId);
    let tournament = || row.get("tournament").map(TournamentId);
    let kind = match row.get_ref("kind")?.as_str()? {
        "excused" => RulingKind::Excused(item()?),
        "excuse_ended" => RulingKind::ExcuseEnded(item()?),
        "extended" => {
            let terms = Extension { due: time(row, "due")?, attempts: row.get("attempts")? };
            RulingKind::Extended(HomeworkId(row.get("homework")?), terms)
        }
        "admitted" => RulingKind::Admitted(tournament()?),
        "removed" => RulingKind::Removed(tournament()?),
        "restored" => RulingKind::Restored(tournament()?),
        _ => return Err(FromSqlError::InvalidType.into()),
    };
    let by = row.get::<_, Option<i64>>("given_by")?.map(PlayerId);
    Ok(Ruling { about: person(row)?, kind, by, at: time(row, "given_at")? })
}

pub(super) fn add_debt(db: &Connection, person: Person, sitting: SittingId) -> Result<()> {
    let (student, account) = person_columns(person);
    let (column, id) = match sitting {
        SittingId::Tournament(id) => ("tournament", id.0),
        SittingId::Homework(id) => ("homework", id.0),
    };
    let sql =
        format!("INSERT INTO debts (student, account, {column}) SELECT ?1, ?2, ?3 {IF_THEY_EXIST}");
    db.execute(&sql, params![student, account, id])?;
    Ok(())
}

pub(super) fn debt(row: &Row) -> Result<(Person, SittingId)> {
    let sitting = match row.get("tournament")? {
        Some(id) => SittingId::Tournament(TournamentId(id)),
        None => SittingId::Homework(HomeworkId(row.get("homework")?)),
    };
    Ok((person(row)?, sitting))
}

impl Database {
    /// Oldest first.
    pub(crate) fn extensions(&self) -> Result<Vec<Ruling>, StoreError> {
        Ok(self.all("SELECT * FROM rulings WHERE kind = 'extended' ORDER BY id", &[], ruling)?)
    }
}

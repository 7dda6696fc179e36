//! The class list.

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use super::{Database, StoreError, sections};
use crate::coursework::{History, Period};
use crate::model::{PlayerId, Section, Student, StudentKey, StudentParts, Timestamp};

#[derive(Clone, Debug)]
pub(crate) struct StoredStudent {
    pub key: StudentKey,
    pub account: Option<PlayerId>,
    pub student: Student,
    pub history: History,
}

/// Adds or updates an entry. Its account is taken from any other entry that had it.
pub(super) fn save(db: &Connection, stored: &StoredStudent) -> Result<()> {
    let account = stored.account.map(|id| id.0);
    db.prepare_cached("UPDATE students SET account = NULL WHERE account = ?")?
        .execute([account])?;
    let parts = stored.student.reveal();
    let source_cells = serde_json::Value::from_iter(parts.source_cells).to_string();
    db.prepare_cached(
        "INSERT INTO students (id, account, full_name, first_name, last_name, student_id,
             user_name, email, source_cells, sections, history)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
         ON CONFLICT (id) DO UPDATE SET (account, full_name, first_name, last_name, student_id,
             user_name, email, source_cells, sections, history)
             = (?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)",
    )?
    .execute(params![
        stored.key.0,
        account,
        parts.full_name,
        parts.first_name,
        parts.last_name,
        parts.id,
        parts.user_name,
        parts.email,
        source_cells,
        sections::write(stored.student.sections()),
        write_history(&stored.history),
    ])?;
    Ok(())
}

impl Database {
    /// In the order in which they were first imported.
    pub(crate) fn students(&self) -> Result<Vec<StoredStudent>, StoreError> {
        let mut statement = self.connection.prepare("SELECT * FROM students ORDER BY id")?;
        Ok(statement.query_map([], student)?.collect::<Result<_>>()?)
    }

    /// The word for the system that the class list came from.
    pub(crate) fn class_list_layout(&self) -> Result<Option<String>, StoreError> {
        Ok(self
            .connection
            .query_row("SELECT class_list_layout FROM server", [], |row| row.get(0))?)
    }
}

fn student(row: &Row) -> Result<StoredStudent> {
    let source_cells = serde_json::from_str(row.get_ref("source_cells")?.as_str()?);
    let sections = sections::read(row.get_ref("sections")?.as_str()?);
    Ok(StoredStudent {
        key: StudentKey(row.get("id")?),
        account: row.get::<_, Option<i64>>("account")?.map(PlayerId),
        history: read_history(row.get_ref("history")?.as_str()?)
            .ok_or(FromSqlError::InvalidType)?,
        student: Student::new(StudentParts {
            full_name: row.get("full_name")?,
            first_name: row.get("first_name")?,
            last_name: row.get("last_name")?,
            id: row.get("student_id")?,
            user_name: row.get("user_name")?,
            email: row.get("email")?,
            section: sections.written().map(Section::to_string).unwrap_or_default(),
            memberships: sections.each().iter().map(Section::to_string).collect(),
            source_cells: source_cells.map_err(|_| FromSqlError::InvalidType)?,
        }),
    })
}

fn write_history(history: &History) -> String {
    let period = |one: &Period| {
        serde_json::json!([one.since.micros(), one.sections.as_ref().map(sections::write)])
    };
    serde_json::Value::from_iter(history.0.iter().map(period)).to_string()
}

fn read_history(text: &str) -> Option<History> {
    let periods: Vec<(i64, Option<String>)> = serde_json::from_str(text).ok()?;
    let period = |(since, sections): (i64, Option<String>)| Period {
        since: Timestamp::from_micros(since),
        sections: sections.as_deref().map(sections::read),
    };
    Some(History(periods.into_iter().map(period).collect()))
}

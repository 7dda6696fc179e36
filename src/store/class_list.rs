//! The class list, and whom each tournament counts for.

use std::collections::HashSet;

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, Row, params};

use super::{Database, StoreError, sections};
use crate::model::{PlayerId, Section, Student, StudentKey, StudentParts, TournamentId};

#[derive(Clone, Debug)]
pub(crate) struct StoredStudent {
    pub key: StudentKey,
    pub account: Option<PlayerId>,
    pub student: Student,
}

/// Whom a tournament counts for, as it was settled at its start.
pub(crate) struct Expected {
    students: HashSet<StudentKey>,
    /// If there was no class list then, it counts for every account up to this one.
    last_account: Option<PlayerId>,
    excused: HashSet<PlayerId>,
}

impl Expected {
    /// With no class list, an account that was made after the start counts only if it entered.
    pub(crate) fn includes(
        &self,
        student: Option<StudentKey>,
        account: Option<PlayerId>,
        has_entered: bool,
    ) -> bool {
        match self.last_account {
            Some(last) => has_entered || account.is_some_and(|account| account <= last),
            None => student.is_some_and(|student| self.students.contains(&student)),
        }
    }

    pub(crate) fn excuses(&self, account: Option<PlayerId>) -> bool {
        account.is_some_and(|account| self.excused.contains(&account))
    }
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
             user_name, email, section, source_cells, sections)
         VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)
         ON CONFLICT (id) DO UPDATE SET (account, full_name, first_name, last_name, student_id,
             user_name, email, section, source_cells, sections)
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
        parts.section,
        source_cells,
        sections::write(stored.student.sections()),
    ])?;
    Ok(())
}

/// Stores, with a tournament's start, its season and who could enter it.
pub(super) fn note_start(
    db: &Connection,
    tournament: TournamentId,
    section: Option<&Section>,
) -> Result<()> {
    db.execute(
        "UPDATE tournaments SET season = (SELECT max(id) FROM seasons),
            last_account = CASE WHEN EXISTS (SELECT * FROM students) THEN NULL
                ELSE (SELECT coalesce(max(id), 0) FROM accounts) END
         WHERE id = ?",
        [tournament.0],
    )?;
    let mut insert =
        db.prepare_cached("INSERT INTO expected_students (tournament, student) VALUES (?, ?)")?;
    let mut students = db.prepare_cached("SELECT id, sections FROM students")?;
    let mut rows = students.query([])?;
    while let Some(row) = rows.next()? {
        // Sections are compared here, since SQL does not know their rules of case and spacing.
        let theirs = sections::read(row.get_ref(1)?.as_str()?);
        if section.is_none_or(|section| theirs.include(section)) {
            insert.execute([tournament.0, row.get(0)?])?;
        }
    }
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

    pub(crate) fn expected(&self, tournament: TournamentId) -> Result<Expected, StoreError> {
        let ids = |sql: &str| -> Result<Vec<i64>> {
            self.connection
                .prepare_cached(sql)?
                .query_map([tournament.0], |row| row.get(0))?
                .collect()
        };
        let students = ids("SELECT student FROM expected_students WHERE tournament = ?")?;
        let excused = ids("SELECT account FROM excuses WHERE tournament = ?")?;
        let last =
            ids("SELECT last_account FROM tournaments WHERE id = ? AND last_account NOT NULL")?;
        Ok(Expected {
            students: students.into_iter().map(StudentKey).collect(),
            last_account: last.first().copied().map(PlayerId),
            excused: excused.into_iter().map(PlayerId).collect(),
        })
    }
}

fn student(row: &Row) -> Result<StoredStudent> {
    let source_cells = serde_json::from_str(row.get_ref("source_cells")?.as_str()?);
    let sections = sections::read(row.get_ref("sections")?.as_str()?);
    Ok(StoredStudent {
        key: StudentKey(row.get("id")?),
        account: row.get::<_, Option<i64>>("account")?.map(PlayerId),
        student: Student::new(StudentParts {
            full_name: row.get("full_name")?,
            first_name: row.get("first_name")?,
            last_name: row.get("last_name")?,
            id: row.get("student_id")?,
            user_name: row.get("user_name")?,
            email: row.get("email")?,
            section: row.get("section")?,
            memberships: sections.each().iter().map(Section::to_string).collect(),
            source_cells: source_cells.map_err(|_| FromSqlError::InvalidType)?,
        }),
    })
}

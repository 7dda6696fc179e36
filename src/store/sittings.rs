//! What marks are made from: who there was, who was excused, and how each entrant did.

use std::collections::HashSet;
use std::hash::Hash;

use rusqlite::{Connection, Result, params};

use super::{Database, StoreError, sections};
use crate::marking::{Group, Outcome, Roll, Sitting};
use crate::model::{PlayerId, Section, StudentKey, Title, TournamentId};
use crate::tournament::{FinalRow, Settings};

/// Stores, with a tournament's start, its season and who there was.
pub(super) fn note_start(
    db: &Connection,
    tournament: TournamentId,
    section: Option<&Section>,
) -> Result<()> {
    db.execute(
        "UPDATE tournaments SET season = (SELECT max(id) FROM seasons) WHERE id = ?",
        [tournament.0],
    )?;
    save_roll(db, tournament, &take_roll(db, section, None)?)
}

/// The class as it stands. With no list, accounts made after `made_by` seconds are left out.
pub(super) fn take_roll(
    db: &Connection,
    section: Option<&Section>,
    made_by: Option<i64>,
) -> Result<Roll> {
    let mut roll = Roll::default();
    let mut students = db.prepare_cached("SELECT id, sections FROM students")?;
    let mut rows = students.query([])?;
    while let Some(row) = rows.next()? {
        let student = StudentKey(row.get(0)?);
        roll.listed.students.insert(student);
        // Sections are compared here, since SQL does not know their rules of case and spacing.
        let theirs = sections::read(row.get_ref(1)?.as_str()?);
        if section.is_none_or(|section| theirs.include(section)) {
            roll.invited.students.insert(student);
        }
    }
    if roll.listed.students.is_empty() {
        let sql = "SELECT coalesce(max(id), 0) FROM accounts WHERE ?1 IS NULL OR created <= ?1";
        roll.last_account = Some(PlayerId(db.query_row(sql, [made_by], |row| row.get(0))?));
    }
    Ok(roll)
}

pub(super) fn save_roll(db: &Connection, tournament: TournamentId, roll: &Roll) -> Result<()> {
    let last_account = roll.last_account.map(|account| account.0);
    db.execute(
        "UPDATE tournaments SET last_account = ? WHERE id = ?",
        (last_account, tournament.0),
    )?;
    db.execute("DELETE FROM expected_students WHERE tournament = ?", [tournament.0])?;
    let mut insert = db.prepare_cached(
        "INSERT INTO expected_students (tournament, student, was_invited) VALUES (?, ?, ?)",
    )?;
    for student in &roll.listed.students {
        insert.execute(params![
            tournament.0,
            student.0,
            roll.invited.students.contains(student)
        ])?;
    }
    Ok(())
}

impl Database {
    /// Those of the season's sittings that are `wanted` by their item, oldest first.
    pub(crate) fn sittings(
        &self,
        season: &Title,
        wanted: impl Fn(Option<&Title>) -> bool,
    ) -> Result<Vec<Sitting>, StoreError> {
        let mut sittings = Vec::new();
        for one in self.finished_tournaments()? {
            if one.season == *season && wanted(one.settings.counts.item()) {
                let rows = self.final_rows(one.id)?;
                let sitting = Sitting {
                    has_measured: rows.iter().any(|row| row.score.accuracy().is_some()),
                    outcomes: rows.iter().map(|row| (row.player, outcome(row))).collect(),
                    ..self.empty_sitting(one.id, &one.name, &one.settings)?
                };
                sittings.push((one.id, sitting));
            }
        }
        for one in self.all_homework()? {
            if one.season == *season && wanted(one.terms.settings.counts.item()) {
                sittings.push((one.id, self.homework_sitting(&one)?));
            }
        }
        sittings.sort_by_key(|&(id, _)| id);
        Ok(sittings.into_iter().map(|(_, sitting)| sitting).collect())
    }

    pub(super) fn empty_sitting(
        &self,
        id: TournamentId,
        name: &Title,
        settings: &Settings,
    ) -> Result<Sitting> {
        Ok(Sitting {
            name: name.clone(),
            item: settings.counts.item().cloned(),
            is_a_make_up: settings.counts.is_a_make_up(),
            is_homework: false,
            has_measured: true,
            roll: self.roll(id)?,
            excused: self.excused(id, settings.counts.item().unwrap_or(name))?,
            time_left: Group::default(),
            outcomes: Default::default(),
        })
    }

    fn roll(&self, id: TournamentId) -> Result<Roll> {
        let mut roll = Roll::default();
        let mut students = self.connection.prepare_cached(
            "SELECT student, was_invited FROM expected_students WHERE tournament = ?",
        )?;
        for row in students.query_map([id.0], |row| Ok((StudentKey(row.get(0)?), row.get(1)?)))? {
            let (student, was_invited): (_, bool) = row?;
            roll.listed.students.insert(student);
            roll.invited.students.extend(was_invited.then_some(student));
        }
        let admitted = "SELECT account FROM tournament_entries INDEXED BY admissions
            WHERE tournament = ? AND kind = 'admitted'";
        roll.invited.accounts = self.ids(admitted, id, PlayerId)?;
        let last = "SELECT last_account FROM tournaments WHERE id = ? AND last_account NOT NULL";
        roll.last_account = self.ids(last, id, PlayerId)?.into_iter().next();
        Ok(roll)
    }

    fn ids<Id: Eq + Hash>(
        &self,
        sql: &str,
        tournament: TournamentId,
        id: fn(i64) -> Id,
    ) -> Result<HashSet<Id>> {
        self.connection
            .prepare_cached(sql)?
            .query_map([tournament.0], |row| row.get(0).map(id))?
            .collect()
    }
}

fn outcome(row: &FinalRow) -> Outcome {
    Outcome {
        is_removed: row.removed,
        has_begun: row.played > 0,
        accuracy: row.score.accuracy(),
        place: Some(row.place),
    }
}

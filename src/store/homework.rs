//! Homework, its extensions, and who owes it.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, params};

use super::tournaments::title;
use super::{Database, StoreError, settings, sittings};
use crate::marking::{Outcome, Roll, Sitting};
use crate::model::{Deadline, PlayerId, Timestamp, Title, TournamentId};
use crate::tournament::{Settings, Terms};

#[derive(Clone, Debug)]
pub(crate) struct Homework {
    pub id: TournamentId,
    pub name: Title,
    pub season: Title,
    pub terms: Terms,
    pub extensions: HashMap<PlayerId, Extension>,
}

/// One student's own terms. They never make the class's worse.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extension {
    pub due: Option<Deadline>,
    pub attempts: Option<u32>,
}

impl Homework {
    pub(crate) fn due_for(&self, player: PlayerId) -> &Deadline {
        let own = self.extensions.get(&player).and_then(|extension| extension.due.as_ref());
        own.map_or(&self.terms.due, |own| own.max(&self.terms.due))
    }

    pub(crate) fn attempts_for(&self, player: PlayerId) -> u32 {
        let own = self.extensions.get(&player).and_then(|extension| extension.attempts);
        self.terms.attempts.max(own.unwrap_or(0))
    }

    pub(crate) fn is_open_for_anyone(&self) -> bool {
        !self.terms.due.has_passed()
            || self.extensions.keys().any(|&player| !self.due_for(player).has_passed())
    }
}

/// Adds it, or replaces its terms and extensions.
pub(super) fn save(db: &Connection, homework: &Homework) -> Result<()> {
    let Homework { id, name, terms, extensions, .. } = homework;
    end_overdue_attempts(db, *id)?;
    db.execute(
        "INSERT INTO tournaments (id, name, options, seed, created, season, outcome)
         VALUES (?1, ?2, ?3, '', ?4, (SELECT max(id) FROM seasons), 'homework')
         ON CONFLICT (id) DO UPDATE SET options = ?3",
        params![id.0, name.as_str(), settings::write(&terms.settings), Timestamp::now().0],
    )?;
    db.execute(
        "INSERT INTO homework (id, due, attempts) VALUES (?1, ?2, ?3)
         ON CONFLICT (id) DO UPDATE SET (due, attempts, has_roll) = (?2, ?3, has_roll AND ?4)",
        params![id.0, terms.due.millis(), terms.attempts, terms.due.has_passed()],
    )?;
    for (player, Extension { due, attempts }) in extensions {
        // An account may have been deleted since it was given its extension.
        db.prepare_cached(
            "INSERT OR REPLACE INTO extensions SELECT ?, id, ?, ? FROM accounts WHERE id = ?",
        )?
        .execute(params![id.0, due.as_ref().map(Deadline::millis), attempts, player.0])?;
    }
    Ok(())
}

/// What a deadline has ended must stay ended when the deadline moves.
fn end_overdue_attempts(db: &Connection, id: TournamentId) -> Result<()> {
    db.execute(
        "UPDATE attempts SET is_over = 1 WHERE homework = ?1 AND NOT is_over
         AND (SELECT due FROM homework WHERE id = ?1) <= ?2
         AND account NOT IN (SELECT account FROM extensions WHERE homework = ?1 AND due > ?2)",
        params![id.0, jiff::Timestamp::now().as_millisecond()],
    )?;
    Ok(())
}

/// Just before the class list changes, it is still the list of every deadline that has passed.
pub(super) fn save_overdue_rolls(db: &Connection) -> Result<()> {
    let mut overdue = db.prepare(
        "SELECT id, options, due FROM homework JOIN tournaments USING (id)
         WHERE NOT has_roll AND due <= ?",
    )?;
    let overdue =
        overdue.query_map([jiff::Timestamp::now().as_millisecond()], |row| row.try_into())?;
    for (id, options, due) in overdue.collect::<Result<Vec<(i64, String, i64)>>>()? {
        let settings = settings::read(&options).ok_or(FromSqlError::InvalidType)?;
        sittings::save_roll(db, TournamentId(id), &present_roll(db, &settings, due)?)?;
        db.execute("UPDATE homework SET has_roll = 1 WHERE id = ?", [id])?;
    }
    Ok(())
}

fn present_roll(db: &Connection, settings: &Settings, due_millis: i64) -> Result<Roll> {
    sittings::take_roll(db, settings.section.as_ref(), Some(due_millis / 1000))
}

impl Database {
    /// Of every season, oldest first.
    pub(crate) fn all_homework(&self) -> Result<Vec<Homework>, StoreError> {
        let mut statement = self.connection.prepare(
            "SELECT h.id, t.name, seasons.name, options, due, attempts FROM homework h
             JOIN tournaments t USING (id) JOIN seasons ON seasons.id = season ORDER BY h.id",
        )?;
        let mut rows = statement.query([])?;
        let mut all = Vec::new();
        while let Some(row) = rows.next()? {
            let (id, name) = (TournamentId(row.get(0)?), title(row, 1)?);
            let terms = Terms {
                settings: Arc::new(self.settings(row, 3, &name)?),
                due: deadline(row.get(4)?)?,
                attempts: row.get(5)?,
            };
            all.push(Homework {
                id,
                name,
                season: title(row, 2)?,
                terms,
                extensions: self.extensions(id)?,
            });
        }
        Ok(all)
    }

    fn extensions(&self, id: TournamentId) -> Result<HashMap<PlayerId, Extension>> {
        let mut statement = self
            .connection
            .prepare_cached("SELECT account, due, attempts FROM extensions WHERE homework = ?")?;
        let extensions = statement.query_map([id.0], |row| {
            let due = row.get::<_, Option<i64>>(1)?.map(deadline).transpose()?;
            Ok((PlayerId(row.get(0)?), Extension { due, attempts: row.get(2)? }))
        })?;
        extensions.collect()
    }

    pub(crate) fn homework_sitting(&self, homework: &Homework) -> Result<Sitting, StoreError> {
        let Homework { id, name, terms, .. } = homework;
        let mut sitting =
            Sitting { is_homework: true, ..self.empty_sitting(*id, name, &terms.settings)? };
        let has_roll = "SELECT has_roll FROM homework WHERE id = ?";
        if !self.connection.query_row(has_roll, [id.0], |row| row.get(0))? {
            sitting.roll = present_roll(&self.connection, &terms.settings, terms.due.millis())?;
        }
        for attempt in self.attempts_at(*id)? {
            let first = Outcome { is_removed: false, has_begun: true, accuracy: None, place: None };
            let outcome = sitting.outcomes.entry(attempt.key.player).or_insert(first);
            outcome.accuracy = outcome.accuracy.max(Some(attempt.score));
        }

        if !terms.due.has_passed() {
            sitting.time_left = sitting.roll.invited.clone();
            let last_account = sitting.roll.last_account.map_or(0, |account| account.0);
            sitting.time_left.accounts.extend((1..=last_account).map(PlayerId));
        }
        let involved = sitting.outcomes.keys().chain(homework.extensions.keys());
        sitting
            .time_left
            .accounts
            .extend(involved.filter(|&&player| !homework.due_for(player).has_passed()));
        Ok(sitting)
    }
}

fn deadline(millis: i64) -> Result<Deadline> {
    Ok(Deadline::from_millis(millis).ok_or(FromSqlError::OutOfRange(millis))?)
}

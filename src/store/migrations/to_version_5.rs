//! Migration 5, with the parts that SQL cannot do: reading options, and comparing sections.

use rusqlite::{Result, Transaction, params};
use rusqlite_migration::HookResult;

use crate::model::Section;
use crate::store::sections;

pub(super) fn migrate(db: &Transaction) -> HookResult {
    list_sittings(db)?;
    store_missing_rolls(db)?;
    Ok(db.execute_batch(include_str!("5.sql"))?)
}

/// A row for each tournament and piece of homework, with its latest options taken apart.
fn list_sittings(db: &Transaction) -> Result<()> {
    db.execute_batch(
        "CREATE TEMP TABLE old_sittings AS
         SELECT id, season, name AS own_name, outcome IS 'homework' AS is_homework,
            coalesce(final_options,
                (SELECT detail FROM tournament_entries
                 WHERE tournament = t.id AND kind = 'set' ORDER BY id DESC),
                options) AS options,
            outcome IS NULL AND NOT EXISTS (SELECT 1 FROM tournament_entries
                WHERE tournament = t.id AND kind IN ('started', 'cancelled')) AS is_waiting,
            outcome IS 'homework' OR EXISTS (SELECT 1 FROM tournament_results
                WHERE tournament = t.id AND measured > 0) AS has_counted
         FROM tournaments t;
         ALTER TABLE old_sittings ADD item TEXT COLLATE NOCASE;
         ALTER TABLE old_sittings ADD purpose TEXT;
         ALTER TABLE old_sittings ADD section TEXT;
         ALTER TABLE old_sittings ADD games TEXT;
         ALTER TABLE old_sittings ADD rounds INTEGER;",
    )?;
    let mut sittings = db.prepare("SELECT id, own_name, options FROM old_sittings")?;
    let sittings = sittings.query_map([], |row| row.try_into())?;
    for (id, name, options) in sittings.collect::<Result<Vec<(i64, String, String)>>>()? {
        let (pairs, section) = options.split_once(" section=").unwrap_or((&options, ""));
        let value =
            |key: &str| pairs.split(' ').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='));
        let (item, purpose) = match (value("counts"), value("makeup")) {
            (_, Some(item)) => (item, "make_up"),
            (None | Some("no"), None) => (name.as_str(), "practice"),
            (Some(item), None) => (item, "ordinary"),
        };
        db.execute(
            "UPDATE old_sittings SET (item, purpose, section, games, rounds)
             = (?, ?, nullif(?, ''), ?, ?) WHERE id = ?",
            params![item, purpose, section, value("games"), value("rounds"), id],
        )?;
    }
    Ok(())
}

/// Version 4 stored the roll of closed homework only when the class list next changed.
fn store_missing_rolls(db: &Transaction) -> Result<()> {
    let mut students = db.prepare("SELECT id, sections FROM students")?;
    let students = students.query_map([], |row| row.try_into())?;
    let students = students.collect::<Result<Vec<(i64, String)>>>()?;
    let mut closed = db.prepare(
        "SELECT id, section, due FROM homework JOIN old_sittings USING (id)
         WHERE NOT has_roll AND due <= unixepoch('subsec') * 1000",
    )?;
    let closed = closed.query_map([], |row| row.try_into())?;
    for (id, section, due) in closed.collect::<Result<Vec<(i64, Option<String>, i64)>>>()? {
        let section = section.as_deref().and_then(Section::parse);
        db.execute("DELETE FROM expected_students WHERE tournament = ?", [id])?;
        for (student, theirs) in &students {
            let was_invited = sections::read(theirs).fit(section.as_ref());
            db.execute(
                "INSERT INTO expected_students VALUES (?, ?, ?)",
                params![id, student, was_invited],
            )?;
        }
        db.execute(
            "UPDATE tournaments SET last_account
             = iif(?, (SELECT coalesce(max(id), 0) FROM accounts WHERE created <= ? / 1000), NULL) WHERE id = ?",
            params![students.is_empty(), due, id],
        )?;
        db.execute("UPDATE homework SET has_roll = 1 WHERE id = ?", [id])?;
    }
    Ok(())
}

//! Storing what an admin's command has changed in the course.

use rusqlite::{Connection, Result, params};

use super::{AttemptChange, attempts, rulings, scripts};
use crate::coursework::{Counting, Edit, Homework};
use crate::model::{SeasonId, Section, Timestamp};

pub(super) fn save(db: &Connection, edit: &Edit) -> Result<()> {
    match edit {
        Edit::AddItem(item) => {
            let sql =
                "INSERT INTO items (id, season, name) SELECT ?, id, ? FROM seasons WHERE name = ?";
            db.execute(sql, params![item.id.0, item.name.as_str(), item.season.as_str()])?;
        }
        Edit::SetCounting(tournament, counting) => {
            let (item, purpose) = columns(counting);
            let sql = "UPDATE tournaments SET (item, purpose) = (?, ?) WHERE id = ?";
            db.execute(sql, params![item, purpose, tournament.0])?;
        }
        Edit::PutHomework(homework) => put_homework(db, homework)?,
        Edit::EndAttempt(key, time) => attempts::save(db, *key, &AttemptChange::End(*time))?,
        Edit::AddRuling(ruling) => rulings::add(db, ruling)?,
        Edit::AddDebt(person, sitting) => rulings::add_debt(db, *person, *sitting)?,
    }
    Ok(())
}

fn columns(counting: &Counting) -> (Option<i64>, &'static str) {
    (counting.last_item.as_ref().map(|item| item.id.0), counting.purpose.into())
}

fn put_homework(db: &Connection, homework: &Homework) -> Result<()> {
    let (item, purpose) = columns(&homework.counting);
    let games: Vec<String> = homework.plan.games.iter().map(|game| game.id()).collect();
    scripts::keep(db, &homework.plan.games)?;
    db.execute(
        "INSERT INTO homework (id, name, season, item, purpose, section, games, rounds, attempts, due, falls_due,
            scoring, needs_source)
         VALUES (?1, ?2, (SELECT id FROM seasons WHERE name = ?3), ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)
         ON CONFLICT (id) DO UPDATE SET (item, purpose, section, games, rounds, attempts, due, falls_due,
            scoring, needs_source)
            = (?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13)",
        params![
            homework.id.0,
            homework.name.as_str(),
            homework.season.as_str(),
            item,
            purpose,
            homework.section.as_ref().map(Section::as_str),
            games.join(","),
            homework.plan.rounds,
            homework.attempts,
            homework.due.micros(),
            homework.falls_due.map(Timestamp::micros),
            <&str>::from(homework.plan.scoring),
            homework.needs_source,
        ],
    )?;
    Ok(())
}

/// A tournament belongs to the season in which it starts, so those that are waiting go on into a
/// new one. Each gets an item of the same name there, with the excuses if nothing else needs them.
pub(super) fn carry_waiting_tournaments(db: &Connection, season: SeasonId) -> Result<()> {
    const NEW_ITEM: &str = "(SELECT new.id FROM items AS old JOIN items AS new USING (name)
        WHERE old.id = item AND new.season = ?1)";
    for sql in [
        "UPDATE tournaments SET season = ?1 WHERE NOT has_started AND outcome IS NULL",
        "INSERT OR IGNORE INTO items (season, name)
         SELECT ?1, items.name FROM tournaments t JOIN items ON items.id = item WHERE t.season = ?1",
        &format!(
            "UPDATE rulings SET item = {NEW_ITEM}
             WHERE item IN (SELECT item FROM tournaments WHERE season = ?1)
             AND NOT EXISTS (SELECT 1 FROM tournaments WHERE item = rulings.item AND season <> ?1)"
        ),
        &format!("UPDATE tournaments SET item = {NEW_ITEM} WHERE season = ?1"),
    ] {
        db.execute(sql, [season.0])?;
    }
    Ok(())
}

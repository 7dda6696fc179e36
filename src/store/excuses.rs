//! Who is excused from an item. Each is given one of its sittings, which says the season.

use rusqlite::{Connection, Result, params};

use super::Database;
use crate::marking::{Candidate, Group};
use crate::model::{PlayerId, StudentKey, Title, TournamentId};

const OF_THE_ITEM: &str = "item = ?2 AND season = (SELECT season FROM tournaments WHERE id = ?1)";

pub(super) fn save(
    db: &Connection,
    sitting: TournamentId,
    item: &Title,
    who: Candidate,
    is_excused: bool,
) -> Result<()> {
    let (student, account) = (who.student.map(|key| key.0), who.account.map(|id| id.0));
    // Version 2 stored an excuse for one tournament.
    db.execute("DELETE FROM excuses WHERE tournament = ? AND account = ?", (sitting.0, account))?;
    let sql =
        format!("DELETE FROM item_excuses WHERE {OF_THE_ITEM} AND (student = ?3 OR account = ?4)");
    db.execute(&sql, params![sitting.0, item.as_str(), student, account])?;
    if is_excused {
        let sql =
            "INSERT INTO item_excuses SELECT season, ?2, ?3, ?4 FROM tournaments WHERE id = ?1";
        db.execute(
            sql,
            params![sitting.0, item.as_str(), student, account.filter(|_| student.is_none())],
        )?;
    }
    Ok(())
}

pub(super) fn move_all(
    db: &Connection,
    sitting: TournamentId,
    from: &Title,
    to: &Title,
) -> Result<()> {
    let sql = format!("UPDATE item_excuses SET item = ?3 WHERE {OF_THE_ITEM}");
    db.execute(&sql, params![sitting.0, from.as_str(), to.as_str()])?;
    Ok(())
}

impl Database {
    pub(super) fn excused(&self, sitting: TournamentId, item: &Title) -> Result<Group> {
        let mut statement = self.connection.prepare_cached(&format!(
            "SELECT student, account FROM item_excuses WHERE {OF_THE_ITEM}
             UNION ALL SELECT NULL, account FROM excuses WHERE tournament = ?1"
        ))?;
        let mut excused = Group::default();
        for row in statement.query_map((sitting.0, item.as_str()), |row| row.try_into())? {
            let (student, account): (Option<i64>, Option<i64>) = row?;
            excused.students.extend(student.map(StudentKey));
            excused.accounts.extend(account.map(PlayerId));
        }
        Ok(excused)
    }
}

//! Changing and removing the names that tournaments hold.

use rusqlite::{Connection, Result, params};

use super::{Database, StoreError};
use crate::model::{Name, PlayerId, Title};

/// Renames the account, if it is still there, and adds the change to each of its tournaments.
pub(super) fn rename(db: &Connection, player: PlayerId, name: &Name) -> Result<()> {
    let values = params![player.0, name.as_str()];
    db.execute("UPDATE accounts SET name = ?2 WHERE id = ?1", values)?;
    db.execute(
        "INSERT INTO tournament_entries (tournament, kind, account, name)
         SELECT DISTINCT tournament, 'renamed', ?1, ?2 FROM tournament_entries
         WHERE account = ?1 AND name IS NOT NULL",
        values,
    )?;
    Ok(())
}

/// Deletes the account and its games. Where it has a place, its comings and goings stay under a
/// neutral label, since the other entrants' rounds cannot be replayed without them.
pub(super) fn erase(db: &Connection, player: PlayerId) -> Result<()> {
    db.execute("DELETE FROM accounts WHERE id = ?", [player.0])?;
    db.execute(
        "DELETE FROM tournament_entries WHERE account = ?1 AND NOT (
            kind IN ('joined', 'left', 'removed', 'restored')
            AND tournament IN (SELECT tournament FROM tournament_results WHERE account = ?1))",
        [player.0],
    )?;
    db.execute(
        "UPDATE tournament_entries SET name = ?, value = NULL WHERE account = ? AND name IS NOT NULL",
        params![Name::erased(player).as_str(), player.0],
    )?;
    db.execute("UPDATE tournament_results SET erased = 1 WHERE account = ?", [player.0])?;
    Ok(())
}

/// Cancelled tournaments of that name go too, since nothing else can reach them.
pub(super) fn delete_tournaments(db: &Connection, name: &Title) -> Result<()> {
    let named = "SELECT id FROM tournaments WHERE name = ? COLLATE NOCASE";
    db.execute(
        &format!("DELETE FROM tournament_entries WHERE tournament IN ({named})"),
        [name.as_str()],
    )?;
    db.execute(&format!("DELETE FROM tournaments WHERE id IN ({named})"), [name.as_str()])?;
    Ok(())
}

impl Database {
    /// The deleted accounts that ever had this name in a tournament.
    pub(crate) fn deleted_entrants(&self, name: &Name) -> Result<Vec<PlayerId>, StoreError> {
        let mut statement = self.connection.prepare(
            "SELECT DISTINCT account, name FROM tournament_entries
             WHERE name IS NOT NULL AND account NOT IN (SELECT id FROM accounts)",
        )?;
        let mut rows = statement.query([])?;
        let mut players = Vec::new();
        while let Some(row) = rows.next()? {
            if Name::unchecked(&row.get::<_, String>(1)?) == *name {
                players.push(PlayerId(row.get(0)?));
            }
        }
        Ok(players)
    }
}

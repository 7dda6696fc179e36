//! Changing and removing the names that tournaments hold.

use std::collections::BTreeMap;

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
/// neutral label, since the other entrants' rounds cannot be replayed without them. So do its moves in
/// a game for two, which are half of someone else's game.
pub(super) fn erase(db: &Connection, player: PlayerId) -> Result<()> {
    db.execute("DELETE FROM accounts WHERE id = ?", [player.0])?;
    db.execute(
        "DELETE FROM tournament_entries WHERE account = ?1 AND NOT (
            (kind IN ('joined', 'left', 'removed', 'restored')
                OR round IS NOT NULL AND tournament IN (SELECT tournament FROM tournament_entries WHERE kind = 'paired'))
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

/// An account that has been deleted, as its tournaments still know it.
pub(crate) struct DeletedEntrant {
    pub id: PlayerId,
    /// Oldest first, so the last is the one that is shown.
    pub names: Vec<Name>,
    pub tournaments: Vec<Title>,
}

impl Database {
    /// Those that ever had this name in a tournament, oldest first.
    pub(crate) fn deleted_entrants(&self, name: &Name) -> Result<Vec<DeletedEntrant>, StoreError> {
        let mut statement = self.connection.prepare(
            "SELECT account, e.name, t.name
             FROM tournament_entries e JOIN tournaments t ON t.id = tournament
             WHERE e.name IS NOT NULL AND account NOT IN (SELECT id FROM accounts)
             ORDER BY account, e.id",
        )?;
        let mut rows = statement.query([])?;
        let mut entrants = BTreeMap::new();
        while let Some(row) = rows.next()? {
            let id = PlayerId(row.get(0)?);
            let unknown = DeletedEntrant { id, names: Vec::new(), tournaments: Vec::new() };
            let entrant = entrants.entry(id).or_insert(unknown);
            entrant.names.push(Name::unchecked(&row.get::<_, String>(1)?));
            let title = Title::unchecked(&row.get::<_, String>(2)?);
            if !entrant.tournaments.contains(&title) {
                entrant.tournaments.push(title);
            }
        }
        Ok(entrants.into_values().filter(|entrant| entrant.names.contains(name)).collect())
    }
}

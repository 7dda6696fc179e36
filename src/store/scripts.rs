//! Every version of a script that has been added, or that a tournament or homework was set with.

use rusqlite::{Connection, Result, params};

use super::{Database, StoreError};
use crate::games::{Catalogue, script};
use crate::model::{GameKind, GameName, Script};

/// A built-in script is stored too, since a later release may change it.
pub(super) fn keep(db: &Connection, games: &[GameKind]) -> Result<()> {
    for script in games.iter().filter_map(|game| game.script()) {
        let sql = "INSERT OR IGNORE INTO scripts (name, version, source) VALUES (?, ?, ?)";
        db.execute(sql, params![script.name.0.as_str(), script.version, script.source])?;
    }
    Ok(())
}

/// With no script, no version of that name is listed.
pub(super) fn list(db: &Connection, name: GameName, script: Option<&'static Script>) -> Result<()> {
    keep(db, script.map(GameKind::Script).as_slice())?;
    let version = script.map(|script| &script.version);
    db.execute(
        "UPDATE scripts SET is_listed = (version IS ?) WHERE name = ?",
        params![version, name.0.as_str()],
    )?;
    Ok(())
}

impl Database {
    /// This must come before any tournament or homework is read, since those name their scripts by id.
    pub(crate) fn load_scripts(&self) -> Result<Catalogue, StoreError> {
        let sql = "SELECT name, source, is_listed FROM scripts ORDER BY name";
        let mut catalogue = Catalogue::default();
        for (name, source, is_listed) in
            self.all(sql, &[], |row| <(String, String, bool)>::try_from(row))?
        {
            let loaded =
                GameName::from_typed(&name).and_then(|name| script::load(name, &source).ok());
            let script = loaded.ok_or_else(|| self.damaged(format!("the script of {name:?}")))?;
            catalogue.added.extend(is_listed.then_some(script));
        }
        Ok(catalogue)
    }
}

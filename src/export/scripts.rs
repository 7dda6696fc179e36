//! The scripts in a JSON export, so that it can be verified anywhere.

use serde::{Deserialize, Serialize};

use crate::games::{Catalogue, script};
use crate::model::{GameKind, GameName};

#[derive(Serialize, Deserialize)]
pub(super) struct ScriptRow {
    name: String,
    version: String,
    source: String,
}

pub(super) fn rows(games: &[GameKind]) -> Vec<ScriptRow> {
    let mut rows: Vec<ScriptRow> = Vec::new();
    for script in games.iter().filter_map(|game| game.script()) {
        if rows
            .iter()
            .all(|row| row.version != script.version || row.name != script.name.0.as_str())
        {
            rows.push(ScriptRow {
                name: script.name.to_string(),
                version: script.version.clone(),
                source: script.source.clone(),
            });
        }
    }
    rows
}

/// `None` if a name is neither a compiled game's nor that of a script in the file which is its version.
pub(super) fn games(names: &[String], rows: &[ScriptRow]) -> Option<Vec<GameKind>> {
    let load = |row: &ScriptRow| {
        script::load(GameName::from_typed(&row.name)?, &row.source)
            .ok()
            .filter(|script| script.version == row.version)
    };
    let catalogue = Catalogue { added: rows.iter().map(load).collect::<Option<_>>()? };
    let is_at_hand =
        |game: &GameKind| game.script().is_none_or(|script| catalogue.added.contains(&script));
    names.iter().map(|name| catalogue.find(name).ok().filter(is_at_hand)).collect()
}

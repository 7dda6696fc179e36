//! What the database holds, as a change to the class list is being prepared.

use std::collections::HashMap;

use anyhow::Result;

use crate::config::Config;
use crate::model::PlayerId;
use crate::store::{DataFolder, Database, StoreError, StoredPlayer, StoredStudent};

/// The accounts and the class list at one moment.
#[derive(Default)]
pub(super) struct Snapshot {
    pub players: HashMap<PlayerId, StoredPlayer>,
    pub students: Vec<StoredStudent>,
    pub layout: Option<String>,
}

impl Snapshot {
    /// Empty if there is no database yet.
    pub(super) fn read(config: &Config) -> Result<Self> {
        let database = match Database::open_read_only(&DataFolder::new(&config.server.data)) {
            Err(StoreError::Missing(_)) => return Ok(Self::default()),
            opened => opened?,
        };
        let mut players = HashMap::new();
        if let Some(season) = database.seasons()?.last() {
            database.each_player(season.id, |player| {
                players.insert(player.id, player);
            })?;
        }
        Ok(Self { players, students: database.students()?, layout: database.class_list_layout()? })
    }
}

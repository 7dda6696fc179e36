//! Where a change to the class list goes: to the running server or, with none, to its folder.

use std::collections::HashMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};

use crate::accounts::Accounts;
use crate::admin::{Admin, RosterRequest};
use crate::cli::backups::upgrade_note;
use crate::cli::tell;
use crate::config::Config;
use crate::hall::{Dealer, Hall};
use crate::model::PlayerId;
use crate::net::control;
use crate::render;
use crate::store::{DataFolder, Database, StoreError, StoredPlayer, StoredStudent};

pub(super) enum Destination {
    Server(SocketAddr, DataFolder),
    /// It holds the folder's lock, so no server can start halfway through.
    Folder(Arc<Hall>),
}

impl Destination {
    /// This creates the data folder if there is none.
    pub(super) fn open(config: &Config) -> Result<Self> {
        let folder = DataFolder::new(&config.server.data);
        Ok(match folder.admin_address()? {
            Some(address) => Self::Server(address, folder),
            None => {
                let hall = Hall::open(config.clone(), Dealer::Random)?;
                tell(&hall.copy_before_upgrade.as_deref().map(upgrade_note).unwrap_or_default());
                Self::Folder(hall)
            }
        })
    }

    pub(super) async fn commit(self, request: RosterRequest) -> Result<()> {
        match self {
            Self::Server(address, folder) => {
                let reply =
                    control::request_for_roster(address, &folder.admin_key()?, &request).await;
                let reply = reply.context(
                    "the server did not answer; if the accounts were made, \"gamehall roster \
                     slips\" gives them passwords",
                )?;
                ensure!(!reply.refused, reply.text);
                Ok(())
            }
            Self::Folder(hall) => {
                let accounts = Arc::new(Accounts::new(hall.clone())?);
                let address = Ipv4Addr::LOCALHOST.into();
                let admin = Admin::at_the_console(hall.clone(), accounts, address);
                let reply = admin.run_for_roster(request).await;
                hall.close().await;
                reply.map(drop).map_err(|refusal| anyhow!(render::refusal(&refusal)))
            }
        }
    }
}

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

//! Where a change goes: to the running server or, with none, to its folder.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::backups::upgrade_note;
use super::tell;
use crate::accounts::Accounts;
use crate::admin::{Admin, ConsoleRequest};
use crate::config::Config;
use crate::hall::{Dealer, Hall};
use crate::net::control::{self, Reply};
use crate::store::DataFolder;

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

    /// Returns what the server says that it has done.
    pub(super) async fn commit(self, request: ConsoleRequest) -> Result<String> {
        let reply = match self {
            Self::Server(address, folder) => {
                let advice = match request {
                    ConsoleRequest::Roster(_) => {
                        "; if the accounts were made, \"gamehall roster slips\" gives them passwords"
                    }
                    _ => "",
                };
                let reply =
                    control::request_for_the_console(address, &folder.admin_key()?, &request).await;
                reply.with_context(|| format!("the server did not answer{advice}"))?
            }
            Self::Folder(hall) => {
                let accounts = Arc::new(Accounts::new(hall.clone())?);
                let admin =
                    Admin::at_the_console(hall.clone(), accounts, Ipv4Addr::LOCALHOST.into());
                let answer = admin.run_for_the_console(request).await;
                hall.close().await;
                Reply::from(answer)
            }
        };
        ensure!(!reply.refused, reply.text);
        Ok(reply.text)
    }
}

//! Sockets: bytes to lines and text to bytes, and the limits on who gets in and how fast.

mod addresses;
mod budget;
pub(crate) mod control;
mod conversation;
mod decoder;
mod editor;
mod game_port;
mod interfaces;
mod keys;
mod limiter;
mod listener;
mod pace;
pub(crate) mod ssh;
mod task_cap;
mod terminal;
#[cfg(test)]
mod tests;
pub(crate) mod tls;

use std::sync::Arc;

pub(crate) use addresses::{Addresses, Ports};
pub(crate) use budget::Budget;
pub(crate) use conversation::{Received, Transport, converse};
pub(crate) use decoder::{Item, TelnetDecoder};
pub(crate) use editor::LineEditor;
pub(crate) use game_port::serve_game_port;
pub(crate) use limiter::{ConnectionLimiter, Permit};
pub(crate) use listener::{accept, bind};
pub(crate) use task_cap::TaskCap;

use crate::accounts::Accounts;
use crate::hall::{Hall, Mailbox};
use crate::model::Rejection;
use crate::render;
pub(crate) use crate::session::Peer;
use crate::session::{Interface, Session};

/// What every connection needs.
pub(crate) struct Services {
    pub hall: Arc<Hall>,
    pub accounts: Arc<Accounts>,
    pub limiter: Arc<ConnectionLimiter>,
    pub addresses: Addresses,
    ssh: ssh::Protocol,
}

impl Services {
    pub(crate) fn new(
        accounts: Arc<Accounts>,
        hall: Arc<Hall>,
        most_players: usize,
        addresses: Addresses,
    ) -> Self {
        Self {
            limiter: ConnectionLimiter::new(
                most_players,
                &hall.config.limits,
                hall.metrics.clone(),
            ),
            ssh: ssh::Protocol::new(&hall.ssh_host_key),
            hall,
            accounts,
            addresses,
        }
    }

    fn session(&self, peer: Peer, interface: Interface, mailbox: Arc<Mailbox>) -> Session {
        Session::new(self.hall.clone(), self.accounts.clone(), peer, interface, mailbox)
    }

    /// Counts a connection that gets no session, and returns what to tell it.
    pub(crate) fn reject(&self, reason: Rejection) -> String {
        self.hall.metrics.refusal(reason.into());
        render::rejection(reason, self.addresses.ssh_command(), self.addresses.url.as_deref())
    }
}

#[cfg(test)]
impl Services {
    /// With no port open, and room for one player.
    fn for_tests(hall: &Arc<Hall>) -> Self {
        let ports = Ports { game: ([127, 0, 0, 1], 4000).into(), web: None, ssh: None };
        let addresses = Addresses::new(&hall.config.server, ports, None);
        Self::new(Arc::new(Accounts::new(hall.clone()).unwrap()), hall.clone(), 1, addresses)
    }
}

//! Sockets: bytes to lines and text to bytes, and the limits on who gets in and how fast.

mod addresses;
mod budget;
pub(crate) mod control;
mod conversation;
mod decoder;
mod editor;
mod interfaces;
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
pub(crate) use limiter::{ConnectionLimiter, Permit};
pub(crate) use listener::{accept, bind};
pub(crate) use task_cap::TaskCap;
pub(crate) use terminal::serve_terminals;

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
}

impl Services {
    fn session(&self, peer: Peer, interface: Interface, mailbox: Arc<Mailbox>) -> Session {
        Session::new(self.hall.clone(), self.accounts.clone(), peer, interface, mailbox)
    }

    /// Counts a connection that gets no session, and returns what to tell it.
    pub(crate) fn reject(&self, reason: Rejection) -> String {
        self.hall.metrics.refusal(reason.into());
        let commands = self.addresses.terminal_commands();
        render::rejection(
            reason,
            commands.first().map(String::as_str),
            self.addresses.url.as_deref(),
        )
    }
}

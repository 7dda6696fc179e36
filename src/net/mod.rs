//! Sockets: bytes to lines and text to bytes, and the limits on who gets in and how fast.

mod addresses;
mod budget;
pub(crate) mod control;
mod conversation;
mod decoder;
mod door;
mod editor;
mod listener;
mod pace;
mod terminal;
#[cfg(test)]
mod tests;
mod turnover;

use std::net::IpAddr;
use std::sync::Arc;

pub(crate) use addresses::Addresses;
pub(crate) use budget::Budget;
pub(crate) use conversation::{Received, Transport, converse};
pub(crate) use decoder::{Item, TelnetDecoder};
pub(crate) use door::{Door, Pass};
pub(crate) use editor::LineEditor;
pub(crate) use listener::{accept, bind};
pub(crate) use terminal::serve_terminals;
pub(crate) use turnover::Turnover;

use crate::accounts::Accounts;
use crate::hall::{Hall, Mailbox};
use crate::model::Turnaway;
use crate::render;
use crate::session::Session;

/// What every connection needs.
pub(crate) struct Services {
    pub hall: Arc<Hall>,
    pub accounts: Arc<Accounts>,
    pub door: Arc<Door>,
    pub addresses: Addresses,
}

impl Services {
    fn session(&self, address: IpAddr, mailbox: Arc<Mailbox>) -> Session {
        Session::new(self.hall.clone(), self.accounts.clone(), address, mailbox)
    }

    /// Counts a connection that gets no session, and returns what to tell it.
    pub(crate) fn turn_away(&self, reason: Turnaway) -> String {
        self.hall.metrics.refusal(reason.into());
        render::turnaway(reason, &self.addresses.command("nc"), self.addresses.url.as_deref())
    }
}

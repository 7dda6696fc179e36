//! Coming in and going out, which all three parts of the hall have to hear of.

use std::sync::Arc;

use super::players::Gate;
use super::{Credentials, Hall, Mailbox};
use crate::model::{Name, PlayerId, Refusal};

/// One session's hold on a player. It lasts until its mailbox is closed.
#[derive(Clone)]
pub(crate) struct Visit {
    pub id: PlayerId,
    pub name: Name,
    pub is_guest: bool,
    pub mailbox: Arc<Mailbox>,
}

pub(crate) struct Arrival {
    pub visit: Visit,
    pub color: bool,
    /// A game was counted as a loss since the player's last visit.
    pub lost_while_away: bool,
}

impl Hall {
    pub(crate) fn enter_as_guest(&self, mailbox: &Arc<Mailbox>) -> Visit {
        let visit = self.players.add_guest(mailbox);
        self.room.enter(&visit);
        visit
    }

    /// Lets in someone whose password matched `checked`, taking over from any earlier session.
    pub(crate) async fn enter(
        &self,
        checked: &Credentials,
        mailbox: &Arc<Mailbox>,
    ) -> Result<Arrival, Refusal> {
        let gate = self.players.gate(checked.id).await?;
        let arrival = self.players.put_online(&gate, checked, mailbox).await?;
        self.room.enter(&arrival.visit);
        self.contests.set_online(gate.id, Some(mailbox));
        Ok(arrival)
    }

    /// Ends a visit, unless another session has taken the player over.
    pub(crate) async fn leave(&self, visit: &Visit) {
        let Ok(gate) = self.players.gate(visit.id).await else { return };
        if self.players.is_current(visit) {
            self.take_offline(&gate);
            if visit.is_guest {
                self.players.remove_guest(&gate);
            }
        }
    }

    /// Returns the mailbox of the session that was live, if one was.
    pub(super) fn take_offline(&self, gate: &Gate<'_>) -> Option<Arc<Mailbox>> {
        let (name, mailbox) = self.players.take_offline(gate)?;
        self.room.leave(&name);
        self.contests.set_online(gate.id, None);
        Some(mailbox)
    }
}

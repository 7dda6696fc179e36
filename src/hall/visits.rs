//! Coming in and going out, which all three parts of the hall have to hear of.

use std::sync::Arc;

use super::players::{Gate, Returning};
use super::{Credentials, Hall, Mailbox};
use crate::model::{CloseReason, LoginToken, Name, PlayerId, Refusal};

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
        self.players.forget_browser(&gate).await;
        self.announce_arrival(&arrival.visit);
        Ok(arrival)
    }

    /// Lets a browser back in, taking over from its earlier connection if that is still open.
    pub(crate) async fn come_back(
        &self,
        token: &LoginToken,
        mailbox: &Arc<Mailbox>,
    ) -> Result<Arrival, Refusal> {
        let id = token.player().ok_or(Refusal::LoginExpired)?;
        let gate = self.players.gate(id).await.map_err(|_| Refusal::LoginExpired)?;
        let arrival = match self.players.check_token(&gate, token)? {
            Returning::Guest => self.players.hand_over(&gate, mailbox)?,
            Returning::Account(checked) => {
                self.players.put_online(&gate, &checked, mailbox).await?
            }
        };
        self.announce_arrival(&arrival.visit);
        Ok(arrival)
    }

    /// Ends a visit whose connection has ended. After a mere drop, a browser may come back.
    pub(crate) async fn disconnect(&self, visit: &Visit) {
        let is_for_good = visit.mailbox.close_reason().is_some_and(CloseReason::ends_the_login);
        self.end_visit(visit, is_for_good).await;
    }

    /// Ends the visit of a guest who has just logged in to an account.
    pub(crate) async fn leave(&self, guest: &Visit) {
        self.end_visit(guest, true).await;
    }

    async fn end_visit(&self, visit: &Visit, is_for_good: bool) {
        let Ok(gate) = self.players.gate(visit.id).await else { return };
        if !self.players.is_current(visit) {
            // Another session has taken the player over.
            return;
        }
        self.take_offline(&gate);
        if is_for_good {
            self.players.forget_browser(&gate).await;
        }
        let may_come_back = self.players.await_browser(&gate);
        if visit.is_guest && !may_come_back {
            self.contests.forget_guest(visit).await;
            self.players.remove_guest(&gate);
        }
    }

    fn announce_arrival(&self, visit: &Visit) {
        self.room.enter(visit);
        self.contests.set_online(visit.id, Some(&visit.mailbox));
    }

    /// Returns the mailbox of the session that was live, if one was.
    pub(super) fn take_offline(&self, gate: &Gate<'_>) -> Option<Arc<Mailbox>> {
        let (name, mailbox) = self.players.take_offline(gate)?;
        self.room.leave(&name);
        self.contests.set_online(gate.id, None);
        Some(mailbox)
    }
}

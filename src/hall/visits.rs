//! Coming in and going out.

use std::sync::Arc;

use tokio::time::Instant;

use super::players::Player;
use super::{Credentials, Gate, Hall, Mailbox};
use crate::model::{CloseReason, Name, PlayerId, Record, Refusal};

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
    pub lost_while_away: bool,
}

impl Hall {
    pub(crate) fn enter_as_guest(&self, mailbox: &Arc<Mailbox>) -> Visit {
        let (id, name) = (self.next_player_id(), self.room.next_guest_name());
        let record = Record::new(self.config.accounts.starting_bank);
        let mut player = Player::new(name.clone(), None, record);
        player.mailbox = Some(mailbox.clone());
        self.players.insert(id, player);
        let visit = Visit { id, name, is_guest: true, mailbox: mailbox.clone() };
        self.room.enter(&visit);
        visit
    }

    /// Lets in someone whose password matched `checked`, taking over from any earlier session.
    pub(crate) async fn enter(
        &self,
        checked: &Credentials,
        mailbox: &Arc<Mailbox>,
    ) -> Result<Arrival, Refusal> {
        let id = checked.id;
        let gate = self.gate(id).await?;
        let account = self.account(id)?;
        if account.password_hash != checked.password_hash {
            return Err(Refusal::WrongPassword);
        } else if account.banned {
            return Err(Refusal::Banned);
        }
        self.expire_game(&gate, id).await;
        self.away.lock().remove(&id);
        mailbox.set_quiet(account.quiet);
        let arrival = self.players.update(id, |player| {
            if let Some(earlier) = player.mailbox.replace(mailbox.clone()) {
                earlier.close(CloseReason::TakenOver);
            }
            Arrival {
                visit: Visit {
                    id,
                    name: player.name.clone(),
                    is_guest: false,
                    mailbox: mailbox.clone(),
                },
                color: account.color,
                lost_while_away: std::mem::take(&mut player.lost_while_away),
            }
        })?;
        self.room.enter(&arrival.visit);
        self.lobby.lock().set_online(id, Some(mailbox));
        Ok(arrival)
    }

    /// Ends a visit, unless another session has taken the player over.
    pub(crate) async fn leave(&self, visit: &Visit) {
        let Ok(gate) = self.gate(visit.id).await else { return };
        let is_ours = |mailbox: &Arc<Mailbox>| Arc::ptr_eq(mailbox, &visit.mailbox);
        if self.players.read(visit.id, |player| player.mailbox.as_ref().is_some_and(is_ours))
            == Ok(true)
        {
            self.take_offline(&gate, visit.id);
            if visit.is_guest {
                self.players.remove(visit.id);
            }
        }
    }

    /// Returns the mailbox of the session that was live, if one was.
    pub(super) fn take_offline(&self, _: &Gate<'_>, id: PlayerId) -> Option<Arc<Mailbox>> {
        let taken = self.players.update(id, |player| {
            let keeps_a_game = player.account.is_some() && player.casual.is_some();
            Some((player.mailbox.take()?, player.name.clone(), keeps_a_game))
        });
        let (mailbox, name, keeps_a_game) = taken.ok()??;
        if keeps_a_game {
            self.away.lock().insert(id, Instant::now());
        }
        self.room.leave(&name);
        self.lobby.lock().set_online(id, None);
        Some(mailbox)
    }
}

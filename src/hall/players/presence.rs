//! Which session, if any, holds a player, and how much that player may say.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::map::Player;
use super::{Credentials, Gate, Players};
use crate::hall::visits::Arrival;
use crate::hall::{Mailbox, Visit, now};
use crate::model::{CloseReason, Name, Record, Refusal};

impl Players {
    pub(in crate::hall) fn add_guest(&self, mailbox: &Arc<Mailbox>) -> Visit {
        let id = self.next_id();
        let name = Name::guest(self.guests_so_far.fetch_add(1, Ordering::Relaxed) + 1);
        let record = Record::new(self.config.accounts.starting_bank);
        let mut player = Player::new(name.clone(), None, record);
        player.mailbox = Some(mailbox.clone());
        self.map.insert(id, player);
        Visit { id, name, is_guest: true, mailbox: mailbox.clone() }
    }

    pub(in crate::hall) fn remove_guest(&self, gate: &Gate<'_>) {
        self.map.remove(gate.id);
    }

    /// Gives an account to a new session, and closes any earlier one.
    pub(in crate::hall) async fn put_online(
        &self,
        gate: &Gate<'_>,
        checked: &Credentials,
        mailbox: &Arc<Mailbox>,
    ) -> Result<Arrival, Refusal> {
        let account = self.account(gate.id)?;
        // The password may have been reset while it was being checked.
        if account.password_hash != checked.password_hash {
            return Err(Refusal::WrongPassword);
        }
        if account.banned {
            return Err(Refusal::Banned);
        }
        if !account.has_logged_in {
            // A failing disk must not keep anyone out, and the next login will try again.
            let _ = self.edit_account(gate, |account| account.has_logged_in = true).await;
        }
        self.expire_game(gate).await;
        self.away.lock().remove(&gate.id);
        mailbox.set_quiet(account.quiet);
        Ok(Arrival { color: account.color, ..self.hand_over(gate, mailbox)? })
    }

    /// Gives a player or a guest to a new session, with no questions asked.
    pub(in crate::hall) fn hand_over(
        &self,
        gate: &Gate<'_>,
        mailbox: &Arc<Mailbox>,
    ) -> Result<Arrival, Refusal> {
        self.map.update(gate.id, |player| {
            if let Some(earlier) = player.mailbox.replace(mailbox.clone()) {
                earlier.close(CloseReason::TakenOver);
            }
            let visit = Visit {
                id: gate.id,
                name: player.name.clone(),
                is_guest: player.account.is_none(),
                mailbox: mailbox.clone(),
            };
            let lost_while_away = std::mem::take(&mut player.lost_while_away);
            Arrival { visit, color: false, lost_while_away }
        })
    }

    /// The live session's, if the player is online.
    pub(in crate::hall) fn mailbox(&self, gate: &Gate<'_>) -> Option<Arc<Mailbox>> {
        self.map.read(gate.id, |player| player.mailbox.clone()).ok().flatten()
    }

    /// Whether no other session has taken the player over.
    pub(in crate::hall) fn is_current(&self, visit: &Visit) -> bool {
        let mailbox = self.map.read(visit.id, |player| player.mailbox.clone());
        matches!(mailbox, Ok(Some(mailbox)) if Arc::ptr_eq(&mailbox, &visit.mailbox))
    }

    /// Returns the player's name and their session's mailbox, if they were online.
    pub(in crate::hall) fn take_offline(&self, gate: &Gate<'_>) -> Option<(Name, Arc<Mailbox>)> {
        let mut keeps_a_game = false;
        let taken = self.map.update(gate.id, |player| {
            let mailbox = player.mailbox.take()?;
            keeps_a_game = player.account.is_some() && player.casual.is_some();
            Some((player.name.clone(), mailbox))
        });
        if keeps_a_game {
            self.away.lock().insert(gate.id, now());
        }
        taken.ok().flatten()
    }

    pub(in crate::hall) fn check_not_muted(&self, visit: &Visit) -> Result<(), Refusal> {
        if self.account(visit.id)?.muted { Err(Refusal::Muted) } else { Ok(()) }
    }

    /// Counts one message or challenge against the player's limit.
    pub(in crate::hall) fn count_message(&self, visit: &Visit) -> Result<(), Refusal> {
        let limit = self.config.limits.messages_per_ten_seconds;
        let admitted = self.map.update(visit.id, |player| {
            player.recent_chat.admit(limit, Duration::from_secs(10), now())
        })?;
        admitted.map_err(|wait| Refusal::ChatTooFast { wait })
    }

    /// Gives back the count for a message that was not sent after all.
    pub(in crate::hall) fn refund_message(&self, visit: &Visit) {
        let _ = self.map.update(visit.id, |player| player.recent_chat.refund());
    }
}

//! Putting a player out of the hall, for a moment or for good.

use super::players::Gate;
use super::{Hall, NewPassword};
use crate::model::{CloseReason, Name, PasswordHash, Refusal};
use crate::store::{Account, Change};
use crate::tournament::Entry;

impl Hall {
    /// The player's game waits for them, as after any drop.
    pub(crate) fn kick(&self, name: &Name) -> Result<(), Refusal> {
        self.find_online(name)?.mailbox.close(CloseReason::Kicked);
        Ok(())
    }

    /// Whoever is logged in may be the reason for the reset, so they are thrown out.
    pub(crate) async fn reset_password(
        &self,
        name: &Name,
        hash: PasswordHash,
    ) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        let reset = |account: &mut Account| *account = account.clone().with_new_password(hash);
        self.players.edit_account(&gate, reset).await?;
        self.throw_out(&gate, CloseReason::PasswordReset);
        Ok(())
    }

    pub(crate) async fn reset_passwords(&self, passwords: &[NewPassword]) -> Result<(), Refusal> {
        self.players.set_passwords(passwords).await?;
        for password in passwords {
            if let Ok(gate) = self.players.gate(password.player).await {
                self.throw_out(&gate, CloseReason::PasswordReset);
            }
        }
        Ok(())
    }

    pub(crate) async fn ban(&self, name: &Name) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        let mut account = self.players.account(gate.id)?;
        account.banned = true;
        let change = Change::Account { id: gate.id, account: account.clone() };
        self.commit_with_entry(Entry::Removed { player: gate.id }, change).await?;
        self.contests.unseat(gate.id).await;
        self.players.apply_account(&gate, account)?;
        self.throw_out(&gate, CloseReason::Banned);
        self.players.forget_browser(&gate).await;
        Ok(())
    }

    pub(crate) async fn delete(&self, name: &Name) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        let _class_list = self.players.hold_class_list().await;
        let change = Change::Delete { id: gate.id };
        self.commit_with_entry(Entry::Removed { player: gate.id }, change).await?;
        self.forget(&gate).await;
        Ok(())
    }

    /// Stores `change` in one commit with `entry` in every unfinished tournament that takes it, so
    /// that a failure really does change nothing.
    pub(super) async fn commit_with_entry(
        &self,
        entry: Entry,
        change: Change,
    ) -> Result<(), Refusal> {
        let pending = self.contests.prepare(entry).await;
        let mut changes = pending.changes();
        changes.push(change);
        self.writer.write(Change::Together(changes)).await?;
        pending.apply();
        Ok(())
    }

    /// Takes an account whose deletion has been committed out of memory.
    pub(super) async fn forget(&self, gate: &Gate<'_>) {
        self.contests.unseat(gate.id).await;
        self.throw_out(gate, CloseReason::Deleted);
        self.players.forget(gate.id);
        self.contests.forget_extensions(gate.id).await;
    }

    fn throw_out(&self, gate: &Gate<'_>, reason: CloseReason) {
        if let Some(mailbox) = self.take_offline(gate) {
            mailbox.close(reason);
        }
    }
}

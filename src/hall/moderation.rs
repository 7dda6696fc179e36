//! Putting a player out of the hall, for a moment or for good.

use super::players::Gate;
use super::{Hall, NewPassword};
use crate::coursework::Official;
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

    pub(crate) async fn ban(&self, official: Official, name: &Name) -> Result<(), Refusal> {
        let player = self.players.find(name)?;
        let mut draft =
            self.draft(official, self.contests.unfinished_and_marked(), Some(player)).await?;
        let mut account = self.players.account(player)?;
        account.banned = true;
        let removal = self.contests.prepare(Entry::Removed { player }).await;
        removal.tournaments().for_each(|id| draft.amendment.remove(id, player));
        let mut changes = removal.changes();
        changes.push(Change::Account { id: player, account: account.clone() });
        self.commit(&draft, changes).await?;

        removal.apply();
        let gate = draft.gate.as_ref().ok_or(Refusal::UnknownPlayer)?;
        self.contests.unseat(player).await;
        self.players.apply_account(gate, account)?;
        self.throw_out(gate, CloseReason::Banned);
        self.players.forget_browser(gate).await;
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
        self.coursework.forget(gate.id);
    }

    fn throw_out(&self, gate: &Gate<'_>, reason: CloseReason) {
        if let Some(mailbox) = self.take_offline(gate) {
            mailbox.close(reason);
        }
    }
}

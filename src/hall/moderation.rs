//! Putting a player out of the hall, for a moment or for good.

use super::Hall;
use super::players::Gate;
use crate::model::{CloseReason, Name, PasswordHash, Refusal};
use crate::store::Change;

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
        self.players.edit_account(&gate, |account| account.password_hash = hash).await?;
        self.throw_out(&gate, CloseReason::PasswordReset);
        Ok(())
    }

    pub(crate) async fn ban(&self, name: &Name) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        let mut account = self.players.account(gate.id)?;
        account.banned = true;
        self.commit_with_removal(&gate, Change::Account { id: gate.id, account: account.clone() })
            .await?;
        self.players.apply_ban(&gate, account)?;
        self.throw_out(&gate, CloseReason::Banned);
        self.players.forget_browser(&gate).await;
        Ok(())
    }

    pub(crate) async fn delete(&self, name: &Name) -> Result<(), Refusal> {
        let gate = self.players.gate_of(name).await?;
        self.commit_with_removal(&gate, Change::Delete { id: gate.id }).await?;
        self.throw_out(&gate, CloseReason::Deleted);
        self.players.forget(gate.id);
        Ok(())
    }

    /// Stores `change` in one commit with the player's removal from every unfinished tournament, so
    /// that a failure really does change nothing.
    async fn commit_with_removal(&self, gate: &Gate<'_>, change: Change) -> Result<(), Refusal> {
        let removal = self.contests.prepare_removal(gate.id).await;
        let mut changes = removal.changes();
        changes.push(change);
        self.writer.write(Change::Together(changes)).await?;
        self.contests.apply_removal(removal).await;
        Ok(())
    }

    fn throw_out(&self, gate: &Gate<'_>, reason: CloseReason) {
        if let Some(mailbox) = self.take_offline(gate) {
            mailbox.close(reason);
        }
    }
}

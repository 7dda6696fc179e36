//! What an admin can do to players and to the whole hall.

use std::sync::atomic::Ordering;

use super::{Boards, Gate, Hall};
use crate::model::{
    CloseReason, Name, Notice, PasswordHash, PlainText, PlayerId, Record, Refusal, SeasonId,
    Timestamp, Title,
};
use crate::store::{Change, Season};

impl Hall {
    pub(crate) fn announce(&self, text: PlainText) {
        self.room.broadcast(Notice::Announcement(text), None);
    }

    pub(crate) async fn switch_chat(&self, is_on: bool) -> Result<(), Refusal> {
        let _gate = self.admin_gate.lock().await;
        self.writer.write(Change::Chat { is_on }).await?;
        self.room.chat_is_on.store(is_on, Ordering::Relaxed);
        Ok(())
    }

    /// The player's game waits for them, as after any drop.
    pub(crate) fn kick(&self, name: &Name) -> Result<(), Refusal> {
        self.find_online(name)?.mailbox.close(CloseReason::Kicked);
        Ok(())
    }

    pub(crate) async fn set_muted(&self, name: &Name, muted: bool) -> Result<(), Refusal> {
        let id = self.find(name)?;
        self.edit_account(&self.gate(id).await?, id, |account| account.muted = muted).await
    }

    pub(crate) async fn ban(&self, name: &Name) -> Result<(), Refusal> {
        let id = self.find(name)?;
        let gate = self.gate(id).await?;
        self.remove_from_contests(id).await?;
        self.edit_account(&gate, id, |account| account.banned = true).await?;
        self.players.update(id, |player| player.casual = None)?;
        self.throw_out(&gate, id, CloseReason::Banned);
        Ok(())
    }

    pub(crate) async fn unban(&self, name: &Name) -> Result<(), Refusal> {
        let id = self.find(name)?;
        self.edit_account(&self.gate(id).await?, id, |account| account.banned = false).await
    }

    /// Whoever is logged in may be the reason for the reset, so they are thrown out.
    pub(crate) async fn reset_password(
        &self,
        name: &Name,
        hash: PasswordHash,
    ) -> Result<(), Refusal> {
        let id = self.find(name)?;
        let gate = self.gate(id).await?;
        self.edit_account(&gate, id, |account| account.password_hash = hash).await?;
        self.throw_out(&gate, id, CloseReason::PasswordReset);
        Ok(())
    }

    pub(crate) async fn delete(&self, name: &Name) -> Result<(), Refusal> {
        let id = self.find(name)?;
        let gate = self.gate(id).await?;
        self.remove_from_contests(id).await?;
        self.writer.write(Change::Delete { id }).await?;
        self.throw_out(&gate, id, CloseReason::Deleted);
        self.forget(id);
        Ok(())
    }

    pub(crate) fn check_season_is_new(&self, name: &Title) -> Result<(), Refusal> {
        let is_taken = self.seasons.read().iter().any(|season| season.name == *name);
        if is_taken { Err(Refusal::TitleTaken) } else { Ok(()) }
    }

    /// Fresh boards and banks for everyone. Open casual games are void.
    pub(crate) async fn start_season(&self, name: Title) -> Result<(), Refusal> {
        let _everyone = self.season_gate.write().await;
        self.check_season_is_new(&name)?;
        let (id, bank) = (SeasonId(self.season().id.0 + 1), self.config.accounts.starting_bank);
        let change = Change::Season { id, name: name.clone(), bank, at: Timestamp::now() };
        self.writer.write(change).await?;

        self.seasons.write().push(Season { id, name: name.clone() });
        let mut boards = self.boards.write();
        *boards = Boards::new(Vec::new());
        self.players.update_all(|player| {
            player.record = Record::new(bank);
            player.lost_while_away = false;
            let game_voided = player.casual.take().is_some();
            if let Some(mailbox) = &player.mailbox {
                mailbox.send(Notice::NewSeason { name: name.clone(), game_voided });
            }
        });
        Ok(())
    }

    fn throw_out(&self, gate: &Gate<'_>, id: PlayerId, reason: CloseReason) {
        if let Some(mailbox) = self.take_offline(gate, id) {
            mailbox.close(reason);
        }
    }
}

//! Accounts: making, changing and forgetting them, with the directory and the boards kept in step.

use std::sync::atomic::Ordering;

use super::players::Player;
use super::{Gate, Hall, Visit};
use crate::model::{Name, PasswordHash, PlainText, PlayerId, Record, Refusal, Timestamp};
use crate::store::{Account, Change};

pub(crate) struct Credentials {
    pub id: PlayerId,
    pub password_hash: PasswordHash,
}

impl Hall {
    pub(crate) fn check_name_is_free(&self, name: &Name) -> Result<(), Refusal> {
        self.directory.lock().check_free(name)
    }

    pub(crate) async fn credentials(&self, name: &Name) -> Option<Credentials> {
        let id = self.find(name).ok()?;
        // The account may be on its way to the disk, or from it.
        let _gate = self.gate(id).await.ok()?;
        Some(Credentials { id, password_hash: self.account(id).ok()?.password_hash })
    }

    pub(crate) async fn sign_up(
        &self,
        name: &Name,
        password_hash: PasswordHash,
        signup_answer: PlainText,
        color: bool,
    ) -> Result<Credentials, Refusal> {
        let (id, bank) = (self.next_player_id(), self.config.accounts.starting_bank);
        let credentials = Credentials { id, password_hash: password_hash.clone() };
        let account = Account {
            password_hash,
            signup_answer,
            color,
            quiet: false,
            muted: false,
            banned: false,
        };
        let player = Player::new(name.clone(), Some(account.clone()), Record::new(bank));

        // The name is claimed before the write, with the gate shut, so a racing login waits.
        let _season = self.season_gate.read().await;
        let _gate = player.gate.clone().lock_owned().await;
        {
            let mut directory = self.directory.lock();
            directory.check_free(name)?;
            directory.insert(name, id);
            self.players.insert(id, player);
        }
        let (season, at) = (self.season().id, Timestamp::now());
        let change = Change::SignUp { id, name: name.clone(), account, season, bank, at };
        self.writer.write(change).await.inspect_err(|_| self.forget(id))?;
        Ok(credentials)
    }

    /// Changes a setting or the password of the visitor's own account.
    pub(crate) async fn edit_own_account(
        &self,
        visit: &Visit,
        edit: impl FnOnce(&mut Account),
    ) -> Result<(), Refusal> {
        let gate = self.gate_for(visit).await?;
        self.edit_account(&gate, visit.id, edit).await
    }

    pub(super) async fn edit_account(
        &self,
        _: &Gate<'_>,
        id: PlayerId,
        edit: impl FnOnce(&mut Account),
    ) -> Result<(), Refusal> {
        let mut account = self.account(id)?;
        edit(&mut account);
        self.writer.write(Change::Account { id, account: account.clone() }).await?;
        self.update_ranked(id, |player| player.account = Some(account))
    }

    /// Changes a player and moves them on the boards to match.
    pub(super) fn update_ranked(
        &self,
        id: PlayerId,
        edit: impl FnOnce(&mut Player),
    ) -> Result<(), Refusal> {
        // Taken first, so that whoever reads the boards finds the map in step with them.
        let mut boards = self.boards.write();
        self.players.update(id, |player| {
            let old = player.ranked_record().copied();
            edit(player);
            boards.update(&player.name, old.as_ref(), player.ranked_record());
        })
    }

    /// Takes an account out of memory, which frees its name.
    pub(super) fn forget(&self, id: PlayerId) {
        let mut directory = self.directory.lock();
        let mut boards = self.boards.write();
        if let Some(player) = self.players.remove(id) {
            directory.remove(&player.name);
            boards.update(&player.name, player.ranked_record(), None);
        }
    }

    pub(super) fn account(&self, id: PlayerId) -> Result<Account, Refusal> {
        self.players.read(id, |player| player.account.clone())?.ok_or(Refusal::AccountNeeded)
    }

    pub(super) fn next_player_id(&self) -> PlayerId {
        PlayerId(self.last_player_id.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

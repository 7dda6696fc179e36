//! Accounts: making, changing and forgetting them, with the directory and the boards kept in step.

use super::map::Player;
use super::{Gate, Players};
use crate::config::Signups;
use crate::hall::Visit;
use crate::model::{Name, PasswordHash, PlayerId, Record, Refusal};
use crate::store::{Account, Change};
use crate::tournament::Applicant;

/// What a password is checked against.
pub(crate) struct Credentials {
    pub id: PlayerId,
    pub password_hash: PasswordHash,
}

impl Players {
    pub(crate) fn account_count(&self) -> usize {
        self.directory.lock().len()
    }

    /// Whether players may make accounts of their own.
    pub(crate) fn may_sign_up(&self) -> bool {
        match self.config.accounts.signups {
            Signups::Open => true,
            Signups::Closed => false,
            Signups::UntilThereIsAClassList => self.class_list().is_empty(),
        }
    }

    pub(crate) fn check_name_is_free(&self, name: &Name) -> Result<(), Refusal> {
        self.directory.lock().check_free(name)
    }

    /// The name that is meant by what was typed. A student did not choose the `Zoë.B` on their slip
    /// and may have no key for it, so `Zoe.B` means them, unless it is another account's name.
    pub(crate) fn name_meant(&self, typed: &str) -> Name {
        let typed = Name::unchecked(typed);
        if self.find(&typed).is_ok() {
            return typed;
        }
        let mut accented = self.directory.lock().with_accents(&typed);
        accented.retain(|&id| self.class_list().of_account(id).is_some());
        match accented[..] {
            [only] => self.name_of(only).unwrap_or(typed),
            _ => typed,
        }
    }

    /// The visitor as a tournament or duel would take them.
    pub(in crate::hall) fn applicant(&self, visit: &Visit) -> Result<Applicant, Refusal> {
        let mut applicant = self.map.read(visit.id, |player| Applicant {
            extra_time: player.account.as_ref().map(|one| one.extra_time).unwrap_or_default(),
            ..Applicant::new(visit.id, player.name.clone())
        })?;
        applicant.role = self.role(visit.id);
        if let Some(stored) = self.class_list().of_account(visit.id) {
            applicant.sections = stored.student.sections().clone();
        }
        Ok(applicant)
    }

    pub(crate) async fn credentials(&self, name: &Name) -> Option<Credentials> {
        // The gate makes this wait for a sign-up or a delete that is still being committed.
        let gate = self.gate_of(name).await.ok()?;
        Some(Credentials { id: gate.id, password_hash: self.account(gate.id).ok()?.password_hash })
    }

    pub(crate) async fn sign_up(
        &self,
        name: &Name,
        account: Account,
    ) -> Result<Credentials, Refusal> {
        let id = self.next_id();
        let bank = self.config.accounts.starting_bank;
        let credentials = Credentials { id, password_hash: account.password_hash.clone() };
        let player = Player::new(name.clone(), Some(account.clone()), Record::new(bank));

        // The name is claimed before the write, with the gate shut, so a racing login waits.
        let _season = self.hold_season().await;
        let _gate = player.gate.clone().lock_owned().await;
        {
            let mut directory = self.directory.lock();
            directory.check_free(name)?;
            directory.insert(name, id);
            self.map.insert(id, player);
        }
        let season = self.season().id;
        let change = Change::SignUp { id, name: name.clone(), account, season, bank };
        if let Err(refusal) = self.writer.write(change).await {
            self.forget(id);
            return Err(refusal);
        }
        Ok(credentials)
    }

    /// Changes a setting or the password of the visitor's own account.
    pub(crate) async fn edit_own_account(
        &self,
        visit: &Visit,
        edit: impl FnOnce(&mut Account),
    ) -> Result<(), Refusal> {
        self.edit_account(&self.gate_for(visit).await?, edit).await
    }

    /// Changes an account for an admin.
    pub(crate) async fn edit_account_of(
        &self,
        name: &Name,
        edit: impl FnOnce(&mut Account),
    ) -> Result<(), Refusal> {
        self.edit_account(&self.gate_of(name).await?, edit).await
    }

    pub(in crate::hall) async fn edit_account(
        &self,
        gate: &Gate<'_>,
        edit: impl FnOnce(&mut Account),
    ) -> Result<(), Refusal> {
        let mut account = self.account(gate.id)?;
        edit(&mut account);
        self.writer.write(Change::Account { id: gate.id, account: account.clone() }).await?;
        self.apply_account(gate, account)
    }

    /// Puts an account that has been committed into memory. A ban voids the player's casual game.
    pub(in crate::hall) fn apply_account(
        &self,
        gate: &Gate<'_>,
        account: Account,
    ) -> Result<(), Refusal> {
        self.update_ranked(gate, |player| {
            if account.banned {
                player.casual = None;
            }
            player.account = Some(account);
        })?;
        Ok(())
    }

    /// Returns the old name.
    pub(in crate::hall) async fn rename(
        &self,
        gate: &Gate<'_>,
        new: &Name,
    ) -> Result<Name, Refusal> {
        let old = self.name_of(gate.id)?;
        let differs_only_in_case = old == *new;
        // The new name is claimed before the write, so that no sign-up can take it meanwhile.
        {
            let mut directory = self.directory.lock();
            directory.check_free_but_for(new, Some(&old))?;
            if !differs_only_in_case {
                directory.insert(new, gate.id);
            }
        }
        let saved = self.writer.write(Change::Rename { id: gate.id, name: new.clone() }).await;

        let mut directory = self.directory.lock();
        if let Err(refusal) = saved {
            if !differs_only_in_case {
                directory.remove(new);
            }
            return Err(refusal);
        }
        directory.remove(&old);
        directory.insert(new, gate.id);
        let mut boards = self.boards.write();
        self.map.update(gate.id, |player| {
            boards.update(&old, player.ranked_record(), None);
            boards.update(new, None, player.ranked_record());
            player.name = new.clone();
        })?;
        // A new name is no new leader.
        boards.take_new_leader();
        Ok(old)
    }

    /// Keeps the class list as it is while an account, and so perhaps an entry, is deleted.
    pub(in crate::hall) async fn hold_class_list(&self) -> tokio::sync::MutexGuard<'_, ()> {
        self.class_list_gate.lock().await
    }

    /// Takes an account out of memory and off the class list, which frees its name.
    pub(in crate::hall) fn forget(&self, id: PlayerId) {
        self.browser_logins.remove(id);
        let mut class_list = self.class_list.write();
        if let Some(key) = class_list.of_account(id).map(|stored| stored.key) {
            class_list.remove(key);
        }
        let mut directory = self.directory.lock();
        let mut boards = self.boards.write();
        if let Some(player) = self.map.remove(id) {
            directory.remove(&player.name);
            boards.update(&player.name, player.ranked_record(), None);
        }
    }

    pub(crate) fn wants_short_menu(&self, visit: &Visit) -> bool {
        self.account(visit.id).is_ok_and(|account| account.short_menu)
    }

    pub(in crate::hall) fn account(&self, id: PlayerId) -> Result<Account, Refusal> {
        self.map.read(id, |player| player.account.clone())?.ok_or(Refusal::AccountNeeded)
    }
}

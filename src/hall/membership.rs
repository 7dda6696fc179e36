//! Making an account, coming in and going out.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Instant;

use super::players::Player;
use super::{Gate, Hall, Mailbox};
use crate::model::{
    CloseReason, Name, PasswordHash, PlainText, PlayerId, Record, Refusal, Timestamp,
};
use crate::store::{Account, Change};

/// One session's hold on a player. It lasts until its mailbox is closed.
#[derive(Clone)]
pub struct Visit {
    pub id: PlayerId,
    pub name: Name,
    pub is_guest: bool,
    pub mailbox: Arc<Mailbox>,
}

pub struct Credentials {
    pub id: PlayerId,
    pub password_hash: PasswordHash,
}

pub struct Arrival {
    pub visit: Visit,
    pub color: bool,
    pub lost_while_away: bool,
}

impl Hall {
    pub fn check_name_is_free(&self, name: &Name) -> Result<(), Refusal> {
        self.directory.lock().check_free(name)
    }

    pub async fn credentials(&self, name: &Name) -> Option<Credentials> {
        let id = self.directory.lock().find(name)?;
        // The account may be on its way to the disk, or from it.
        let _gate = self.gate(id).await.ok()?;
        Some(Credentials { id, password_hash: self.account(id).ok()?.password_hash })
    }

    pub async fn sign_up(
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

    pub fn enter_as_guest(&self, mailbox: &Arc<Mailbox>) -> Visit {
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
    pub async fn enter(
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
    pub async fn leave(&self, visit: &Visit) {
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

    /// Changes a setting or the password of the visitor's own account.
    pub async fn edit_own_account(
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

    fn next_player_id(&self) -> PlayerId {
        PlayerId(self.last_player_id.fetch_add(1, Ordering::Relaxed) + 1)
    }
}

//! Changes to the class list: an import, a link, an erasure, and new passwords for its slips.

use super::map::Player;
use super::{Gate, Players};
use crate::hall::calendar_now;
use crate::model::{Name, PasswordHash, PlayerId, Record, Refusal, Student, StudentId, StudentKey};
use crate::store::{Account, Change, StoredStudent};

/// An import, worked out and hashed from a copy of the class list that may be a moment old.
#[derive(Debug)]
pub(crate) struct Import {
    pub layout: String,
    /// The keys of the whole list that it was worked out from.
    pub listed_before: Vec<StudentKey>,
    pub students: Vec<Enrolment>,
}

#[derive(Debug)]
pub(crate) struct Enrolment {
    /// `None` for a newcomer.
    pub key: Option<StudentKey>,
    pub student: Student,
    pub account: EnrolledAccount,
    pub has_withdrawn: bool,
}

#[derive(Debug)]
pub(crate) enum EnrolledAccount {
    /// Whichever they have, if any.
    Unchanged,
    New(Name, PasswordHash),
    Adopted(PlayerId),
}

#[derive(Debug)]
pub(crate) struct NewPassword {
    pub player: PlayerId,
    pub hash: PasswordHash,
    /// The student was picked for never having logged in, so one who has since must be left alone.
    pub only_if_unused: bool,
}

impl Players {
    /// Lands whole, or not at all if the list or the names have changed since it was worked out.
    pub(crate) async fn import(&self, import: Import) -> Result<(), Refusal> {
        let _everyone = self.hold_everyone().await;
        self.check_import(&import)?;
        let bank = self.config.accounts.starting_bank;
        let season = self.season_id();
        let at = calendar_now();
        let mut last_key = import.listed_before.last().map_or(0, |key| key.0);
        let mut changes = vec![Change::ClassListLayout(import.layout)];
        let mut newcomers = Vec::new();
        let mut students = Vec::new();
        for Enrolment { key, student, account, has_withdrawn } in import.students {
            let known = key.and_then(|key| self.class_list().get(key).cloned());
            let account = match account {
                EnrolledAccount::Unchanged => known.as_ref().and_then(|known| known.account),
                EnrolledAccount::Adopted(id) => Some(id),
                EnrolledAccount::New(name, hash) => {
                    let id = self.next_id();
                    let account = Account { has_logged_in: false, ..Account::new(hash, at) };
                    let player =
                        Player::new(name.clone(), Some(account.clone()), Record::new(bank));
                    newcomers.push((id, player));
                    changes.push(Change::SignUp { id, name, account, season, bank });
                    Some(id)
                }
            };
            let key = key.unwrap_or_else(|| {
                last_key += 1;
                StudentKey(last_key)
            });
            let mut history = known.map(|known| known.history).unwrap_or_default();
            history.note(at, (!has_withdrawn).then(|| student.sections()));
            let stored = StoredStudent { key, account, student, history };
            changes.push(Change::Student(stored.clone()));
            students.push(stored);
        }
        self.writer.write(Change::Together(changes)).await?;

        for (id, player) in newcomers {
            let mut directory = self.directory.lock();
            directory.insert(&player.name, id);
            self.map.insert(id, player);
        }
        let mut class_list = self.class_list.write();
        for stored in students {
            class_list.put(stored);
        }
        Ok(())
    }

    /// Makes the account that student's. Returns their entry as it was until now.
    pub(in crate::hall) async fn link(
        &self,
        gate: &Gate<'_>,
        id: &StudentId,
    ) -> Result<StoredStudent, Refusal> {
        let _class_list = self.class_list_gate.lock().await;
        let before = self.class_list().with_id(id).cloned().ok_or(Refusal::UnknownStudent)?;
        let linked = StoredStudent { account: Some(gate.id), ..before.clone() };
        self.writer.write(Change::Student(linked.clone())).await?;
        self.class_list.write().put(linked);
        Ok(before)
    }

    /// Takes a student who has no account off the list.
    pub(in crate::hall) async fn erase_student(&self, id: &StudentId) -> Result<(), Refusal> {
        let _season = self.hold_season().await;
        let _class_list = self.class_list_gate.lock().await;
        let key = self.class_list().without_account(id).ok_or(Refusal::UnknownPlayer)?;
        self.writer.write(Change::EraseStudent(key)).await?;
        self.class_list.write().remove(key);
        Ok(())
    }

    fn check_import(&self, import: &Import) -> Result<(), Refusal> {
        let is_same_list =
            self.class_list().students().map(|one| &one.key).eq(&import.listed_before);
        let is_possible = |enrolment: &Enrolment| match &enrolment.account {
            EnrolledAccount::Unchanged => true,
            EnrolledAccount::New(name, _) => self.check_name_is_free(name).is_ok(),
            EnrolledAccount::Adopted(id) => {
                self.account(*id).is_ok() && self.student(*id).is_none()
            }
        };
        if is_same_list && import.students.iter().all(is_possible) {
            Ok(())
        } else {
            Err(Refusal::ClassListChanged)
        }
    }

    /// All in one commit. The caller throws out whoever is logged in with an old one.
    pub(in crate::hall) async fn set_passwords(
        &self,
        passwords: &[NewPassword],
    ) -> Result<(), Refusal> {
        let _everyone = self.hold_everyone().await;
        let mut accounts = Vec::new();
        for NewPassword { player, hash, only_if_unused } in passwords {
            let account = self.account(*player).map_err(|_| Refusal::ClassListChanged)?;
            if *only_if_unused && account.has_logged_in {
                return Err(Refusal::ClassListChanged);
            }
            accounts.push((*player, account.with_new_password(hash.clone())));
        }
        let changes = accounts.iter().cloned().map(|(id, account)| Change::Account { id, account });
        self.writer.write(Change::Together(changes.collect())).await?;
        for (id, account) in accounts {
            self.map.update(id, |player| player.account = Some(account))?;
        }
        Ok(())
    }
}

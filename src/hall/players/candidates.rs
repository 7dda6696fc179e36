//! Who gets a mark, and who is staff.

use super::Players;
use crate::marking::Candidate;
use crate::model::{Name, PlayerId, Section};

impl Players {
    pub(crate) fn is_staff(&self, id: PlayerId) -> bool {
        self.map.read(id, |player| player.account.as_ref().is_some_and(|one| one.is_staff))
            == Ok(true)
    }

    pub(crate) fn staff(&self) -> Vec<Name> {
        let mut names = Vec::new();
        self.map.read_all(|_, player| {
            if player.account.as_ref().is_some_and(|account| account.is_staff) {
                names.push(player.name.clone());
            }
        });
        names.sort();
        names
    }

    pub(in crate::hall) fn candidate(&self, id: PlayerId) -> Candidate {
        Candidate {
            student: self.class_list().of_account(id).map(|stored| stored.key),
            account: Some(id),
        }
    }

    /// For admins: the account's name or, with none, the student's own.
    pub(in crate::hall) fn label(&self, who: Candidate) -> String {
        let real_name =
            || Some(self.class_list().get(who.student?)?.student.full_name().to_owned());
        who.account
            .and_then(|id| self.name_of(id).ok())
            .map(|name| name.to_string())
            .or_else(real_name)
            .unwrap_or_default()
    }

    /// Whether the account has a row in the gradebook.
    pub(in crate::hall) fn is_marked(&self, id: PlayerId) -> bool {
        let class_list = self.class_list();
        let is_listed =
            class_list.of_account(id).is_some() || class_list.students().next().is_none();
        is_listed && !self.is_staff(id)
    }

    /// The gradebook's rows: the class list or, with none, every account. Staff are left out.
    pub(in crate::hall) fn candidates(&self, section: Option<&Section>) -> Vec<Candidate> {
        let class_list = self.class_list();
        let mut candidates = Vec::new();
        for stored in class_list.students() {
            if section.is_none_or(|section| stored.student.sections().include(section)) {
                candidates.push(Candidate { student: Some(stored.key), account: stored.account });
            }
        }
        if class_list.students().next().is_none() {
            self.map.read_all(|id, player| {
                if player.account.is_some() {
                    candidates.push(Candidate { student: None, account: Some(id) });
                }
            });
        }
        candidates.retain(|who| !who.account.is_some_and(|id| self.is_staff(id)));
        candidates
    }
}

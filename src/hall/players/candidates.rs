//! Who gets a mark.

use super::Players;
use crate::marking::Candidate;
use crate::model::{PlayerId, Refusal, Section};
use crate::tournament::Role;

impl Players {
    fn can_get_marks(&self, id: PlayerId) -> bool {
        self.account(id).is_ok_and(|account| account.can_get_marks())
    }

    pub(in crate::hall) fn role(&self, id: PlayerId) -> Role {
        let class_list = self.class_list();
        if self.is_staff(id) {
            Role::Staff
        } else if class_list.is_empty() || class_list.of_account(id).is_some() {
            Role::Student
        } else {
            Role::Outsider
        }
    }

    /// For an account that is about to be let into marked work.
    pub(in crate::hall) fn check_is_on_the_list(&self, id: PlayerId) -> Result<(), Refusal> {
        if self.role(id) == Role::Outsider { Err(Refusal::NotOnTheList) } else { Ok(()) }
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
        self.can_get_marks(id) && self.role(id) == Role::Student
    }

    /// The gradebook's rows: the class list or, with none, every account.
    pub(in crate::hall) fn candidates(&self, section: Option<&Section>) -> Vec<Candidate> {
        let class_list = self.class_list();
        let mut candidates = Vec::new();
        for stored in class_list.students() {
            if section.is_none_or(|section| stored.student.sections().include(section)) {
                candidates.push(Candidate { student: Some(stored.key), account: stored.account });
            }
        }
        if class_list.is_empty() {
            self.map.read_all(|id, player| {
                if player.account.is_some() {
                    candidates.push(Candidate { student: None, account: Some(id) });
                }
            });
        }
        candidates.retain(|who| who.account.is_none_or(|id| self.can_get_marks(id)));
        candidates
    }
}

//! The class list in memory: which student has which account.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::model::{PlayerId, Refusal, Section, Sections, StudentId, StudentKey};
use crate::store::StoredStudent;

/// No two students have one account.
#[derive(Default)]
pub(crate) struct ClassList {
    students: BTreeMap<StudentKey, StoredStudent>,
    by_account: HashMap<PlayerId, StudentKey>,
}

impl ClassList {
    /// Adds or updates an entry. Its account is taken from any other entry that had it.
    pub(super) fn put(&mut self, stored: StoredStudent) {
        self.remove(stored.key);
        if let Some(account) = stored.account
            && let Some(other) = self.by_account.insert(account, stored.key)
            && let Some(other) = self.students.get_mut(&other)
        {
            other.account = None;
        }
        self.students.insert(stored.key, stored);
    }

    pub(super) fn remove(&mut self, key: StudentKey) {
        if let Some(account) = self.students.remove(&key).and_then(|stored| stored.account) {
            self.by_account.remove(&account);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.students.is_empty()
    }

    /// In the order in which they were first imported.
    pub(crate) fn students(&self) -> impl Iterator<Item = &StoredStudent> {
        self.students.values()
    }

    pub(in crate::hall) fn get(&self, key: StudentKey) -> Option<&StoredStudent> {
        self.students.get(&key)
    }

    pub(crate) fn of_account(&self, account: PlayerId) -> Option<&StoredStudent> {
        self.students.get(self.by_account.get(&account)?)
    }

    /// The ID may lack its leading zeros, if it then fits only one student.
    pub(crate) fn with_id(&self, id: &StudentId) -> Option<&StoredStudent> {
        let is_similar = |stored: &&StoredStudent| {
            let theirs = stored.student.id().map(StudentId::without_leading_zeros);
            theirs == Some(id.without_leading_zeros())
        };
        match self.students.values().filter(is_similar).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            ref several => several.iter().copied().find(|stored| stored.student.id() == Some(id)),
        }
    }

    pub(crate) fn without_account(&self, id: &StudentId) -> Option<StudentKey> {
        self.with_id(id).filter(|stored| stored.account.is_none()).map(|stored| stored.key)
    }

    pub(crate) fn members_of(&self, section: &Section) -> HashSet<PlayerId> {
        let members = self.students().filter(|one| one.student.sections().include(section));
        members.filter_map(|stored| stored.account).collect()
    }

    pub(crate) fn find_section(&self, typed: &Section) -> Result<Section, Refusal> {
        Sections::find(typed, self.students().map(|stored| stored.student.sections()))
    }
}

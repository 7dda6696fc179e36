//! The class list in memory: which student has which account.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::model::{PlayerId, Refusal, Section, StudentId, StudentKey, caseless};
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

    /// In the order in which they were first imported.
    pub(crate) fn students(&self) -> impl Iterator<Item = &StoredStudent> {
        self.students.values()
    }

    pub(super) fn get(&self, key: StudentKey) -> Option<&StoredStudent> {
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
        let members = self.students().filter(|one| one.student.section() == Some(section));
        members.filter_map(|stored| stored.account).collect()
    }

    /// The section with that name or, failing that, the only one with those words or letters in it.
    pub(crate) fn find_section(&self, typed: &Section) -> Result<Section, Refusal> {
        let sections: BTreeSet<&Section> =
            self.students().filter_map(|stored| stored.student.section()).collect();
        let wanted = words(typed);
        let those_with = |fits: &dyn Fn(Vec<String>) -> bool| -> Vec<&Section> {
            sections.iter().copied().filter(|section| fits(words(section))).collect()
        };
        let the_same_words = those_with(&|words| words == wanted);
        // `A` is a word of `Lab A` only, though it is a letter of `Lab B` too.
        let those_words_among_others =
            those_with(&|words| wanted.iter().all(|word| words.contains(word)));
        let those_letters = those_with(&|words| words.concat().contains(&wanted.concat()));
        let closest = [the_same_words, those_words_among_others, those_letters]
            .into_iter()
            .find(|found| !found.is_empty());
        if let Some(&[only]) = closest.as_deref() {
            return Ok(only.clone());
        }
        Err(Refusal::UnknownSection { known: sections.into_iter().cloned().collect() })
    }
}

/// Without case or punctuation.
fn words(section: &Section) -> Vec<String> {
    let name = caseless(section.as_str());
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

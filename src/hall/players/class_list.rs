//! The class list in memory: which student has which account.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use super::{Gate, Players};
use crate::hall::Visit;
use crate::model::{Name, PlayerId, Refusal, Section, Student, StudentId, StudentKey, caseless};
use crate::store::{Change, StoredStudent};
use crate::tournament::Applicant;

#[derive(Default)]
pub(super) struct ClassList {
    pub students: BTreeMap<StudentKey, StoredStudent>,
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

    pub(super) fn of_account(&self, account: PlayerId) -> Option<&StoredStudent> {
        self.students.get(self.by_account.get(&account)?)
    }

    /// The ID may lack its leading zeros, if it then fits only one student.
    fn with_id(&self, id: &StudentId) -> Option<&StoredStudent> {
        let is_similar = |stored: &&StoredStudent| {
            let theirs = stored.student.id().map(StudentId::without_leading_zeros);
            theirs == Some(id.without_leading_zeros())
        };
        match self.students.values().filter(is_similar).collect::<Vec<_>>()[..] {
            [only] => Some(only),
            ref several => several.iter().copied().find(|stored| stored.student.id() == Some(id)),
        }
    }
}

impl Players {
    pub(in crate::hall) fn student(&self, id: PlayerId) -> Option<Student> {
        self.class_list.read().of_account(id).map(|stored| stored.student.clone())
    }

    /// The name that is meant by what was typed. A student did not choose the `Zoë.B` on their slip
    /// and may have no key for it, so `Zoe.B` means them, unless it is another account's name.
    pub(crate) fn name_meant(&self, typed: &str) -> Name {
        let typed = Name::unchecked(typed);
        if self.find(&typed).is_ok() {
            return typed;
        }
        let mut accented = self.directory.lock().with_accents(&typed);
        accented.retain(|&id| self.class_list.read().of_account(id).is_some());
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
        if let Some(stored) = self.class_list.read().of_account(visit.id) {
            applicant.section = stored.student.section().cloned();
        }
        Ok(applicant)
    }

    pub(in crate::hall) fn members_of(&self, section: &Section) -> HashSet<PlayerId> {
        let class_list = self.class_list.read();
        let members =
            class_list.students.values().filter(|one| one.student.section() == Some(section));
        members.filter_map(|stored| stored.account).collect()
    }

    /// The section with that name or, failing that, the only one with those words or letters in it.
    pub(in crate::hall) fn find_section(&self, typed: &Section) -> Result<Section, Refusal> {
        let class_list = self.class_list.read();
        let sections: BTreeSet<&Section> =
            class_list.students.values().filter_map(|stored| stored.student.section()).collect();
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

    /// Makes the account that student's. Returns their entry as it was until now.
    pub(in crate::hall) async fn link(
        &self,
        gate: &Gate<'_>,
        id: &StudentId,
    ) -> Result<StoredStudent, Refusal> {
        let _class_list = self.class_list_gate.lock().await;
        let before = self.class_list.read().with_id(id).cloned().ok_or(Refusal::UnknownStudent)?;
        let linked = StoredStudent { account: Some(gate.id), ..before.clone() };
        self.writer.write(Change::Student(linked.clone())).await?;
        self.class_list.write().put(linked);
        Ok(before)
    }

    /// Takes a student who has no account off the list.
    pub(in crate::hall) async fn erase_student(&self, id: &StudentId) -> Result<(), Refusal> {
        let _season = self.season_gate.read().await;
        let _class_list = self.class_list_gate.lock().await;
        let key = self.student_without_account(id).ok_or(Refusal::UnknownPlayer)?;
        self.writer.write(Change::EraseStudent(key)).await?;
        self.class_list.write().remove(key);
        Ok(())
    }

    pub(in crate::hall) fn student_without_account(&self, id: &StudentId) -> Option<StudentKey> {
        let class_list = self.class_list.read();
        class_list.with_id(id).filter(|stored| stored.account.is_none()).map(|stored| stored.key)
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

//! Who gets a mark, and where on the class list each of them was at any time.

use crate::model::{PlayerId, Section, Sections, StudentKey, Timestamp};

/// Whom a record is about. What is a student's stays theirs if their account changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Person {
    Student(StudentKey),
    Account(PlayerId),
}

/// A stretch of time that lasts until the next one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Period {
    pub since: Timestamp,
    /// `None` while they are off the list.
    pub sections: Option<Sections>,
}

/// A student's time on the class list, oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct History(pub Vec<Period>);

/// What marking needs to know of an account.
#[derive(Clone, Copy)]
pub(crate) struct AccountFacts {
    pub id: PlayerId,
    pub created: Timestamp,
    /// Staff and practice players cannot.
    pub can_get_marks: bool,
}

/// Someone who gets a mark.
#[derive(Clone, Debug)]
pub(crate) struct Member {
    /// `None` if there is no class list.
    pub student: Option<StudentKey>,
    pub account: Option<PlayerId>,
    history: History,
}

impl History {
    /// Adds a period, unless it would be like the last. With no sections, the student has withdrawn.
    pub(crate) fn note(&mut self, since: Timestamp, sections: Option<&Sections>) {
        if self.0.is_empty() || self.sections_now() != sections {
            self.0.push(Period { since, sections: sections.cloned() });
        }
    }

    pub(crate) fn began(&self) -> Option<Timestamp> {
        self.0.first().map(|period| period.since)
    }

    pub(crate) fn has_withdrawn(&self) -> bool {
        self.sections_now().is_none()
    }

    fn sections_now(&self) -> Option<&Sections> {
        self.0.last()?.sections.as_ref()
    }

    fn sections_at(&self, time: Timestamp) -> Option<&Sections> {
        self.0.iter().rfind(|period| period.since <= time)?.sections.as_ref()
    }
}

impl Member {
    /// `None` for someone who gets no mark. Those who do are the class list's students or, while
    /// there is no list, the accounts.
    pub(crate) fn new(
        student: Option<(StudentKey, &History)>,
        account: Option<AccountFacts>,
        list_began: Option<Timestamp>,
    ) -> Option<Self> {
        let is_left_off_the_list = list_began.is_some() && student.is_none();
        if is_left_off_the_list || account.is_some_and(|account| !account.can_get_marks) {
            return None;
        }
        let mut history = History::default();
        if let Some(account) = account
            && list_began.is_none_or(|began| account.created < began)
        {
            // Until there was a list, the account stood in for a place on it.
            history.note(account.created, Some(&Sections::default()));
            if let Some(began) = list_began {
                history.note(began, None);
            }
        }
        history.0.extend(student.iter().flat_map(|(_, listed)| listed.0.iter().cloned()));
        Some(Self {
            student: student.map(|(key, _)| key),
            account: account.map(|account| account.id),
            history,
        })
    }

    pub(crate) fn has_withdrawn(&self) -> bool {
        self.history.has_withdrawn()
    }

    /// Each way in which a record can be about them, the more lasting first.
    pub(crate) fn persons(&self) -> impl Iterator<Item = Person> + use<> {
        self.student.map(Person::Student).into_iter().chain(self.account.map(Person::Account))
    }

    /// With no section, whether they are on the list at all.
    pub(super) fn is_in(&self, section: Option<&Section>) -> bool {
        self.history.sections_now().is_some_and(|theirs| theirs.fit(section))
    }

    pub(super) fn was_in(&self, section: Option<&Section>, time: Timestamp) -> bool {
        self.history.sections_at(time).is_some_and(|theirs| theirs.fit(section))
    }
}

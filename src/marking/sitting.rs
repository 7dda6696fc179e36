//! The facts that marks are made from.

use std::collections::{HashMap, HashSet};

use crate::model::{Millionths, PlayerId, StudentKey, Title};

/// Someone who gets a mark: a student, who may have no account, or an account with no class list.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    pub student: Option<StudentKey>,
    pub account: Option<PlayerId>,
}

/// Some candidates, each known as a student or by their account.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    pub students: HashSet<StudentKey>,
    pub accounts: HashSet<PlayerId>,
}

/// Who there was when a tournament started, or when homework fell due.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roll {
    pub listed: Group,
    /// Those of its section, and any whom an admin let in.
    pub invited: Group,
    /// With no class list, the accounts up to this one stood in for it, and any that entered.
    pub last_account: Option<PlayerId>,
}

/// A finished tournament, or a piece of homework.
#[derive(Clone, Debug)]
pub(crate) struct Sitting {
    pub name: Title,
    /// `None` for practice.
    pub item: Option<Title>,
    pub is_a_make_up: bool,
    pub is_homework: bool,
    /// A tournament that was ended before any round had closed has measured nobody.
    pub has_measured: bool,
    pub roll: Roll,
    pub excused: Group,
    /// Those whose deadline for homework is still to come.
    pub time_left: Group,
    pub outcomes: HashMap<PlayerId, Outcome>,
}

/// How one entrant did.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub is_removed: bool,
    pub has_begun: bool,
    /// `None` if they had no round with a decision.
    pub accuracy: Option<Millionths>,
    /// Homework gives none.
    pub place: Option<usize>,
}

impl Group {
    pub(crate) fn has(&self, who: Candidate) -> bool {
        who.student.is_some_and(|student| self.students.contains(&student))
            || who.account.is_some_and(|account| self.accounts.contains(&account))
    }
}

impl Sitting {
    pub(crate) fn answers_to(&self, name: &Title) -> bool {
        self.name == *name || self.item.as_ref() == Some(name)
    }

    pub(crate) fn outcome_of(&self, who: Candidate) -> Option<&Outcome> {
        self.outcomes.get(&who.account?)
    }

    pub(super) fn lists(&self, who: Candidate) -> bool {
        match self.roll.last_account {
            Some(last) => {
                who.account.is_some_and(|own| own <= last) || self.outcome_of(who).is_some()
            }
            None => self.roll.listed.has(who),
        }
    }

    pub(crate) fn was_open_to(&self, who: Candidate) -> bool {
        self.roll.invited.has(who) || (self.roll.last_account.is_some() && self.lists(who))
    }
}

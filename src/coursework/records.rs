//! What is on record about students: their results, their attempts, and what admins have ruled.

use std::collections::{HashMap, HashSet};

use super::{Extension, HomeworkId, ItemId, Member, Person, SittingId};
use crate::model::{Millionths, PlayerId, Timestamp, TournamentId};

/// How an entrant did in a tournament that has finished.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SittingResult {
    pub is_removed: bool,
    pub has_begun: bool,
    /// `None` if they had no round with a decision.
    pub accuracy: Option<Millionths>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct AttemptKey {
    pub homework: HomeworkId,
    pub player: PlayerId,
    /// From 1.
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct AttemptRecord {
    pub key: AttemptKey,
    /// With games that are not over counted as 0, so that a deadline has nothing to work out.
    pub score: Millionths,
    pub accuracy: Millionths,
    /// `None` if it began before version 6 of the database.
    pub method: Option<Method>,
    /// A deadline ends an attempt too. That sets this only when the deadline is moved.
    pub is_ended: bool,
    /// Neither time was kept before version 5 of the database.
    pub began: Option<Timestamp>,
    pub ended: Option<Timestamp>,
}

/// How an attempt was played, as far as the server can tell. Each number is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::FromRepr, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Method {
    Hand = 0,
    Program = 1,
    Source = 2,
}

impl AttemptRecord {
    /// The one that counts. Of two with one score, that is one with a file, and then the later.
    pub(crate) fn best<'a>(attempts: impl IntoIterator<Item = &'a Self>) -> Option<&'a Self> {
        attempts
            .into_iter()
            .max_by_key(|attempt| (attempt.score, attempt.method == Some(Method::Source)))
    }

    /// `due` is the student's own deadline.
    pub(crate) fn is_over(&self, due: Timestamp, now: Timestamp) -> bool {
        self.is_ended || due <= now
    }

    /// `None` while it is under way, and if the time was not kept.
    pub(crate) fn end(&self, due: Timestamp, now: Timestamp) -> Option<Timestamp> {
        if self.is_ended { self.ended } else { (due <= now).then_some(due) }
    }
}

/// Each word is stored, and published.
#[derive(Clone, Copy, Debug, PartialEq, strum::IntoStaticStr, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum RulingKind {
    Excused(ItemId),
    ExcuseEnded(ItemId),
    /// With all of the student's own terms from now on.
    Extended(HomeworkId, Extension),
    Admitted(TournamentId),
    Removed(TournamentId),
    Restored(TournamentId),
}

impl RulingKind {
    /// Only an extension has any.
    pub(crate) fn terms(self) -> Extension {
        match self {
            Self::Extended(_, terms) => terms,
            _ => Extension::default(),
        }
    }
}

/// An admin's decision about one student. Rulings are only ever added, so they settle disputes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Ruling {
    pub about: Person,
    pub kind: RulingKind,
    /// `None` for the key, given with no account.
    pub by: Option<PlayerId>,
    /// `None` if it is from before version 5 of the database, which kept neither this nor `by`.
    pub at: Option<Timestamp>,
}

/// Those of the records that have been read: one student's, or the class's in a few items.
#[derive(Clone, Debug, Default)]
pub(crate) struct Records {
    pub results: HashMap<(PlayerId, TournamentId), SittingResult>,
    pub attempts: HashMap<PlayerId, Vec<AttemptRecord>>,
    /// Who owes a sitting whatever the class list says, as by an extension.
    pub debts: HashSet<(Person, SittingId)>,
    /// Oldest first.
    pub rulings: HashMap<Person, Vec<Ruling>>,
}

impl Records {
    pub(crate) fn result(
        &self,
        member: &Member,
        tournament: TournamentId,
    ) -> Option<SittingResult> {
        self.results.get(&(member.account?, tournament)).copied()
    }

    /// At all homework, oldest first.
    pub(crate) fn attempts_by(&self, account: Option<PlayerId>) -> &[AttemptRecord] {
        account.and_then(|account| self.attempts.get(&account)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn rulings_about(&self, person: Person) -> &[Ruling] {
        self.rulings.get(&person).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn extension(
        &self,
        account: Option<PlayerId>,
        homework: HomeworkId,
    ) -> Option<Extension> {
        let mut newest_first = self.rulings_about(Person::Account(account?)).iter().rev();
        newest_first.find_map(|ruling| match ruling.kind {
            RulingKind::Extended(extended, terms) if extended == homework => Some(terms),
            _ => None,
        })
    }

    /// The ruling that excuses this person from the item, if one stands.
    pub(super) fn excuse(&self, person: Person, item: ItemId) -> Option<Ruling> {
        let is_about_it = |ruling: &&Ruling| {
            [RulingKind::Excused(item), RulingKind::ExcuseEnded(item)].contains(&ruling.kind)
        };
        let latest = self.rulings_about(person).iter().rfind(is_about_it)?;
        (latest.kind == RulingKind::Excused(item)).then_some(*latest)
    }

    pub(super) fn is_excused(&self, member: &Member, item: ItemId) -> bool {
        member.persons().any(|person| self.excuse(person, item).is_some())
    }

    pub(super) fn has_debt(&self, member: &Member, sitting: SittingId) -> bool {
        member.persons().any(|person| self.debts.contains(&(person, sitting)))
    }

    pub(super) fn add_ruling(&mut self, ruling: Ruling) {
        self.rulings.entry(ruling.about).or_default().push(ruling);
    }
}

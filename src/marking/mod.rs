//! The rules of marking, with no I/O. The gradebook, `marks` and make-ups all ask here.

mod sitting;
#[cfg(test)]
mod tests;

pub(crate) use sitting::{Candidate, Group, Outcome, Roll, Sitting};
use strum::{IntoStaticStr, VariantNames};

use crate::model::{Accuracies, Millionths, Title};

/// One piece of marked work.
pub(crate) struct Item<'a> {
    pub name: &'a Title,
    pub sittings: Vec<&'a Sitting>,
}

/// Where a student stands in an item. The first that applies decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Status {
    Excused,
    /// Homework whose deadline is still to come.
    Open,
    Removed,
    /// With the accuracy of their best sitting.
    Played(Millionths),
    Absent,
    NotExpected,
}

/// Which sittings make the mark. A name is an item's, or one sitting's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choice {
    /// With none, all but practice.
    pub only: Vec<Title>,
    pub skip: Vec<Title>,
}

impl Status {
    /// `None` if the item is left out of their mark.
    pub(crate) fn score(self) -> Option<Millionths> {
        match self {
            Self::Played(accuracy) => Some(accuracy),
            Self::Removed | Self::Absent => Some(Millionths(0)),
            Self::Excused | Self::Open | Self::NotExpected => None,
        }
    }
}

impl Choice {
    pub(crate) fn counts(&self, sitting: &Sitting) -> bool {
        let is_among = |names: &[Title]| names.iter().any(|name| sitting.answers_to(name));
        let is_chosen = self.only.is_empty() || is_among(&self.only);
        sitting.item.is_some() && is_chosen && sitting.has_measured && !is_among(&self.skip)
    }

    /// In the order of their first sittings.
    pub(crate) fn items<'a>(&self, sittings: &'a [Sitting]) -> Vec<Item<'a>> {
        let mut items: Vec<Item> = Vec::new();
        for sitting in sittings.iter().filter(|sitting| self.counts(sitting)) {
            let name = sitting.item.as_ref().unwrap_or(&sitting.name);
            match items.iter_mut().find(|item| item.name == name) {
                Some(item) => item.sittings.push(sitting),
                None => items.push(Item { name, sittings: vec![sitting] }),
            }
        }
        items
    }
}

impl Item<'_> {
    pub(crate) fn status(&self, who: Candidate) -> Status {
        let outcomes = || self.sittings.iter().filter_map(|sitting| sitting.outcome_of(who));
        let best = outcomes().filter(|one| one.has_begun).filter_map(|one| one.accuracy).max();
        // A knockout can end before an entrant with a bye has had anything to play.
        let had_nothing_to_play = outcomes().any(|outcome| outcome.accuracy.is_none());

        if self.sittings.iter().any(|sitting| sitting.excused.has(who)) {
            Status::Excused
        } else if self.sittings.iter().any(|sitting| sitting.time_left.has(who)) {
            Status::Open
        } else if outcomes().any(|outcome| outcome.is_removed) {
            Status::Removed
        } else if let Some(accuracy) = best {
            Status::Played(accuracy)
        } else if self.is_owed_by(who) && !had_nothing_to_play {
            Status::Absent
        } else {
            Status::NotExpected
        }
    }

    pub(crate) fn may_be_made_up_by(&self, who: Candidate) -> bool {
        matches!(self.status(who), Status::Absent | Status::Excused)
    }

    /// Nobody rejoins the list, so whoever was on it at every sitting was on it at the first.
    fn is_owed_by(&self, who: Candidate) -> bool {
        let ordinary = || self.sittings.iter().filter(|sitting| !sitting.is_a_make_up);
        ordinary().all(|sitting| sitting.lists(who))
            && ordinary().any(|sitting| sitting.was_open_to(who))
    }
}

/// The mean of the `best` scores, or of all. `None` if no item counts.
pub(crate) fn mark(statuses: &[Status], best: Option<usize>) -> Option<Millionths> {
    let mut scores: Vec<Millionths> = statuses.iter().filter_map(|status| status.score()).collect();
    scores.sort_by(|a, b| b.cmp(a));
    scores.truncate(best.unwrap_or(usize::MAX));
    Accuracies::from_iter(scores).mean()
}

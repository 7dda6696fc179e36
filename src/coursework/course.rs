//! The items and their sittings, and the names that they all share.

use std::collections::BTreeMap;

use super::{
    Homework, HomeworkId, Records, RulingKind, Sitting, SittingId, Stage, TournamentSitting,
};
use crate::model::{Counts, OptionFault, Refusal, Title, TournamentId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ItemId(pub i64);

/// One piece of marked work. It outlasts its sittings, and so do its excuses.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub id: ItemId,
    pub season: Title,
    pub name: Title,
}

/// An item, with the sittings that count for it.
pub(crate) struct MarkedItem<'a> {
    pub item: &'a Item,
    pub sittings: Vec<Sitting<'a>>,
}

/// The work that has been set, in every season, and some of the records of it.
#[derive(Clone, Debug)]
pub(crate) struct Course {
    pub items: Vec<Item>,
    /// Oldest first, without those that were cancelled.
    pub tournaments: Vec<TournamentSitting>,
    /// Oldest first.
    pub homework: Vec<Homework>,
    pub last_homework: HomeworkId,
    pub records: Records,
}

impl Course {
    pub(crate) fn sittings(&self) -> impl Iterator<Item = Sitting<'_>> {
        let tournaments = self.tournaments.iter().map(Sitting::Tournament);
        tournaments.chain(self.homework.iter().map(Sitting::Homework))
    }

    pub(crate) fn sitting(&self, id: SittingId) -> Option<Sitting<'_>> {
        self.sittings().find(|sitting| sitting.id() == id)
    }

    pub(crate) fn tournament(&self, id: TournamentId) -> Result<&TournamentSitting, Refusal> {
        self.tournaments.iter().find(|one| one.id == id).ok_or(Refusal::UnknownTournament)
    }

    pub(crate) fn homework_named(&self, name: &Title) -> Result<&Homework, Refusal> {
        self.homework.iter().find(|one| one.name == *name).ok_or(Refusal::UnknownHomework)
    }

    /// The items that have a sitting, oldest first.
    pub(crate) fn marked_items(&self) -> Vec<MarkedItem<'_>> {
        let mut items = BTreeMap::new();
        for sitting in self.sittings().filter(|sitting| !sitting.is_at(Stage::Void)) {
            if let Some(item) = sitting.counting().item() {
                let marked =
                    items.entry(item.id).or_insert(MarkedItem { item, sittings: Vec::new() });
                marked.sittings.push(sitting);
            }
        }
        items.into_values().collect()
    }

    /// The items of a season that have anything to show: homework, or a finished tournament.
    pub(crate) fn gradebook_items(&self, season: &Title) -> Vec<MarkedItem<'_>> {
        let has_results =
            |sitting: &Sitting| sitting.is_homework() || sitting.is_at(Stage::Finished);
        let mut items = self.marked_items();
        items.retain(|one| one.item.season == *season && one.sittings.iter().any(has_results));
        items
    }

    pub(crate) fn marked_item(&self, id: ItemId) -> Option<MarkedItem<'_>> {
        self.marked_items().into_iter().find(|one| one.item.id == id)
    }

    /// The sittings that have one of these names, with all those of the same items. Nothing about
    /// them can depend on the records of any other.
    pub(crate) fn related_to(&self, names: &[Title]) -> Vec<SittingId> {
        let is_named = |sitting: &Sitting| names.iter().any(|name| sitting.answers_to(name));
        let last_item =
            |sitting: &Sitting| sitting.counting().last_item.as_ref().map(|item| item.id);
        let items: Vec<ItemId> =
            self.sittings().filter(is_named).filter_map(|one| last_item(&one)).collect();
        let is_in_those =
            |sitting: &Sitting| last_item(sitting).is_some_and(|id| items.contains(&id));
        self.sittings().filter(|one| is_named(one) || is_in_those(one)).map(Sitting::id).collect()
    }

    /// The name and the season of what a ruling is about. `None` for a cancelled tournament.
    pub(crate) fn subject_of(&self, kind: RulingKind) -> Option<(&Title, &Title)> {
        let sitting = match kind {
            RulingKind::Excused(id) | RulingKind::ExcuseEnded(id) => {
                return self
                    .items
                    .iter()
                    .find(|item| item.id == id)
                    .map(|item| (&item.name, &item.season));
            }
            RulingKind::Extended(id, _) => SittingId::Homework(id),
            RulingKind::Admitted(id) | RulingKind::Removed(id) | RulingKind::Restored(id) => {
                SittingId::Tournament(id)
            }
        };
        self.sitting(sitting).map(|sitting| (sitting.name(), sitting.season()))
    }

    /// What `name` means where an item is wanted: the latest item of that name, or a sitting's.
    pub(super) fn item_meant(&self, name: &Title) -> Result<&Item, Refusal> {
        let items = self.sittings().filter_map(|sitting| sitting.counting().item());
        if let Some(item) = items.filter(|item| item.name == *name).max_by_key(|item| item.id) {
            return Ok(item);
        }
        let sitting = self.sittings().find(|sitting| sitting.name() == name);
        let sitting = sitting.ok_or(Refusal::UnknownTournament)?;
        sitting.counting().item().ok_or_else(|| Refusal::NotMarked(sitting.name().clone()))
    }

    /// Tournaments, homework and items share their names, so that a name always means one thing.
    pub(super) fn check_name_is_free(
        &self,
        name: &Title,
        season: &Title,
        counts: &Counts,
    ) -> Result<(), Refusal> {
        let would_hide_its_item = |other: Sitting| {
            other.season() == season && other.answers_to(name) && counts.item() != Some(name)
        };
        if self.sittings().any(|other| other.name() == name || would_hide_its_item(other)) {
            return Err(Refusal::TitleTaken);
        }
        Ok(())
    }

    /// Whether this sitting, which need not exist yet, can count as `counts` says.
    pub(super) fn check_can_count(
        &self,
        id: SittingId,
        season: &Title,
        counts: &Counts,
    ) -> Result<(), OptionFault> {
        let Some(name) = counts.item() else { return Ok(()) };
        let others =
            || self.sittings().filter(|other| other.id() != id && other.season() == season);
        let is_in_the_item =
            |other: &Sitting| other.counting().item().is_some_and(|item| item.name == *name);
        match others().find(is_in_the_item) {
            Some(other) if other.is_homework() != matches!(id, SittingId::Homework(_)) => {
                Err(OptionFault::ItemOfOtherKind(name.clone()))
            }
            Some(_) => Ok(()),
            None if counts.is_a_make_up() => Err(OptionFault::NoSuchItem(name.clone())),
            None if others().any(|other| other.name() == name) => {
                Err(OptionFault::NotItsOwnItem(name.clone()))
            }
            None => Ok(()),
        }
    }
}

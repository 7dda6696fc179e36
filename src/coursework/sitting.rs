//! A sitting is one chance to do an item: a tournament, or a piece of homework.

use strum::{EnumString, IntoStaticStr};

use super::{Homework, HomeworkId, Item, ItemId};
use crate::model::{Counts, Section, Timestamp, Title, TournamentId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum SittingId {
    Tournament(TournamentId),
    Homework(HomeworkId),
}

/// Each word is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Purpose {
    #[default]
    Practice,
    Ordinary,
    /// It makes nobody owe the item.
    MakeUp,
}

/// What a sitting counts for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Counting {
    pub purpose: Purpose,
    /// Practice keeps the item that it last had, so that the excuses follow if it is marked again.
    pub last_item: Option<Item>,
}

impl Counting {
    /// `None` for practice.
    pub(crate) fn item(&self) -> Option<&Item> {
        self.last_item.as_ref().filter(|_| self.purpose != Purpose::Practice)
    }

    pub(crate) fn item_id(&self) -> Option<ItemId> {
        self.item().map(|item| item.id)
    }

    /// As a teacher would type it.
    pub(crate) fn counts(&self) -> Counts {
        match (self.item(), self.purpose) {
            (None, _) => Counts::Practice,
            (Some(item), Purpose::MakeUp) => Counts::MakeUp(item.name.clone()),
            (Some(item), _) => Counts::Towards(item.name.clone()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Waiting,
    Running,
    Finished,
    /// It was ended before any round with a decision had closed, so it counts for nothing.
    Void,
}

/// A tournament, as far as marks go.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TournamentSitting {
    pub id: TournamentId,
    pub name: Title,
    pub season: Title,
    pub counting: Counting,
    pub section: Option<Section>,
    pub stage: Stage,
    /// `None` before the start, and if it began before version 5 of the database, whose migration
    /// has recorded who owes it.
    pub began: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sitting<'a> {
    Tournament(&'a TournamentSitting),
    Homework(&'a Homework),
}

impl<'a> Sitting<'a> {
    pub(crate) fn id(self) -> SittingId {
        match self {
            Self::Tournament(one) => SittingId::Tournament(one.id),
            Self::Homework(one) => SittingId::Homework(one.id),
        }
    }

    pub(crate) fn name(self) -> &'a Title {
        match self {
            Self::Tournament(one) => &one.name,
            Self::Homework(one) => &one.name,
        }
    }

    pub(crate) fn season(self) -> &'a Title {
        match self {
            Self::Tournament(one) => &one.season,
            Self::Homework(one) => &one.season,
        }
    }

    pub(crate) fn counting(self) -> &'a Counting {
        match self {
            Self::Tournament(one) => &one.counting,
            Self::Homework(one) => &one.counting,
        }
    }

    /// `None` if it is for the whole class.
    pub(crate) fn section(self) -> Option<&'a Section> {
        match self {
            Self::Tournament(one) => one.section.as_ref(),
            Self::Homework(one) => one.section.as_ref(),
        }
    }

    pub(crate) fn is_homework(self) -> bool {
        matches!(self, Self::Homework(_))
    }

    pub(crate) fn is_a_make_up(self) -> bool {
        self.counting().purpose == Purpose::MakeUp
    }

    /// Whether `name` is its own, or its item's.
    pub(crate) fn answers_to(self, name: &Title) -> bool {
        self.name() == name || self.counting().item().is_some_and(|item| item.name == *name)
    }

    /// Whether it has finished, or the class's deadline has passed.
    pub(crate) fn is_over(self, now: Timestamp) -> bool {
        match self {
            Self::Tournament(one) => matches!(one.stage, Stage::Finished | Stage::Void),
            Self::Homework(one) => one.due <= now,
        }
    }

    /// Homework can be played from the moment that it is set.
    pub(super) fn has_begun(self) -> bool {
        !self.is_at(Stage::Waiting)
    }

    pub(crate) fn is_at(self, stage: Stage) -> bool {
        matches!(self, Self::Tournament(one) if one.stage == stage)
    }

    /// The moment at which the class list decides who owes it, once that has come.
    pub(super) fn roll_call(self, now: Timestamp) -> Option<Timestamp> {
        match self {
            Self::Tournament(one) => one.began,
            Self::Homework(one) => one.falls_due.filter(|&time| time <= now),
        }
    }
}

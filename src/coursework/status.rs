//! Where a student stands in an item, and who may sit it.

use strum::{IntoStaticStr, VariantNames};

use super::{Course, Homework, HomeworkStanding, MarkedItem, Member, Sitting, TournamentSitting};
use crate::model::{Millionths, PlayerId, Timestamp};
use crate::tournament::GuestList;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ItemStatus {
    Excused,
    /// They can still sit it, or do better. With their best so far.
    Open(Option<Millionths>),
    Removed,
    /// With the accuracy of their best sitting.
    Played(Millionths),
    Absent,
    Withdrawn,
    NotExpected,
}

/// Whether a student has to sit an item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Debt {
    None,
    /// It comes of a sitting that is not over, and goes if that is cancelled.
    Pending,
    Due,
}

impl ItemStatus {
    /// `None` if the item is left out of their mark.
    pub(crate) fn score(self) -> Option<Millionths> {
        match self {
            Self::Played(accuracy) => Some(accuracy),
            Self::Removed | Self::Absent => Some(Millionths(0)),
            Self::Excused | Self::Open(_) | Self::Withdrawn | Self::NotExpected => None,
        }
    }
}

impl Course {
    /// The first that applies decides.
    pub(crate) fn status(&self, item: &MarkedItem, member: &Member, now: Timestamp) -> ItemStatus {
        let results = || item.tournaments().filter_map(|one| self.records.result(member, one.id));
        if self.records.is_excused(member, item.item.id) {
            return ItemStatus::Excused;
        } else if results().any(|result| result.is_removed) {
            return ItemStatus::Removed;
        }
        let best = item.sittings.iter().filter_map(|&one| self.score_in(one, member, now)).max();
        if self.can_still_sit(item, member, now) {
            return ItemStatus::Open(best);
        } else if let Some(best) = best {
            return ItemStatus::Played(best);
        }
        // A knockout can end before an entrant with a bye has had anything to play.
        let had_nothing_to_play = results().any(|result| result.accuracy.is_none());
        match self.debt(item, member, now) {
            Debt::Due if !had_nothing_to_play => ItemStatus::Absent,
            _ if member.has_withdrawn() => ItemStatus::Withdrawn,
            Debt::Pending => ItemStatus::Open(None),
            Debt::Due | Debt::None => ItemStatus::NotExpected,
        }
    }

    /// `None` unless they began a game in a finished tournament, or have an attempt that is over.
    pub(crate) fn score_in(
        &self,
        sitting: Sitting,
        member: &Member,
        now: Timestamp,
    ) -> Option<Millionths> {
        match sitting {
            Sitting::Homework(homework) => self.standing(homework, member.account, now).best,
            Sitting::Tournament(tournament) => {
                self.records
                    .result(member, tournament.id)
                    .filter(|result| result.has_begun)?
                    .accuracy
            }
        }
    }

    pub(crate) fn standing(
        &self,
        homework: &Homework,
        account: Option<PlayerId>,
        now: Timestamp,
    ) -> HomeworkStanding {
        homework.standing(
            self.records.extension(account, homework.id),
            self.records.attempts_by(account),
            now,
        )
    }

    /// Whether the sitting is or was meant for them, whatever has become of it.
    pub(crate) fn is_expected_at(&self, sitting: Sitting, member: &Member, now: Timestamp) -> bool {
        self.records.has_debt(member, sitting.id())
            || match sitting.roll_call(now) {
                Some(time) => member.was_in(sitting.section(), time),
                None => !sitting.is_over(now) && member.is_in(sitting.section()),
            }
    }

    /// Those of the class who may enter or play a sitting that is not over.
    pub(crate) fn audience<'a>(
        &self,
        sitting: Sitting,
        class: &'a [Member],
        now: Timestamp,
    ) -> Vec<&'a Member> {
        let item = sitting.counting().item_id().and_then(|id| self.marked_item(id));
        let is_eligible = |member: &&Member| {
            item.as_ref().is_none_or(|item| self.is_eligible(item, sitting, member, now))
        };
        class.iter().filter(|member| member.is_in(sitting.section())).filter(is_eligible).collect()
    }

    /// Whom a tournament lets in or keeps out because of its item's other sittings.
    pub(crate) fn guest_list(
        &self,
        tournament: &TournamentSitting,
        class: &[Member],
        now: Timestamp,
    ) -> GuestList {
        let mut list = GuestList::default();
        let Some(item) = tournament.counting.item_id().and_then(|id| self.marked_item(id)) else {
            return list;
        };
        let sitting = Sitting::Tournament(tournament);
        for member in class {
            if !self.is_eligible(&item, sitting, member, now) {
                list.barred.extend(member.account);
            } else if sitting.is_a_make_up() && member.is_in(sitting.section()) {
                list.may_make_up.extend(member.account);
            }
        }
        list
    }

    /// A student sits an item once. A make-up is for the absent, and gives the excused one more try.
    fn is_eligible(
        &self,
        item: &MarkedItem,
        sitting: Sitting,
        member: &Member,
        now: Timestamp,
    ) -> bool {
        let others = item.sittings.iter().filter(|other| other.id() != sitting.id());
        let mut sat = others.filter(|&&other| self.has_sat(other, member));
        if sitting.is_a_make_up() {
            matches!(self.status(item, member, now), ItemStatus::Absent | ItemStatus::Excused)
                && !sat.any(|other| other.is_a_make_up())
        } else {
            sat.next().is_none()
        }
    }

    pub(crate) fn has_sat(&self, sitting: Sitting, member: &Member) -> bool {
        match sitting {
            Sitting::Tournament(tournament) => {
                let result = self.records.result(member, tournament.id);
                result.is_some_and(|result| result.has_begun || result.is_removed)
            }
            Sitting::Homework(homework) => self
                .records
                .attempts_by(member.account)
                .iter()
                .any(|one| one.key.homework == homework.id),
        }
    }

    fn can_still_sit(&self, item: &MarkedItem, member: &Member, now: Timestamp) -> bool {
        let has_sat_any = item.sittings.iter().any(|&sitting| self.has_sat(sitting, member));
        let is_open = |sitting: Sitting| match sitting {
            Sitting::Homework(homework) => {
                let standing = self.standing(homework, member.account, now);
                standing.can_be_improved()
                    && homework
                        .check_is_for(standing, member.is_in(sitting.section()), has_sat_any)
                        .is_ok()
            }
            Sitting::Tournament(_) => {
                let is_theirs =
                    member.is_in(sitting.section()) || self.records.has_debt(member, sitting.id());
                !sitting.is_over(now) && !has_sat_any && is_theirs
            }
        };
        !member.has_withdrawn() && item.ordinary_sittings().any(is_open)
    }

    /// A student owes an item if, when any of its sittings began or fell due, they were on the list
    /// and in a section that has a sitting. An extension or an admission makes it owed too.
    fn debt(&self, item: &MarkedItem, member: &Member, now: Timestamp) -> Debt {
        let mut debt = Debt::None;
        for sitting in item.ordinary_sittings() {
            let is_over = sitting.is_over(now);
            if self.records.has_debt(member, sitting.id()) {
                debt = debt.max(if is_over { Debt::Due } else { Debt::Pending });
            }
            for any in item.ordinary_sittings() {
                if any.roll_call(now).is_some_and(|time| member.was_in(sitting.section(), time)) {
                    debt = debt.max(if is_over && any.is_over(now) {
                        Debt::Due
                    } else {
                        Debt::Pending
                    });
                }
            }
        }
        debt
    }
}

impl<'a> MarkedItem<'a> {
    pub(crate) fn ordinary_sittings(&self) -> impl Iterator<Item = Sitting<'a>> {
        self.sittings.iter().copied().filter(|sitting| !sitting.is_a_make_up())
    }

    fn tournaments(&self) -> impl Iterator<Item = &'a TournamentSitting> {
        self.sittings.iter().filter_map(|sitting| match *sitting {
            Sitting::Tournament(tournament) => Some(tournament),
            Sitting::Homework(_) => None,
        })
    }
}

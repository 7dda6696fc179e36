//! What staff may not do to marks. It goes by a command's effect, so a new command needs no rule.
//!
//! A score is settled once its sitting has finished, or its deadline has passed.

use std::collections::HashMap;

use super::{Course, ItemStatus, MarkedItem, Member, Sitting};
use crate::model::{Refusal, Timestamp};

pub(super) fn check_effect(
    before: &Course,
    after: &Course,
    class: &[Member],
    now: Timestamp,
) -> Result<(), Refusal> {
    let is_forbidden = moves_work_that_has_begun(before, after)
        || gives_a_section_another_try(before, after, now)
        || changes_a_settled_score(before, after, class, now);
    if is_forbidden { Err(Refusal::NotForStaff) } else { Ok(()) }
}

/// Students go by what it counted for, and whom it was for, when they played or stayed away.
fn moves_work_that_has_begun(before: &Course, after: &Course) -> bool {
    let afterwards: HashMap<_, _> =
        after.sittings().map(|sitting| (sitting.id(), sitting)).collect();
    before
        .sittings()
        .filter(|old| old.has_begun())
        .any(|old| afterwards.get(&old.id()).is_none_or(|&new| !is_the_same_work(old, new)))
}

/// By a new sitting, by one that is moved, or by a later deadline for closed homework.
fn gives_a_section_another_try(before: &Course, after: &Course, now: Timestamp) -> bool {
    let was_open_already = |new: Sitting| {
        before.sitting(new.id()).is_some_and(|old| !old.is_over(now) && is_the_same_work(old, new))
    };
    after.marked_items().iter().any(|item| {
        let mut opened =
            item.ordinary_sittings().filter(|&new| !new.is_over(now) && !was_open_already(new));
        opened.any(|new| {
            let Some(earlier) = before.marked_item(item.item.id) else { return false };
            earlier.ordinary_sittings().any(|old| old.is_over(now) && share_a_section(old, new))
        })
    })
}

fn changes_a_settled_score(
    before: &Course,
    after: &Course,
    class: &[Member],
    now: Timestamp,
) -> bool {
    let afterwards: HashMap<_, _> =
        after.marked_items().into_iter().map(|one| (one.item.id, one)).collect();
    before.marked_items().iter().any(|old_item| {
        class.iter().any(|member| {
            let Some(old) = settled_status(before, old_item, member, now) else { return false };
            match afterwards.get(&old_item.item.id).map(|item| after.status(item, member, now)) {
                // They are also in a section that is having its first sitting.
                Some(ItemStatus::Open(_)) => old != ItemStatus::Absent,
                new => new != Some(old),
            }
        })
    })
}

fn settled_status(
    course: &Course,
    item: &MarkedItem,
    member: &Member,
    now: Timestamp,
) -> Option<ItemStatus> {
    let has_time_left = |&sitting: &Sitting| match sitting {
        Sitting::Homework(homework) => {
            course.has_sat(sitting, member)
                && !course.standing(homework, member.account, now).is_closed
        }
        Sitting::Tournament(_) => false,
    };
    let status = course.status(item, member, now);
    (status.score().is_some() && !item.sittings.iter().any(has_time_left)).then_some(status)
}

fn is_the_same_work(old: Sitting, new: Sitting) -> bool {
    old.counting() == new.counting() && old.section() == new.section()
}

fn share_a_section(one: Sitting, other: Sitting) -> bool {
    one.section().zip(other.section()).is_none_or(|(one, other)| one == other)
}

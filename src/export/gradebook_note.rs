//! What the teacher is told beside a gradebook, since the file does not show it.

use std::collections::BTreeSet;

use super::people::People;
use crate::marking::{Candidate, Item, Status};
use crate::model::PlayerId;

pub(super) fn note(items: &[Item], class: &[Candidate], people: &People) -> String {
    if items.is_empty() {
        return "No finished tournament counts, so the marks are empty. Those with format=points \
                and rank=skill do; --only chooses others.\n"
            .to_owned();
    }
    let names: Vec<&str> = items.iter().map(|item| item.name.as_str()).collect();
    let mut note = format!("Marks are from: {}\n", names.join(", "));
    for item in items {
        note += &attendance(item, class);
    }
    let unlisted = unlisted_players(items, people);
    if !unlisted.is_empty() {
        note += &format!(
            "Played, but not on the class list: {}\n\
             If one is a student's: gamehall admin link NAME ID\n",
            unlisted.join(", ")
        );
    }
    note
}

fn attendance(item: &Item, class: &[Candidate]) -> String {
    let statuses: Vec<Status> = class.iter().map(|&who| item.status(who)).collect();
    let count = |wanted| statuses.iter().filter(|&&status| status == wanted).count();
    let played = statuses.iter().filter(|status| matches!(status, Status::Played(_))).count();
    let (absent, excused, removed) =
        (count(Status::Absent), count(Status::Excused), count(Status::Removed));

    let mut text = format!("  {}: {played} played, {absent} absent, {excused} excused", item.name);
    for (others, word) in [(removed, "removed"), (count(Status::Open), "still open")] {
        if others > 0 {
            text += &format!(", {others} {word}");
        }
    }
    text += "\n";
    if absent > played + excused + removed
        && let Some(sitting) = item.sittings.iter().rfind(|one| !one.is_a_make_up)
    {
        let name = &sitting.name;
        text += &format!("    Warning: most were absent from {}, and get 0 for it.\n", item.name);
        if sitting.is_homework {
            text +=
                &format!("    If it was practice: gamehall admin homework set {name} counts=no\n");
        } else {
            text += &format!(
                "    If it was a make-up: gamehall admin tournament set {name} makeup=ITEM\n"
            );
            text += &format!(
                "    If it was practice: gamehall admin tournament set {name} counts=no\n"
            );
        }
    }
    text
}

/// Each may be a student who made an account of their own, and is getting 0 on their proper one.
fn unlisted_players(items: &[Item], people: &People) -> Vec<String> {
    let sittings = items.iter().flat_map(|item| &item.sittings);
    let entrants: BTreeSet<&PlayerId> = sittings.flat_map(|one| one.outcomes.keys()).collect();
    let unlisted = entrants
        .into_iter()
        .filter(|&&id| people.is_missing_from_the_list(id) && !people.is_staff(id));
    unlisted.filter_map(|id| people.players.get(id)).map(|player| player.name.to_string()).collect()
}

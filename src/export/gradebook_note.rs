//! What the teacher is told beside a gradebook, since the file does not show it.

use std::collections::BTreeSet;

use super::people::People;
use crate::marking::{Candidate, Item, Status};
use crate::model::PlayerId;

pub(super) fn note(items: &[Item], class: &[Candidate], people: &People) -> String {
    if items.is_empty() {
        return "Nothing is marked yet, so the marks are empty. Homework is, and so is a finished \
                tournament with counts=ITEM.\n"
            .to_owned();
    }
    let names: Vec<&str> = items.iter().map(|item| item.name.as_str()).collect();
    let mut note = format!("Marks are from: {}\n", names.join(", "));
    for item in items {
        let statuses: Vec<Status> = class.iter().map(|&who| item.status(who)).collect();
        note += &attendance(item, &statuses);
        note += &most_were_absent(item, class, &statuses).unwrap_or_default();
        note += &only_make_ups(item).unwrap_or_default();
        note += &excused_but_made_up(item, class, people).unwrap_or_default();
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

fn attendance(item: &Item, statuses: &[Status]) -> String {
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
    text + "\n"
}

/// `statuses` are those of the class, in its order.
fn most_were_absent(item: &Item, class: &[Candidate], statuses: &[Status]) -> Option<String> {
    let expected = statuses.iter().filter(|&&status| status != Status::NotExpected).count();
    let absent: Vec<Candidate> = class
        .iter()
        .zip(statuses)
        .filter_map(|(&who, &status)| (status == Status::Absent).then_some(who))
        .collect();
    if 2 * absent.len() <= expected {
        return None;
    }
    let ordinary = item.sittings.iter().filter(|sitting| !sitting.is_a_make_up);
    let most_missed = ordinary
        .max_by_key(|sitting| absent.iter().filter(|&&who| sitting.was_open_to(who)).count())?;

    let name = &most_missed.name;
    let mut text = format!("    Warning: most were absent from {}, and get 0 for it.\n", item.name);
    if most_missed.is_homework {
        text += &format!("    If it was practice: gamehall admin homework set {name} counts=no\n");
    } else {
        text +=
            &format!("    If it was a make-up: gamehall admin tournament set {name} makeup=ITEM\n");
        text +=
            &format!("    If it was practice: gamehall admin tournament set {name} counts=no\n");
    }
    Some(text)
}

/// As when what they made up for has been deleted, or has become practice.
fn only_make_ups(item: &Item) -> Option<String> {
    let name = &item.sittings.first()?.name;
    item.sittings.iter().all(|sitting| sitting.is_a_make_up).then(|| {
        format!(
            "    Warning: only make-ups count for {}, so nobody owes it.\n    \
             To change one: gamehall admin tournament set {name} makeup=ITEM (or counts=no)\n",
            item.name
        )
    })
}

/// An excuse outweighs a score, so their make-up counts only once it is taken back.
fn excused_but_made_up(item: &Item, class: &[Candidate], people: &People) -> Option<String> {
    let has_made_up = |who: Candidate| {
        let make_ups = item.sittings.iter().filter(|sitting| sitting.is_a_make_up);
        make_ups.filter_map(|sitting| sitting.outcome_of(who)).any(|outcome| outcome.has_begun)
    };
    let names: Vec<&str> = class
        .iter()
        .filter(|&&who| has_made_up(who) && item.status(who) == Status::Excused)
        .filter_map(|who| people.players.get(&who.account?))
        .map(|player| player.name.as_str())
        .collect();
    (!names.is_empty()).then(|| {
        format!(
            "    Still excused, though they played a make-up: {}\n    \
             To count it: gamehall admin tournament excuse {} NAME off\n",
            names.join(", "),
            item.name
        )
    })
}

/// Each may be a student who made an account of their own, and is getting 0 on their proper one.
fn unlisted_players(items: &[Item], people: &People) -> Vec<String> {
    let sittings = items.iter().flat_map(|item| &item.sittings);
    let entrants: BTreeSet<&PlayerId> = sittings.flat_map(|one| one.outcomes.keys()).collect();
    let unlisted = entrants
        .into_iter()
        .filter(|&&id| people.is_missing_from_the_list(id) && people.can_get_marks(id));
    unlisted.filter_map(|id| people.players.get(id)).map(|player| player.name.to_string()).collect()
}

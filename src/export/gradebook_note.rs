//! What the teacher is told beside a gradebook, since the file does not show it.

use std::collections::BTreeSet;

use super::people::People;
use crate::coursework::{Course, ItemStatus, MarkedItem, Member};
use crate::model::{PlayerId, Timestamp};

pub(super) struct Note<'a> {
    pub course: &'a Course,
    pub class: &'a [Member],
    pub people: &'a People,
    pub now: Timestamp,
}

impl Note<'_> {
    pub(super) fn about(&self, items: &[MarkedItem]) -> String {
        if items.is_empty() {
            return "Nothing is marked yet, so the marks are empty. Homework is, and so is a finished \
                    tournament with counts=ITEM.\n"
                .to_owned();
        }
        let names: Vec<&str> = items.iter().map(|one| one.item.name.as_str()).collect();
        let mut note = format!("Marks are from: {}\n", names.join(", "));
        for item in items {
            let status = |member| (member, self.course.status(item, member, self.now));
            let statuses: Vec<(&Member, ItemStatus)> = self.class.iter().map(status).collect();
            note += &attendance(item, &statuses);
            note += &self.most_were_absent(item, &statuses).unwrap_or_default();
            note += &only_make_ups(item).unwrap_or_default();
            note += &self.excused_but_made_up(item, &statuses).unwrap_or_default();
        }
        let unlisted = self.unlisted_players();
        if !unlisted.is_empty() {
            note += &format!(
                "Played, but not on the class list: {}\n\
                 If one is a student's: gamehall admin link NAME ID\n",
                unlisted.join(", ")
            );
        }
        note
    }

    fn most_were_absent(
        &self,
        item: &MarkedItem,
        statuses: &[(&Member, ItemStatus)],
    ) -> Option<String> {
        let absent = with_status(statuses, ItemStatus::Absent);
        let left_out = [ItemStatus::NotExpected, ItemStatus::Withdrawn];
        let expected = statuses.iter().filter(|(_, status)| !left_out.contains(status)).count();
        if 2 * absent.len() <= expected {
            return None;
        }
        let most_missed = item.ordinary_sittings().max_by_key(|&sitting| {
            absent
                .iter()
                .filter(|member| self.course.is_expected_at(sitting, member, self.now))
                .count()
        })?;

        let name = most_missed.name();
        let mut text =
            format!("    Warning: most were absent from {}, and get 0 for it.\n", item.item.name);
        if most_missed.is_homework() {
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
        Some(text)
    }

    /// An excuse outweighs a score, so their make-up counts only once it is taken back.
    fn excused_but_made_up(
        &self,
        item: &MarkedItem,
        statuses: &[(&Member, ItemStatus)],
    ) -> Option<String> {
        let has_made_up = |member: &&Member| {
            item.sittings.iter().any(|&one| one.is_a_make_up() && self.course.has_sat(one, member))
        };
        let excused = with_status(statuses, ItemStatus::Excused).into_iter();
        let names: Vec<String> =
            excused.filter(has_made_up).filter_map(|member| self.people.name_of(member)).collect();
        (!names.is_empty()).then(|| {
            format!(
                "    Still excused, though they played a make-up: {}\n    \
                 To count it: gamehall admin tournament excuse {} NAME off\n",
                names.join(", "),
                item.item.name
            )
        })
    }

    /// Each may be a student who made an account of their own, and is getting 0 on their proper one.
    fn unlisted_players(&self) -> Vec<String> {
        let records = &self.course.records;
        let entrants = records.results.keys().map(|(player, _)| player);
        let players: BTreeSet<&PlayerId> = entrants.chain(records.attempts.keys()).collect();
        let people = self.people;
        let unlisted = players
            .into_iter()
            .filter(|&&id| people.is_missing_from_the_list(id) && people.can_get_marks(id));
        unlisted
            .filter_map(|id| people.players.get(id))
            .map(|player| player.name.to_string())
            .collect()
    }
}

fn with_status<'a>(statuses: &[(&'a Member, ItemStatus)], wanted: ItemStatus) -> Vec<&'a Member> {
    statuses.iter().filter(|(_, status)| *status == wanted).map(|&(member, _)| member).collect()
}

fn attendance(item: &MarkedItem, statuses: &[(&Member, ItemStatus)]) -> String {
    let count =
        |word: &str| statuses.iter().filter(|(_, status)| <&str>::from(status) == word).count();
    let [played, absent, excused] = ["played", "absent", "excused"].map(count);
    let mut text =
        format!("  {}: {played} played, {absent} absent, {excused} excused", item.item.name);
    for (word, wording) in
        [("removed", "removed"), ("open", "still open"), ("withdrawn", "withdrawn")]
    {
        if count(word) > 0 {
            text += &format!(", {} {wording}", count(word));
        }
    }
    text + "\n"
}

/// As when what they made up for has been deleted, or has become practice.
fn only_make_ups(item: &MarkedItem) -> Option<String> {
    let name = item.sittings.first()?.name();
    item.ordinary_sittings().next().is_none().then(|| {
        format!(
            "    Warning: only make-ups count for {}, so nobody owes it.\n    \
             To change one: gamehall admin tournament set {name} makeup=ITEM (or counts=no)\n",
            item.item.name
        )
    })
}

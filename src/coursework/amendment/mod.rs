//! One admin command, worked out on a copy of the course. Its edits land in one commit, or not at all.

mod homework;
mod items;
mod rulings;

use jiff::tz::TimeZone;

use super::{
    AttemptKey, Counting, Course, Homework, Item, Member, Person, Ruling, SittingId, staff,
};
use crate::model::{PlayerId, Refusal, Timestamp, Title, TournamentId};

/// Who gives a command.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Official {
    /// `None` for `gamehall admin`, and for a guest with the key.
    pub account: Option<PlayerId>,
    /// If not, they are staff.
    pub has_key: bool,
}

/// One thing to store.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    AddItem(Item),
    SetCounting(TournamentId, Counting),
    /// Adds it, or replaces its terms.
    PutHomework(Homework),
    EndAttempt(AttemptKey, Timestamp),
    AddRuling(Ruling),
    AddDebt(Person, SittingId),
}

pub(crate) struct Amendment {
    /// As the edits so far leave it.
    course: Course,
    /// Those whose records have been read.
    class: Vec<Member>,
    official: Official,
    /// The current one.
    season: Title,
    zone: TimeZone,
    now: Timestamp,
    edits: Vec<Edit>,
    /// What the effect is checked against. `None` if the command needs no check.
    before: Option<Course>,
}

impl Amendment {
    pub(crate) fn new(
        course: Course,
        class: Vec<Member>,
        official: Official,
        season: Title,
        zone: TimeZone,
        now: Timestamp,
    ) -> Self {
        let before = (!official.has_key).then(|| course.clone());
        Self { course, class, official, season, zone, now, edits: Vec::new(), before }
    }

    pub(crate) fn course(&self) -> &Course {
        &self.course
    }

    pub(crate) fn class(&self) -> &[Member] {
        &self.class
    }

    /// What to store, if the official may have that effect.
    pub(crate) fn checked_edits(&self) -> Result<&[Edit], Refusal> {
        if let Some(before) = &self.before {
            staff::check_effect(before, &self.course, &self.class, self.now)?;
        }
        Ok(&self.edits)
    }

    fn apply(&mut self, edit: Edit) {
        let Course { items, tournaments, homework, last_homework, records } = &mut self.course;
        match edit.clone() {
            Edit::AddItem(item) => items.push(item),
            Edit::SetCounting(id, counting) => {
                if let Some(tournament) = tournaments.iter_mut().find(|one| one.id == id) {
                    tournament.counting = counting;
                }
            }
            Edit::PutHomework(put) => match homework.iter_mut().find(|one| one.id == put.id) {
                Some(old) => *old = put,
                None => {
                    *last_homework = put.id;
                    homework.push(put);
                }
            },
            Edit::EndAttempt(key, time) => {
                let theirs = records.attempts.entry(key.player).or_default();
                if let Some(attempt) = theirs.iter_mut().find(|one| one.key == key) {
                    attempt.is_ended = true;
                    attempt.ended = Some(time);
                }
            }
            Edit::AddRuling(ruling) => records.add_ruling(ruling),
            Edit::AddDebt(person, sitting) => {
                records.debts.insert((person, sitting));
            }
        }
        self.edits.push(edit);
    }
}

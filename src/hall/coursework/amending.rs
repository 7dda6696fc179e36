//! How a command that changes the course is carried out: read, take the gates, work it out, commit.

use tokio::sync::{RwLockReadGuard, RwLockWriteGuard};

use crate::coursework::{Amendment, Course, Edit, Official, Person, Ruling};
use crate::hall::players::Gate;
use crate::hall::{Hall, calendar_now};
use crate::model::{OptionFault, PlayerId, Refusal, Title};
use crate::store::{Change, Scope};

/// An amendment, with the gates that keep what it was read from true. Dropping it changes nothing.
pub(in crate::hall) struct Draft<'hall> {
    pub amendment: Amendment,
    /// That of the player whom it is about. It includes the season's.
    pub gate: Option<Gate<'hall>>,
    _season: Option<RwLockReadGuard<'hall, ()>>,
    _coursework: RwLockWriteGuard<'hall, ()>,
}

impl Hall {
    /// `names` are those of the sittings and items that the command is about.
    pub(in crate::hall) async fn draft(
        &self,
        official: Official,
        names: Vec<Title>,
        about: Option<PlayerId>,
    ) -> Result<Draft<'_>, Refusal> {
        loop {
            let revision = self.coursework.revision();
            let course = self.coursework.read(Scope::Work(names.clone())).await?;
            let (gate, _season) = match about {
                Some(player) => (Some(self.players.gate(player).await?), None),
                None => (None, Some(self.players.hold_season().await)),
            };
            let _coursework = self.coursework.gate.write().await;
            if revision == self.coursework.revision() {
                let (class, season) = (self.players.class(), self.players.season().name);
                let amendment =
                    Amendment::new(course, class, official, season, self.zone(), calendar_now());
                return Ok(Draft { amendment, gate, _season, _coursework });
            }
        }
    }

    /// Stores `changes` and then the draft's edits, in one commit.
    pub(in crate::hall) async fn commit(
        &self,
        draft: &Draft<'_>,
        mut changes: Vec<Change>,
    ) -> Result<(), Refusal> {
        let edits = draft.amendment.checked_edits()?;
        edits.iter().try_for_each(|edit| self.check_no_attempt_has_just_begun(edit))?;
        changes.extend(edits.iter().map(|edit| Change::Course(Box::new(edit.clone()))));
        self.writer.write(Change::Together(changes)).await?;

        for edit in edits {
            self.coursework.keep(edit);
            match edit {
                Edit::SetCounting(tournament, counting) => {
                    self.contests.set_counts(*tournament, counting.counts())
                }
                Edit::AddRuling(ruling) => self.log_ruling(ruling, draft.amendment.course()),
                _ => {}
            }
        }
        self.coursework.revise();
        self.room.openings_changed();
        Ok(())
    }

    fn check_no_attempt_has_just_begun(&self, edit: &Edit) -> Result<(), Refusal> {
        if let Edit::PutHomework(new) = edit
            && self.coursework.begun.lock().contains(&new.id)
            && self.coursework.homework(&new.name)?.plan != new.plan
        {
            return Err(OptionFault::FixedOnceBegun.into());
        }
        Ok(())
    }

    /// It names accounts, and never a student's real name or ID.
    fn log_ruling(&self, ruling: &Ruling, course: &Course) {
        let account = match ruling.about {
            Person::Account(player) => Some(player),
            Person::Student(key) => {
                self.players.class_list().get(key).and_then(|stored| stored.account)
            }
        };
        let name_of =
            |player: Option<PlayerId>| Some(self.players.name_of(player?).ok()?.to_string());
        let terms = ruling.kind.terms();
        tracing::info!(
            decision = <&str>::from(ruling.kind),
            work = course.subject_of(ruling.kind).map(|(name, _)| name.as_str()),
            account = name_of(account),
            due = terms.due.map(tracing::field::display),
            attempts = terms.attempts,
            by = name_of(ruling.by),
            "ruling"
        );
    }
}

//! Keeping each marked tournament told whom its item's other sittings let in or keep out, so that a
//! menu or a `join` need not read the disk.

use std::sync::atomic::Ordering;

use crate::coursework::{Course, Sitting};
use crate::hall::{Hall, calendar_now};
use crate::model::{Refusal, Title};
use crate::store::Scope;

impl Hall {
    /// For after anything that can change who has sat an item, or who was absent from it.
    pub(crate) async fn review_guest_lists(&self) {
        let names = self.contests.unfinished_and_marked();
        if names.is_empty() {
            return;
        }
        let review = self.coursework.reviews_begun.fetch_add(1, Ordering::SeqCst) + 1;
        let Ok(course) = self.coursework.read(Scope::Work(names)).await else { return };
        // A review that began later has read more.
        let mut applied = self.coursework.last_review_applied.lock();
        if review > *applied {
            *applied = review;
            self.set_guest_lists(&course);
        }
    }

    /// `course` has the records of every marked tournament that is not over.
    pub(in crate::hall) fn set_guest_lists(&self, course: &Course) {
        let (class, now) = (self.players.class(), calendar_now());
        for contest in self.contests.live() {
            if let Some(sitting) = contest.id().and_then(|id| course.tournament(id).ok())
                && contest.set_guest_list(course.guest_list(sitting, &class, now))
            {
                self.room.openings_changed();
            }
        }
    }

    /// How many students a tournament is for.
    pub(crate) async fn count_audience(&self, name: &Title) -> Result<usize, Refusal> {
        let course = self.coursework.read(Scope::Work(vec![name.clone()])).await?;
        let tournament = course.tournaments.iter().find(|one| one.name == *name);
        let sitting = Sitting::Tournament(tournament.ok_or(Refusal::UnknownTournament)?);
        let class = self.players.class();
        Ok(course.audience(sitting, &class, calendar_now()).len())
    }
}

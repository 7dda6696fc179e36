//! The hall's part for marked work. The rules are in [`crate::coursework`].
//!
//! Only the terms of homework are in memory, since every menu asks about them. Records are read
//! when they are needed, with no gate held, and [`Revision`] says whether they are still true.

mod amending;
mod assignments;
mod attempts;
mod commands;
mod guest_lists;
mod marks;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) use assignments::{Assignment, ClassProgress};
pub(crate) use attempts::{AttemptResult, OpenAttempt, OwnAttempts, WayOfPlaying};
pub(crate) use marks::{AttemptNote, CaseNotes, Marks, RulingNote};
use parking_lot::{Mutex, RwLock};

use super::readers::{Lane, Readers};
use crate::coursework::{
    AttemptRecord, Course, Edit, Extension, Homework, HomeworkId, HomeworkStanding, Person, Ruling,
    RulingKind,
};
use crate::model::{PlayerId, Refusal, Timestamp, Title};
use crate::store::{Database, Scope, StoreError};

/// Is different after each command that changes the course. The default is never current.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Revision(u64);

pub(crate) struct Coursework {
    /// Of every season, oldest first.
    homework: RwLock<Vec<Arc<Homework>>>,
    extensions: RwLock<HashMap<(HomeworkId, PlayerId), Extension>>,
    /// Homework at which an attempt has begun since the server started. A read may have missed it.
    begun: Mutex<HashSet<HomeworkId>>,
    /// Moves in attempts share this, and a command takes it alone.
    gate: tokio::sync::RwLock<()>,
    revision: AtomicU64,
    last_look_at_deadlines: Mutex<Timestamp>,
    /// Reviews of the guest lists are numbered as they begin.
    reviews_begun: AtomicU64,
    last_review_applied: Mutex<u64>,
    readers: Arc<Readers>,
}

impl Coursework {
    pub(super) fn load(database: &Database, readers: &Arc<Readers>) -> Result<Self, StoreError> {
        let coursework = Self {
            homework: RwLock::new(database.all_homework()?.into_iter().map(Arc::new).collect()),
            extensions: RwLock::default(),
            begun: Mutex::default(),
            gate: tokio::sync::RwLock::default(),
            revision: AtomicU64::new(1),
            last_look_at_deadlines: Mutex::default(),
            reviews_begun: AtomicU64::new(0),
            last_review_applied: Mutex::default(),
            readers: readers.clone(),
        };
        for ruling in database.extensions()? {
            coursework.keep(&Edit::AddRuling(ruling));
        }
        Ok(coursework)
    }

    pub(crate) fn homework(&self, name: &Title) -> Result<Arc<Homework>, Refusal> {
        self.homework
            .read()
            .iter()
            .find(|one| one.name == *name)
            .cloned()
            .ok_or(Refusal::UnknownHomework)
    }

    /// Oldest first.
    pub(super) fn homework_where(
        &self,
        is_wanted: impl Fn(&Homework) -> bool,
    ) -> Vec<Arc<Homework>> {
        self.homework.read().iter().filter(|one| is_wanted(one)).cloned().collect()
    }

    /// Whether one has since this was last asked.
    pub(super) fn has_a_deadline_just_passed(&self) -> bool {
        let now = super::calendar_now();
        let since = std::mem::replace(&mut *self.last_look_at_deadlines.lock(), now);
        let is_new = |due: Timestamp| since < due && due <= now;
        let for_the_class = self.homework.read().iter().any(|one| is_new(one.due));
        for_the_class || self.extensions.read().values().any(|terms| terms.due.is_some_and(is_new))
    }

    /// A season cannot end while anyone has time left.
    pub(crate) fn check_all_is_closed(&self, now: Timestamp) -> Result<(), Refusal> {
        let extensions = self.extensions.read().clone();
        let is_open = |homework: &Homework| {
            let mut own_terms = extensions.iter().filter(|((id, _), _)| *id == homework.id);
            homework.due > now || own_terms.any(|(_, terms)| terms.due > Some(now))
        };
        match self.homework_where(is_open).first() {
            Some(homework) => Err(Refusal::HomeworkOpen(homework.name.clone())),
            None => Ok(()),
        }
    }

    pub(super) async fn attempts_by(
        &self,
        player: PlayerId,
    ) -> Result<Vec<AttemptRecord>, Refusal> {
        if self.homework.read().is_empty() {
            return Ok(Vec::new());
        }
        self.readers.read(Lane::OnePlayer, move |database| database.attempts_by(player)).await
    }

    /// For an account whose deletion has been committed.
    pub(super) fn forget(&self, player: PlayerId) {
        self.extensions.write().retain(|&(_, extended), _| extended != player);
    }

    /// Outdates every read so far. It follows a commit, while its gate is still held.
    pub(super) fn revise(&self) {
        self.revision.fetch_add(1, Ordering::SeqCst);
    }

    fn revision(&self) -> Revision {
        Revision(self.revision.load(Ordering::SeqCst))
    }

    fn standing(
        &self,
        homework: &Homework,
        player: PlayerId,
        attempts: &[AttemptRecord],
        now: Timestamp,
    ) -> HomeworkStanding {
        let extension = self.extensions.read().get(&(homework.id, player)).copied();
        homework.standing(extension, attempts, now)
    }

    async fn read(&self, scope: Scope) -> Result<Course, Refusal> {
        let lane =
            if matches!(scope, Scope::OneStudent(_)) { Lane::OnePlayer } else { Lane::WholeClass };
        self.readers.read(lane, move |database| database.course(&scope)).await
    }

    /// Puts an edit that has been committed into memory, if it is about what is kept there.
    fn keep(&self, edit: &Edit) {
        match edit {
            Edit::PutHomework(put) => {
                let mut homework = self.homework.write();
                homework.retain(|one| one.id != put.id);
                homework.push(Arc::new(put.clone()));
                homework.sort_by_key(|one| one.id);
            }
            Edit::AddRuling(Ruling {
                about: Person::Account(player),
                kind: RulingKind::Extended(homework, terms),
                ..
            }) => {
                self.extensions.write().insert((*homework, *player), *terms);
            }
            _ => {}
        }
    }
}

//! What homework is due for a student, and how the class is getting on.

use super::OwnAttempts;
use crate::coursework::{
    AttemptRecord, Homework, HomeworkStanding, ItemStatus, Member, Plan, Sitting,
};
use crate::hall::{Hall, Visit, calendar_now};
use crate::model::{Counts, LocalTime, Millionths, Name, PlayerId, Refusal, Section, Title};
use crate::store::Scope;

/// A piece of homework as it stands for one student or, with nothing used, for the class.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub name: Title,
    pub plan: Plan,
    pub section: Option<Section>,
    pub counts: Counts,
    pub due: LocalTime,
    pub standing: HomeworkStanding,
    pub needs_source: bool,
    /// `None` with no web pages.
    pub handout: Option<String>,
}

#[derive(Debug)]
pub(crate) struct ClassProgress {
    pub assignment: Assignment,
    pub students: usize,
    pub tried: usize,
    pub solved: usize,
    /// Account names, or the real name of a student who has none.
    pub not_begun: Vec<String>,
    /// Those who have tried it and not solved it, with the lowest score first.
    pub stuck: Vec<(String, HomeworkStanding)>,
    /// Those whose own deadline is later than the class's.
    pub extended: Vec<(Name, LocalTime)>,
}

impl Hall {
    pub(super) fn assignment(&self, homework: &Homework, standing: HomeworkStanding) -> Assignment {
        Assignment {
            name: homework.name.clone(),
            plan: homework.plan.clone(),
            section: homework.section.clone(),
            counts: homework.counting.counts(),
            due: self.local_time(standing.due),
            standing,
            needs_source: homework.needs_source,
            handout: self.web_url.get().map(|url| format!("{url}/homework/{}", homework.name)),
        }
    }

    /// On the class's terms, which are no secret.
    pub(crate) fn assignment_for_anyone(&self, name: &Title) -> Result<Assignment, Refusal> {
        let homework = self.coursework.homework(name)?;
        Ok(self.assignment(&homework, homework.standing(None, &[], calendar_now())))
    }

    /// Closed or not.
    pub(crate) fn own_assignment(
        &self,
        name: &Title,
        visit: &Visit,
        own: Option<&OwnAttempts>,
    ) -> Result<Assignment, Refusal> {
        let homework = self.coursework.homework(name)?;
        self.check_would_be_marked(&homework, visit.id)?;
        let standing =
            self.coursework.standing(&homework, visit.id, records_of(own), calendar_now());
        Ok(self.assignment(&homework, standing))
    }

    pub(crate) fn open_homework(
        &self,
        visit: &Visit,
        own: Option<&OwnAttempts>,
    ) -> Vec<Assignment> {
        // Every menu asks, and mostly there is none.
        if visit.is_guest || self.coursework.homework.read().is_empty() {
            return Vec::new();
        }
        let (attempts, now) = (records_of(own), calendar_now());
        let mut open = Vec::new();
        for homework in self.coursework.homework_where(|_| true) {
            let standing = self.coursework.standing(&homework, visit.id, attempts, now);
            if !standing.is_closed
                && self.check_is_for(&homework, visit.id, standing, attempts).is_ok()
            {
                open.push(self.assignment(&homework, standing));
            }
        }
        open
    }

    /// What the menu mentions.
    pub(crate) fn homework_to_do(
        &self,
        visit: &Visit,
        own: Option<&OwnAttempts>,
    ) -> Vec<Assignment> {
        let mut open = self.open_homework(visit, own);
        open.retain(|assignment| assignment.standing.can_be_improved());
        open
    }

    /// For admins, closed homework included.
    pub(crate) fn homework_of_the_season(&self) -> Vec<Assignment> {
        let (season, now) = (self.players.season().name, calendar_now());
        let homework = self.coursework.homework_where(|one| one.season == season);
        homework.iter().map(|one| self.assignment(one, one.standing(None, &[], now))).collect()
    }

    pub(crate) async fn class_progress(&self, name: &Title) -> Result<ClassProgress, Refusal> {
        let course = self.coursework.read(Scope::Work(vec![name.clone()])).await?;
        let (homework, now) = (course.homework_named(name)?, calendar_now());
        let sitting = Sitting::Homework(homework);
        let item = homework.counting.item_id().and_then(|id| course.marked_item(id));
        let owes_it = |member: &Member| {
            let status = item.as_ref().map(|item| course.status(item, member, now));
            matches!(status, None | Some(ItemStatus::Open(None) | ItemStatus::Absent))
        };
        let mut progress = ClassProgress {
            assignment: self.assignment(homework, homework.standing(None, &[], now)),
            students: 0,
            tried: 0,
            solved: 0,
            not_begun: Vec::new(),
            stuck: Vec::new(),
            extended: Vec::new(),
        };
        for member in self.players.class() {
            let standing = course.standing(homework, member.account, now);
            if standing.used == 0 && !course.is_expected_at(sitting, &member, now) {
                continue;
            }
            progress.students += 1;
            progress.tried += usize::from(standing.used > 0);
            progress.solved += usize::from(standing.best == Some(Millionths::WHOLE));
            if standing.used > 0 && standing.best != Some(Millionths::WHOLE) {
                progress.stuck.push((self.players.label(&member), standing));
            } else if standing.used == 0 && owes_it(&member) {
                progress.not_begun.push(self.players.label(&member));
            }
            if let Some(name) = member.account.and_then(|id| self.players.name_of(id).ok())
                && standing.due > homework.due
            {
                progress.extended.push((name, self.local_time(standing.due)));
            }
        }
        progress.not_begun.sort();
        progress.stuck.sort_by_key(|(label, standing)| (standing.best, label.clone()));
        progress.extended.sort();
        Ok(progress)
    }

    /// Explains an empty list of homework to an account for which it is empty only for that reason.
    pub(crate) fn check_no_homework_is_withheld(&self, visit: &Visit) -> Result<(), Refusal> {
        let now = calendar_now();
        let open = self.coursework.homework_where(|one| one.due > now);
        open.iter().try_for_each(|one| self.check_would_be_marked(one, visit.id))
    }

    /// An account that is not on the class list must not believe that it has handed anything in.
    pub(super) fn check_would_be_marked(
        &self,
        homework: &Homework,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        if homework.counting.item().is_some() {
            self.players.check_is_on_the_list(player)?;
        }
        Ok(())
    }

    pub(super) fn check_is_for(
        &self,
        homework: &Homework,
        player: PlayerId,
        standing: HomeworkStanding,
        attempts: &[AttemptRecord],
    ) -> Result<(), Refusal> {
        if self.players.is_staff(player) {
            return Ok(());
        }
        self.check_would_be_marked(homework, player)?;
        let is_in_its_section = self
            .players
            .class_list()
            .of_account(player)
            .is_some_and(|stored| stored.student.sections().fit(homework.section.as_ref()));
        let tried_in_its_item = self.coursework.homework_where(|other| {
            other.counting.item_id() == homework.counting.item_id()
                && attempts.iter().any(|attempt| attempt.key.homework == other.id)
        });
        homework.check_is_for(standing, is_in_its_section, !tried_in_its_item.is_empty())
    }
}

fn records_of(own: Option<&OwnAttempts>) -> &[AttemptRecord] {
    own.map_or(&[], |own| &own.records)
}

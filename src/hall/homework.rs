//! A student's homework: what is due, and how the class is getting on.

use std::sync::Arc;

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;

use super::{Desk, Hall, Visit};
use crate::marking::Candidate;
use crate::model::{Deadline, Millionths, Name, PlayerId, Refusal, Title};
use crate::store::{AttemptSummary, Homework};
use crate::tournament::{HomeworkOptions, Settings, Terms};

/// A piece of homework as it stands for one student or, with nothing used, for the class.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Assignment {
    pub name: Title,
    pub settings: Arc<Settings>,
    pub due: Deadline,
    pub attempts: u32,
    /// One that is under way included.
    pub used: u32,
    /// Of the attempts that are over.
    pub best: Option<Millionths>,
    pub is_under_way: bool,
}

#[derive(Debug)]
pub(crate) struct ClassProgress {
    pub assignment: Assignment,
    pub students: usize,
    pub tried: usize,
    pub solved: usize,
    /// Account names, or the real name of a student who has none.
    pub not_begun: Vec<String>,
    /// Those whose own deadline is later than the class's.
    pub extended: Vec<(Name, Deadline)>,
}

impl Assignment {
    pub(crate) fn attempts_left(&self) -> u32 {
        self.attempts.saturating_sub(self.used)
    }

    fn can_be_improved(&self) -> bool {
        self.best != Some(Millionths::WHOLE) && (self.is_under_way || self.attempts_left() > 0)
    }
}

impl Hall {
    pub(crate) fn local_time(&self) -> ZonedDateTime {
        jiff::Timestamp::now().to_zoned_datetime(
            self.config.server.time_zone.clone().unwrap_or_else(TimeZone::system),
        )
    }

    /// With no player, on the class's terms.
    pub(crate) fn assignment(
        &self,
        homework: &Homework,
        player: Option<PlayerId>,
        desk: Option<&Desk>,
    ) -> Assignment {
        let due = player.map_or(&homework.terms.due, |player| homework.due_for(player));
        let own = || {
            desk.iter()
                .flat_map(|desk| &desk.attempts)
                .filter(|one| one.key.homework == homework.id)
        };
        let is_over = |attempt: &&AttemptSummary| attempt.is_over || due.has_passed();
        Assignment {
            name: homework.name.clone(),
            settings: homework.terms.settings.clone(),
            due: due.shown_in(self.local_time().time_zone()),
            attempts: player
                .map_or(homework.terms.attempts, |player| homework.attempts_for(player)),
            used: own().map(|attempt| attempt.key.number).max().unwrap_or(0),
            best: own().filter(is_over).map(|attempt| attempt.score).max(),
            is_under_way: own().any(|attempt| !is_over(&attempt)),
        }
    }

    pub(crate) fn open_homework(&self, visit: &Visit, desk: Option<&Desk>) -> Vec<Assignment> {
        let mut open = self
            .contests
            .homework_where(|one| !visit.is_guest && !one.due_for(visit.id).has_passed());
        open.retain(|one| self.check_is_for(one, visit.id, desk).is_ok());
        open.iter().map(|one| self.assignment(one, Some(visit.id), desk)).collect()
    }

    /// What the menu mentions.
    pub(crate) fn homework_to_do(&self, visit: &Visit, desk: Option<&Desk>) -> Vec<Assignment> {
        let mut open = self.open_homework(visit, desk);
        open.retain(Assignment::can_be_improved);
        open
    }

    /// For admins, closed homework included.
    pub(crate) fn homework_of_the_season(&self) -> Vec<Assignment> {
        let season = self.players.season().name;
        self.contests
            .homework_where(|one| one.season == season)
            .iter()
            .map(|one| self.assignment(one, None, None))
            .collect()
    }

    pub(crate) async fn class_progress(
        &self,
        homework: &Arc<Homework>,
    ) -> Result<ClassProgress, Refusal> {
        let sitting = self.contests.homework_sitting(homework).await?;
        let score = |who: Candidate| sitting.outcome_of(who).and_then(|outcome| outcome.accuracy);
        let mut class = self.players.candidates(None);
        class.retain(|&who| sitting.was_open_to(who) || score(who).is_some());
        let waiting =
            class.iter().filter(|&&who| score(who).is_none() && !sitting.excused.has(who));
        let mut not_begun: Vec<String> = waiting.map(|&who| self.players.label(who)).collect();
        not_begun.sort();
        Ok(ClassProgress {
            assignment: self.assignment(homework, None, None),
            students: class.len(),
            tried: class.iter().filter_map(|&who| score(who)).count(),
            solved: class.iter().filter(|&&who| score(who) == Some(Millionths::WHOLE)).count(),
            not_begun,
            extended: self.later_deadlines(homework),
        })
    }

    fn later_deadlines(&self, homework: &Homework) -> Vec<(Name, Deadline)> {
        let mut deadlines = Vec::new();
        for &player in homework.extensions.keys() {
            let due = homework.due_for(player);
            if let Ok(name) = self.players.name_of(player)
                && *due > homework.terms.due
            {
                deadlines.push((name, due.shown_in(self.local_time().time_zone())));
            }
        }
        deadlines.sort();
        deadlines
    }

    pub(crate) async fn create_homework(
        &self,
        title: Title,
        terms: Terms,
    ) -> Result<Arc<Homework>, Refusal> {
        let _season = self.players.hold_season().await;
        self.contests.create_homework(title, terms).await
    }

    /// Without `may_recount`, what it counts for, and for whom, are fixed.
    pub(crate) async fn change_homework(
        &self,
        title: &Title,
        options: &HomeworkOptions,
        may_recount: bool,
    ) -> Result<Arc<Homework>, Refusal> {
        let _season = self.players.hold_season().await;
        self.contests.change_homework(title, options, may_recount).await
    }

    pub(crate) async fn extend_homework(
        &self,
        title: &Title,
        name: &Name,
        options: &HomeworkOptions,
    ) -> Result<Assignment, Refusal> {
        let gate = self.players.gate_of(name).await?;
        self.check_would_be_marked(&*self.contests.homework(title)?, gate.id)?;
        let homework = self.contests.extend_homework(title, gate.id, options).await?;
        Ok(self.assignment(&homework, Some(gate.id), None))
    }

    /// An account that is not on the class list must not believe that it has handed anything in.
    pub(crate) fn check_would_be_marked(
        &self,
        homework: &Homework,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        if homework.terms.settings.counts.is_marked() {
            self.players.check_is_on_the_list(player)?;
        }
        Ok(())
    }

    /// Explains an empty list of homework to an account for which it is empty only for that reason.
    pub(crate) fn check_no_homework_is_withheld(&self, visit: &Visit) -> Result<(), Refusal> {
        let open = self.contests.homework_where(|one| !one.due_for(visit.id).has_passed());
        open.iter().try_for_each(|one| self.check_would_be_marked(one, visit.id))
    }

    pub(super) fn check_is_for(
        &self,
        homework: &Homework,
        player: PlayerId,
        desk: Option<&Desk>,
    ) -> Result<(), Refusal> {
        if self.players.is_staff(player) {
            return Ok(());
        }
        self.check_would_be_marked(homework, player)?;
        let Some(section) = &homework.terms.settings.section else { return Ok(()) };
        let is_a_member = self
            .players
            .class_list()
            .of_account(player)
            .is_some_and(|one| one.student.sections().include(section));
        // Someone who has begun, and then changed section, may finish.
        let has_begun = desk
            .is_some_and(|desk| desk.attempts.iter().any(|one| one.key.homework == homework.id));
        if is_a_member || has_begun || homework.extensions.contains_key(&player) {
            Ok(())
        } else {
            Err(Refusal::OtherSection(section.clone()))
        }
    }
}

//! A student's homework: what is due, and the attempt that they are playing.

use std::sync::Arc;

use jiff::ZonedDateTime;
use jiff::tz::TimeZone;

use super::{Hall, PlayedIn, Visit};
use crate::games::Game;
use crate::marking::Candidate;
use crate::model::{Deadline, Millionths, Name, PlayerId, Refusal, Title};
use crate::store::{AttemptChange, AttemptKey, AttemptSummary, Change, Homework};
use crate::tournament::{Act, Attempt, HomeworkOptions, Seed, Settings};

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
pub(crate) struct AttemptResult {
    pub assignment: Assignment,
    pub accuracy: Millionths,
    pub wins: usize,
}

#[derive(Debug)]
pub(crate) struct ClassProgress {
    pub assignment: Assignment,
    pub students: usize,
    pub tried: usize,
    pub solved: usize,
    /// Account names, or the real name of a student who has none.
    pub not_begun: Vec<String>,
}

/// What a session keeps of its player's homework, so that the hall need keep nothing.
///
/// A player has one session, and a closed one gets no gate, so this is never behind the disk.
#[derive(Debug, Default)]
pub(crate) struct Desk {
    attempts: Vec<AttemptSummary>,
    open: Option<OpenAttempt>,
}

#[derive(Debug)]
struct OpenAttempt {
    homework: Arc<Homework>,
    key: AttemptKey,
    attempt: Attempt,
}

impl Assignment {
    pub(crate) fn attempts_left(&self) -> u32 {
        self.attempts.saturating_sub(self.used)
    }

    fn can_be_improved(&self) -> bool {
        self.best != Some(Millionths::WHOLE) && (self.is_under_way || self.attempts_left() > 0)
    }
}

impl Desk {
    pub(crate) fn attempt(&self) -> Option<&Attempt> {
        self.open.as_ref().map(|open| &open.attempt)
    }

    pub(crate) fn rounds(&self) -> u32 {
        self.open.as_ref().map_or(0, |open| open.homework.terms.settings.rounds)
    }

    /// Returns the name of the homework, if an attempt was open.
    pub(crate) fn park(&mut self) -> Option<Title> {
        self.open.take().map(|open| open.homework.name.clone())
    }

    fn note(&mut self, summary: AttemptSummary) {
        self.attempts.retain(|other| other.key != summary.key);
        self.attempts.push(summary);
    }
}

impl Hall {
    pub(crate) fn local_time(&self) -> ZonedDateTime {
        jiff::Timestamp::now().to_zoned_datetime(
            self.config.server.time_zone.clone().unwrap_or_else(TimeZone::system),
        )
    }

    /// `None` for someone who has never begun an attempt, which costs them no memory.
    pub(crate) async fn desk_of(&self, player: PlayerId) -> Result<Option<Box<Desk>>, Refusal> {
        let attempts = self.contests.attempts_by(player).await?;
        Ok((!attempts.is_empty()).then(|| Box::new(Desk { attempts, open: None })))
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
        })
    }

    pub(crate) async fn extend_homework(
        &self,
        title: &Title,
        name: &Name,
        options: &HomeworkOptions,
    ) -> Result<Assignment, Refusal> {
        let gate = self.players.gate_of(name).await?;
        let homework = self.contests.extend_homework(title, gate.id, options).await?;
        Ok(self.assignment(&homework, Some(gate.id), None))
    }

    fn check_is_for(
        &self,
        homework: &Homework,
        player: PlayerId,
        desk: Option<&Desk>,
    ) -> Result<(), Refusal> {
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

    /// Continues the attempt that is under way or, if `may_begin`, begins one. Returns how things
    /// stood before.
    pub(crate) async fn open_attempt(
        &self,
        visit: &Visit,
        title: &Title,
        desk: &mut Desk,
        may_begin: bool,
    ) -> Result<Assignment, Refusal> {
        let _gate = self.players.gate_for(visit).await?;
        let _terms = self.contests.hold_homework().await;
        let homework = self.contests.homework(title)?;
        // A deadline that passed and then moved has ended an attempt without this session.
        desk.attempts = self.contests.attempts_by(visit.id).await?;
        self.check_is_for(&homework, visit.id, Some(desk))?;
        let before = self.assignment(&homework, Some(visit.id), Some(desk));
        let mut key = AttemptKey { homework: homework.id, player: visit.id, number: before.used };

        let attempt = if before.due.has_passed() {
            return Err(Refusal::HomeworkClosed(before.due));
        } else if before.is_under_way {
            self.contests.attempt(&homework, key).await?
        } else if !may_begin {
            return Err(Refusal::NoAttempt);
        } else if before.attempts_left() == 0 {
            return Err(Refusal::NoAttemptsLeft);
        } else {
            key.number += 1;
            let seed = Seed::from_bytes(rand::random());
            self.writer.write(Change::Attempt(key, AttemptChange::Begin(seed.clone()))).await?;
            desk.note(AttemptSummary { key, score: Millionths(0), is_over: false });
            Attempt::new(homework.terms.settings.clone(), seed)
        };
        desk.open = Some(OpenAttempt { homework, key, attempt });
        Ok(before)
    }

    /// Returns the game as the act left it.
    pub(crate) async fn act_in_attempt(
        &self,
        visit: &Visit,
        desk: &mut Desk,
        act: Act,
    ) -> Result<Game, Refusal> {
        let gate = self.players.gate_for(visit).await?;
        let _terms = self.contests.hold_homework().await;
        self.check_still_open(desk).await?;
        let open = desk.open.as_mut().ok_or(Refusal::NoAttempt)?;
        let turned = open.attempt.try_act(act)?;
        let (key, score, is_over) = (open.key, turned.score, turned.is_the_last);
        let change = AttemptChange::Advance { written: turned.written.clone(), score, is_over };
        self.writer.write(Change::Attempt(key, change)).await?;

        let game = open.attempt.keep(turned).ok_or(Refusal::NoAttempt)?;
        desk.note(AttemptSummary { key, score, is_over });
        if act == Act::Forfeit || game.outcome().is_some() {
            self.players.keep_for_review(&gate, game.clone(), PlayedIn::Round)?;
        }
        Ok(game)
    }

    /// Games that have not been played count 0.
    pub(crate) async fn end_attempt(
        &self,
        visit: &Visit,
        desk: &mut Desk,
    ) -> Result<AttemptResult, Refusal> {
        let _gate = self.players.gate_for(visit).await?;
        let open = desk.open.as_ref().ok_or(Refusal::NoAttempt)?;
        let (key, score, wins) = (open.key, open.attempt.score(), open.attempt.wins());
        // The last move has ended it already.
        if open.attempt.game().is_some() {
            let change = AttemptChange::Advance { written: String::new(), score, is_over: true };
            self.writer.write(Change::Attempt(key, change)).await?;
        }
        let homework = open.homework.clone();
        desk.park();
        desk.note(AttemptSummary { key, score, is_over: true });
        Ok(AttemptResult {
            assignment: self.assignment(&homework, Some(visit.id), Some(desk)),
            accuracy: score,
            wins,
        })
    }

    /// Puts the attempt away if its deadline has passed, or its homework has been deleted.
    async fn check_still_open(&self, desk: &mut Desk) -> Result<(), Refusal> {
        let mut open = desk.open.take().ok_or(Refusal::NoAttempt)?;
        let (key, homework) = (open.key, self.contests.homework(&open.homework.name)?);
        let due = homework.due_for(key.player);
        if due.has_passed() {
            return Err(Refusal::HomeworkClosed(due.shown_in(self.local_time().time_zone())));
        }
        if !Arc::ptr_eq(&homework, &open.homework) {
            desk.attempts = self.contests.attempts_by(key.player).await?;
            if !desk.attempts.iter().any(|one| one.key == key && !one.is_over)
                || homework.id != key.homework
            {
                return Err(Refusal::NoAttempt);
            }
            open.homework = homework;
        }
        desk.open = Some(open);
        Ok(())
    }
}

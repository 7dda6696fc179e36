//! Playing an attempt at homework: each move is checked, committed, and then kept.

use std::sync::Arc;

use super::{Assignment, Hall, PlayedIn, Visit};
use crate::games::Game;
use crate::model::{Millionths, PlayerId, Refusal, Title};
use crate::store::{AttemptChange, AttemptKey, AttemptSummary, Change, Homework};
use crate::tournament::{Act, Attempt, Seed};

#[derive(Debug)]
pub(crate) struct AttemptResult {
    pub assignment: Assignment,
    pub accuracy: Millionths,
    pub wins: usize,
}

/// What a session keeps of its player's homework, so that the hall need keep nothing.
#[derive(Debug, Default)]
pub(crate) struct Desk {
    pub(super) attempts: Vec<AttemptSummary>,
    open: Option<OpenAttempt>,
}

#[derive(Debug)]
struct OpenAttempt {
    homework: Arc<Homework>,
    key: AttemptKey,
    attempt: Attempt,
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
    /// `None` for someone who has never begun an attempt, which costs them no memory.
    pub(crate) async fn desk_of(&self, player: PlayerId) -> Result<Option<Box<Desk>>, Refusal> {
        let attempts = self.contests.attempts_by(player).await?;
        Ok((!attempts.is_empty()).then(|| Box::new(Desk { attempts, open: None })))
    }

    /// A deadline that passed and then moved may have ended an attempt without this session.
    pub(crate) async fn refresh_desk(
        &self,
        player: PlayerId,
        desk: &mut Desk,
    ) -> Result<(), Refusal> {
        desk.attempts = self.contests.attempts_by(player).await?;
        Ok(())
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
        self.refresh_desk(visit.id, desk).await?;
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
            self.refresh_desk(key.player, desk).await?;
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

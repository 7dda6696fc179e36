//! Playing an attempt at homework: each move is checked, committed, and then kept.

use std::sync::Arc;

use tokio::sync::RwLockReadGuard;

use super::{Assignment, Revision};
use crate::coursework::{Attempt, AttemptKey, AttemptRecord, Homework, Method, Totals};
use crate::games::{Game, Move, Opponent};
use crate::hall::players::Gate;
use crate::hall::readers::Lane;
use crate::hall::{Hall, PlayedIn, Visit, calendar_now};
use crate::model::{Millionths, PlayerId, Refusal, Source, Timestamp, Title};
use crate::store::{AttemptChange, Change, Database};
use crate::tournament::Seed;

#[derive(Debug)]
pub(crate) struct AttemptResult {
    pub assignment: Assignment,
    pub totals: Totals,
}

/// How the moves of an attempt are about to be made, with the file if one is handed in.
pub(crate) struct WayOfPlaying {
    pub method: Method,
    pub source: Option<Source>,
}

/// What a session keeps of its player's attempts, so that the hall need keep nothing.
#[derive(Debug, Default)]
pub(crate) struct OwnAttempts {
    pub(super) records: Vec<AttemptRecord>,
    /// When they were read. Only this session changes them, unless a command moves a deadline.
    revision: Revision,
}

#[derive(Debug)]
pub(crate) struct OpenAttempt {
    pub homework: Title,
    key: AttemptKey,
    pub attempt: Attempt,
}

impl OwnAttempts {
    fn note(&mut self, key: AttemptKey, score: Millionths, ended: Option<Timestamp>) {
        if let Some(record) = self.records.iter_mut().find(|record| record.key == key) {
            *record = AttemptRecord { score, ended, is_ended: ended.is_some(), ..*record };
        }
    }
}

impl Hall {
    /// `None` for someone who has never begun an attempt, which costs them no memory.
    pub(crate) async fn attempts_of(
        &self,
        player: PlayerId,
    ) -> Result<Option<Box<OwnAttempts>>, Refusal> {
        let mut own = OwnAttempts::default();
        self.refresh_attempts(player, &mut own).await?;
        Ok((!own.records.is_empty()).then(|| Box::new(own)))
    }

    pub(crate) async fn refresh_attempts(
        &self,
        player: PlayerId,
        own: &mut OwnAttempts,
    ) -> Result<(), Refusal> {
        let revision = self.coursework.revision();
        if own.revision != revision {
            own.records = self.coursework.attempts_by(player).await?;
            own.revision = revision;
        }
        Ok(())
    }

    /// Continues the attempt that is under way, or begins one. With no way of playing, none is begun
    /// and nothing is stored. Also returns how things stood before.
    pub(crate) async fn open_attempt(
        &self,
        visit: &Visit,
        name: &Title,
        own: &mut OwnAttempts,
        playing: Option<WayOfPlaying>,
    ) -> Result<(OpenAttempt, Assignment), Refusal> {
        let gates = self.hold_attempts(visit, own).await?;
        let homework = self.coursework.homework(name)?;
        let standing = self.coursework.standing(&homework, visit.id, &own.records, calendar_now());
        self.check_is_for(&homework, visit.id, standing, &own.records)?;
        let before = self.assignment(&homework, standing);
        let has_no_file = playing.as_ref().is_some_and(|playing| playing.source.is_none());
        if standing.is_closed {
            return Err(Refusal::HomeworkClosed(before.due));
        } else if homework.needs_source && has_no_file {
            return Err(Refusal::SourceNeeded);
        }

        let mut key = AttemptKey { homework: homework.id, player: visit.id, number: standing.used };
        let attempt = if standing.is_under_way {
            // No gate is held over a read.
            drop(gates);
            self.continue_attempt(visit, homework, key, own, playing).await?
        } else {
            let playing = playing.ok_or(Refusal::NoAttempt)?;
            if standing.attempts_left() == 0 {
                return Err(Refusal::NoAttemptsLeft);
            }
            key.number += 1;
            self.begin_attempt(&homework, key, own, playing).await?
        };
        Ok((OpenAttempt { homework: before.name.clone(), key, attempt }, before))
    }

    /// The caller holds the gates.
    async fn begin_attempt(
        &self,
        homework: &Homework,
        key: AttemptKey,
        own: &mut OwnAttempts,
        WayOfPlaying { method, source }: WayOfPlaying,
    ) -> Result<Attempt, Refusal> {
        let (seed, now) = (Seed::from_bytes(rand::random()), calendar_now());
        let changes = vec![
            Change::Attempt(key, AttemptChange::Begin(seed.clone(), now)),
            Change::Attempt(key, AttemptChange::Play(method, source)),
        ];
        self.writer.write(Change::Together(changes)).await?;
        self.coursework.begun.lock().insert(homework.id);
        own.records.push(AttemptRecord {
            key,
            score: Millionths(0),
            accuracy: Millionths(0),
            method: Some(method),
            is_ended: false,
            began: Some(now),
            ended: None,
        });
        Ok(Attempt::new(homework.plan.clone(), seed))
    }

    async fn continue_attempt(
        &self,
        visit: &Visit,
        homework: Arc<Homework>,
        key: AttemptKey,
        own: &mut OwnAttempts,
        playing: Option<WayOfPlaying>,
    ) -> Result<Attempt, Refusal> {
        let read = move |database: &Database| {
            Ok((database.attempt(&homework, key)?, database.sources(key)?))
        };
        let (attempt, kept) = self.readers.read(Lane::OnePlayer, read).await?;
        let Some(WayOfPlaying { method, source }) = playing else { return Ok(attempt) };
        let changed = source.filter(|source| kept.last() != Some(source));
        if changed.is_some() && kept.len() >= Source::MOST_IN_AN_ATTEMPT {
            return Err(Refusal::TooManySources);
        }
        let _gates = self.hold_attempts(visit, own).await?;
        // Its homework may have been deleted meanwhile.
        own.records.iter().find(|record| record.key == key).ok_or(Refusal::NoAttempt)?;
        self.writer.write(Change::Attempt(key, AttemptChange::Play(method, changed))).await?;
        Ok(attempt)
    }

    /// Deals the attempt's next game, if that is a script's and so has to be solved first.
    pub(crate) async fn deal_in_attempt(&self, open: &mut OpenAttempt) -> Result<(), Refusal> {
        open.attempt.forget_past_rounds();
        if let Some((kind, draws)) = open.attempt.next_deal() {
            open.attempt.begin_game(self.scripts.solver.deal(kind, draws, Opponent::House).await?);
        }
        Ok(())
    }

    /// With no move, the game is forfeited. Returns the game as this leaves it.
    pub(crate) async fn move_in_attempt(
        &self,
        visit: &Visit,
        own: &mut OwnAttempts,
        open: &mut OpenAttempt,
        made: Option<Move>,
    ) -> Result<Game, Refusal> {
        let mut game = open.attempt.game().cloned().ok_or(Refusal::NoAttempt)?;
        if let Some(made) = made {
            game = self.scripts.solver.play(game, made).await?;
        }
        let (gate, _terms) = self.hold_attempts(visit, own).await?;
        let now = calendar_now();
        self.check_is_still_open(own, open, now)?;
        let (key, checked) = (open.key, open.attempt.check(game, made.is_none())?);
        let score = checked.totals.score(open.attempt.plan());
        let ended = checked.ends_the_attempt.then_some(now);
        let advance = AttemptChange::Advance {
            written: checked.written.clone(),
            score,
            accuracy: checked.totals.accuracy(open.attempt.plan()),
        };
        let changes = [advance].into_iter().chain(ended.map(AttemptChange::End));
        self.writer
            .write(Change::Together(changes.map(|change| Change::Attempt(key, change)).collect()))
            .await?;

        open.attempt.keep(&checked);
        own.note(key, score, ended);
        if checked.ends_the_game {
            self.players.keep_for_review(&gate, checked.game.clone(), PlayedIn::Round)?;
        }
        Ok(checked.game)
    }

    /// Games that have not been played count 0.
    pub(crate) async fn end_attempt(
        &self,
        visit: &Visit,
        own: &mut OwnAttempts,
        open: &OpenAttempt,
    ) -> Result<AttemptResult, Refusal> {
        let _gate = self.players.gate_for(visit).await?;
        let OpenAttempt { ref homework, key, ref attempt } = *open;
        // Otherwise the last move has ended it.
        if !attempt.is_finished() {
            let now = calendar_now();
            self.writer.write(Change::Attempt(key, AttemptChange::End(now))).await?;
            own.note(key, attempt.score(), Some(now));
        }
        let assignment = self.own_assignment(homework, visit, Some(own))?;
        Ok(AttemptResult { assignment, totals: attempt.totals() })
    }

    /// Brings the records up to date, and keeps them so for as long as the gates are held.
    async fn hold_attempts(
        &self,
        visit: &Visit,
        own: &mut OwnAttempts,
    ) -> Result<(Gate<'_>, RwLockReadGuard<'_, ()>), Refusal> {
        loop {
            self.refresh_attempts(visit.id, own).await?;
            let gate = self.players.gate_for(visit).await?;
            let terms = self.coursework.gate.read().await;
            if own.revision == self.coursework.revision() {
                return Ok((gate, terms));
            }
        }
    }

    /// A deadline may have ended it, or its homework may have been deleted.
    fn check_is_still_open(
        &self,
        own: &OwnAttempts,
        open: &OpenAttempt,
        now: Timestamp,
    ) -> Result<(), Refusal> {
        let homework = self.coursework.homework(&open.homework)?;
        let standing = self.coursework.standing(&homework, open.key.player, &own.records, now);
        if standing.is_closed {
            Err(Refusal::HomeworkClosed(self.local_time(standing.due)))
        } else if own.records.iter().any(|record| record.key == open.key && !record.is_ended) {
            Ok(())
        } else {
            Err(Refusal::NoAttempt)
        }
    }
}

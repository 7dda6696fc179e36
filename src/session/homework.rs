//! Homework: the list of it, and playing an attempt.

use std::sync::Arc;

use futures_util::FutureExt;

use super::Mode;
use super::commands::Handler::{Later, Now};
use super::commands::{Command, Right, command};
use super::{AttemptStart, Event, Handled, Info, Place, Session};
use crate::coursework::{Attempt, Method};
use crate::games::{Game, Move};
use crate::hall::{Assignment, AttemptResult, Ended, WayOfPlaying};
use crate::model::{Arguments, Outcome, Refusal, Source, from_hex};

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("homework [NAME]", Right::Reader, "See what is due, and your best score",
        Later(|session, words| session.homework(words).boxed())),
    command("attempt NAME [end]", Right::Account, "Begin, continue or end an attempt",
        Later(|session, words| session.attempt(words).boxed())),
    command("source NAME [PLAYER]", Right::Reader, "Read the file that you handed in",
        Later(|session, words| session.source(words).boxed())),
    command("upload LANGUAGE [HEX]", Right::Account, "Send a file, as gamehall run does", Now(Session::upload)),
];

impl Session {
    pub(super) async fn homework(&mut self, words: Arguments<'_>) -> Handled {
        if let Some(own) = &mut self.attempts
            && let Some(visit) = &self.visit
        {
            self.hall.refresh_attempts(visit.id, own).await?;
        }
        if self.is_admin() {
            if words.text.is_empty() {
                return self.reply(Event::Homework(self.hall.homework_of_the_season()));
            }
            self.emit(Event::ClassProgress(Box::new(
                self.hall.class_progress(&words.title()).await?,
            )));
            // Staff who have tried it themselves are shown their own standing too.
            if self.attempts.is_none() {
                return Ok(());
            }
        }
        let (visit, own) = (self.visit()?, self.attempts.as_deref());
        let listed = if visit.is_guest {
            return Err(Refusal::AccountNeeded);
        } else if words.text.is_empty() {
            let open = self.hall.open_homework(&visit, own);
            if open.is_empty() {
                self.hall.check_no_homework_is_withheld(&visit)?;
            }
            open
        } else {
            vec![self.hall.own_assignment(&words.title(), &visit, own)?]
        };
        self.reply(Event::Homework(listed))
    }

    async fn source(&mut self, words: Arguments<'_>) -> Handled {
        let source = self
            .hall
            .source_handed_in(&words.title(), &self.whose(words.rest().text, words)?)
            .await?;
        self.reply(Event::Source(Box::new(source)))
    }

    /// With no digits it begins a file, and with some it adds to it. After a refusal there is none, so
    /// that a part of one is never kept.
    fn upload(&mut self, words: Arguments) -> Handled {
        let begun = self.upload.take();
        let language = words.first().parse().map_err(|_| words.misuse())?;
        let bytes = from_hex(words.rest().text).ok_or(words.misuse())?;
        let mut source = if bytes.is_empty() {
            Box::new(Source { language, bytes: Vec::new() })
        } else {
            begun.ok_or(words.misuse())?
        };
        source.bytes.extend(bytes);
        if source.bytes.len() > Source::MOST_BYTES {
            return Err(Refusal::SourceTooLarge);
        }
        self.upload = Some(source);
        Ok(())
    }

    fn way_of_playing(&mut self) -> WayOfPlaying {
        let source =
            self.upload.take().map(|source| *source).filter(|source| !source.bytes.is_empty());
        let method = match source {
            Some(_) => Method::Source,
            None if self.mode == Mode::Text => Method::Hand,
            None => Method::Program,
        };
        WayOfPlaying { method, source }
    }

    pub(super) fn homework_to_do(&self) -> Vec<Assignment> {
        self.visit
            .as_ref()
            .map(|visit| self.hall.homework_to_do(visit, self.attempts.as_deref()))
            .unwrap_or_default()
    }

    pub(super) async fn attempt(&mut self, words: Arguments<'_>) -> Handled {
        let ends = match words.rest().text.to_ascii_lowercase().as_str() {
            "" => false,
            "end" => true,
            _ => return Err(words.misuse()),
        };
        if self.place.is_a_contest() {
            self.leave_tournament_prompt()?;
        }
        let visit = self.visit()?;
        let playing = (!ends).then(|| self.way_of_playing());
        let own = self.attempts.get_or_insert_default();
        let (open, before) = self.hall.open_attempt(&visit, &words.title(), own, playing).await?;
        self.place = Place::Attempt(Box::new(open));
        self.ended = None;
        self.stop_waiting();
        if ends {
            return self.end_attempt().await;
        }
        self.deal_in_attempt().await?;
        let attempt = self.place.attempt().ok_or(Refusal::NoAttempt)?;
        let mut start = AttemptStart {
            round: attempt.round(),
            is_continued: before.standing.is_under_way,
            most_possible: attempt.most_possible(),
            fairness_hash: attempt.seed().fairness_hash(),
            assignment: before,
        };
        start.assignment.standing.used += u32::from(!start.is_continued);
        start.assignment.standing.is_under_way = true;
        self.emit(Event::AttemptStarted(Box::new(start)));
        self.show_attempt_game();
        Ok(())
    }

    pub(super) fn attempt_game(&self) -> Option<&Game> {
        self.place.attempt()?.game()
    }

    pub(super) async fn answer_in_attempt(&mut self, line: &str) -> Handled {
        let turn = self.attempt_game().and_then(Game::turn).ok_or(Refusal::NoAttempt)?;
        self.move_in_attempt(Some(turn.answers().read(line)?)).await
    }

    /// With no move, the game is forfeited.
    pub(super) async fn move_in_attempt(&mut self, made: Option<Move>) -> Handled {
        let visit = self.visit()?;
        let own = self.attempts.as_mut().ok_or(Refusal::NoAttempt)?;
        let Place::Attempt(open) = &mut self.place else { return Err(Refusal::NoAttempt) };
        let moved = self.hall.move_in_attempt(&visit, own, open, made).await;
        if let Err(Refusal::HomeworkClosed(_) | Refusal::NoAttempt | Refusal::UnknownHomework) =
            moved
        {
            self.place = Place::Casual;
        }
        let game = moved?;
        if made.is_none() {
            self.show_outcome(&game, Outcome::Lost);
        } else {
            self.show_latest(&game);
        }
        if self.place.attempt().is_some_and(Attempt::is_finished) {
            return self.end_attempt().await;
        } else if made.is_none() || game.outcome().is_some() {
            self.deal_in_attempt().await?;
            self.show_attempt_game();
        }
        Ok(())
    }

    /// A terminal learns of this at its next move. A page would go on showing the game.
    pub(super) fn end_attempt_if_closed(&mut self) {
        let (Place::Attempt(open), Some(visit)) = (&self.place, &self.visit) else { return };
        let totals = open.attempt.totals();
        match self.hall.own_assignment(&open.homework, visit, self.attempts.as_deref()) {
            Ok(assignment) if !assignment.standing.is_closed => return,
            Ok(assignment) => self.report_attempt(AttemptResult { assignment, totals }),
            Err(refusal) => self.emit(Event::Error(refusal)),
        }
        self.place = Place::Casual;
    }

    fn report_attempt(&mut self, result: AttemptResult) {
        let result = Arc::new(result);
        self.show_until_dismissed(|| Ended::Attempt(result.clone()));
        self.emit(Event::AttemptOver(result));
    }

    pub(super) async fn deal_in_attempt(&mut self) -> Handled {
        let Place::Attempt(open) = &mut self.place else { return Err(Refusal::NoAttempt) };
        let dealt = self.hall.deal_in_attempt(open).await;
        dealt.inspect_err(|_| self.park_attempt())
    }

    pub(super) fn park_attempt(&mut self) {
        if let Some(open) = self.place.take_attempt() {
            self.emit(Info::AttemptParked(open.homework));
        }
    }

    async fn end_attempt(&mut self) -> Handled {
        let visit = self.visit()?;
        let own = self.attempts.as_mut().ok_or(Refusal::NoAttempt)?;
        let open = self.place.take_attempt().ok_or(Refusal::NoAttempt)?;
        let result = self.hall.end_attempt(&visit, own, &open).await?;
        self.report_attempt(result);
        self.recap_casual_game();
        Ok(())
    }

    fn show_attempt_game(&mut self) {
        let Some(attempt) = self.place.attempt() else { return };
        let Some(game) = attempt.game().cloned() else { return };
        self.emit(Info::AttemptRound { round: attempt.round(), rounds: attempt.plan().rounds });
        if game.moves().is_empty() {
            self.emit(Event::GameStarted(game.kind()));
        } else {
            self.recap(&game);
        }
    }
}

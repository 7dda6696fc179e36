//! Homework: the list of it, and playing an attempt.

use super::{AttemptStart, Event, Handled, Info, Session};
use crate::games::Game;
use crate::hall::{Assignment, Desk};
use crate::model::{Arguments, Outcome, Refusal};
use crate::tournament::Act;

impl Session {
    pub(super) async fn homework(&mut self, words: Arguments<'_>) -> Handled {
        if let Some(desk) = &mut self.desk
            && let Some(visit) = &self.visit
        {
            self.hall.refresh_desk(visit.id, desk).await?;
        }
        if self.is_admin() {
            if words.text.is_empty() {
                return self.reply(Event::Homework(self.hall.homework_of_the_season()));
            }
            let homework = self.hall.contests.homework(&words.title())?;
            self.emit(Event::ClassProgress(Box::new(self.hall.class_progress(&homework).await?)));
            // Staff who have tried it themselves are shown their own standing too.
            if self.desk.is_none() {
                return Ok(());
            }
        }
        let (visit, desk) = (self.visit()?, self.desk.as_deref());
        let listed = if visit.is_guest {
            return Err(Refusal::AccountNeeded);
        } else if words.text.is_empty() {
            let open = self.hall.open_homework(&visit, desk);
            if open.is_empty() {
                self.hall.check_no_homework_is_withheld(&visit)?;
            }
            open
        } else {
            let homework = self.hall.contests.homework(&words.title())?;
            self.hall.check_would_be_marked(&homework, visit.id)?;
            vec![self.hall.assignment(&homework, Some(visit.id), desk)]
        };
        self.reply(Event::Homework(listed))
    }

    pub(super) fn homework_to_do(&self) -> Vec<Assignment> {
        self.visit
            .as_ref()
            .map(|visit| self.hall.homework_to_do(visit, self.desk.as_deref()))
            .unwrap_or_default()
    }

    pub(super) async fn attempt(&mut self, words: Arguments<'_>) -> Handled {
        let ends = match words.rest().text.to_ascii_lowercase().as_str() {
            "" => false,
            "end" => true,
            _ => return Err(words.misuse()),
        };
        if self.is_attending {
            self.leave_tournament_prompt()?;
        }
        let visit = self.visit()?;
        let desk = self.desk.get_or_insert_default();
        let before = self.hall.open_attempt(&visit, &words.title(), desk, !ends).await?;
        if ends {
            return self.end_attempt().await;
        }
        let attempt = desk.attempt().ok_or(Refusal::NoAttempt)?;
        let start = AttemptStart {
            round: attempt.round(),
            is_continued: before.is_under_way,
            most_possible: attempt.most_possible(),
            fairness_hash: attempt.seed().fairness_hash(),
            assignment: Assignment {
                used: before.used + u32::from(!before.is_under_way),
                is_under_way: true,
                ..before
            },
        };
        self.emit(Event::AttemptStarted(Box::new(start)));
        self.show_attempt_game();
        Ok(())
    }

    pub(super) fn attempt_game(&self) -> Option<&Game> {
        self.desk.as_ref()?.attempt()?.game()
    }

    pub(super) async fn answer_in_attempt(&mut self, line: &str) -> Handled {
        let turn = self.attempt_game().and_then(Game::turn).ok_or(Refusal::NoAttempt)?;
        self.act_in_attempt(Act::Move(turn.question().answers().read(line)?)).await
    }

    pub(super) async fn act_in_attempt(&mut self, act: Act) -> Handled {
        let visit = self.visit()?;
        let desk = self.desk.as_mut().ok_or(Refusal::NoAttempt)?;
        let game = self.hall.act_in_attempt(&visit, desk, act).await?;
        if act == Act::Forfeit {
            self.show_outcome(&game, Outcome::Lost);
        } else {
            self.show_latest(&game);
        }
        if self.attempt_game().is_none() {
            return self.end_attempt().await;
        } else if act == Act::Forfeit || game.outcome().is_some() {
            self.show_attempt_game();
        }
        Ok(())
    }

    /// Returns whether there was an attempt to put aside.
    pub(super) fn park_attempt(&mut self) -> bool {
        let Some(title) = self.desk.as_deref_mut().and_then(Desk::park) else { return false };
        self.emit(Info::AttemptParked(title));
        true
    }

    async fn end_attempt(&mut self) -> Handled {
        let visit = self.visit()?;
        let desk = self.desk.as_mut().ok_or(Refusal::NoAttempt)?;
        let result = self.hall.end_attempt(&visit, desk).await?;
        self.emit(Event::AttemptOver(Box::new(result)));
        self.recap_casual_game();
        Ok(())
    }

    fn show_attempt_game(&mut self) {
        let Some(desk) = &self.desk else { return };
        let Some((round, Some(game))) =
            desk.attempt().map(|one| (one.round(), one.game().cloned()))
        else {
            return;
        };
        self.emit(Info::AttemptRound { round, rounds: desk.rounds() });
        if game.moves().is_empty() {
            self.emit(Event::GameStarted(game.kind()));
        } else {
            self.recap(&game);
        }
    }
}

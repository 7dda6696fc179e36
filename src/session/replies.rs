//! How a batch of events ends: with what has happened meanwhile, then a prompt or the close.

use std::sync::Arc;

use super::{Asking, Cause, Event, Info, Interface, Mode, Overview, Place, Prompt, Session};
use crate::games::Game;
use crate::model::{CloseReason, Notice, Refusal};

impl Session {
    /// Ends the answer to a line.
    pub(super) fn finish_reply(&mut self, cause: Cause) -> Vec<Event> {
        if !self.close_if_asked() {
            let prompt = self.catch_up();
            self.deliver_notices(self.login.is_asking());
            // A retry's short wording would make no sense for a question that has changed.
            let cause = if prompt == self.shown { cause } else { Cause::Reply };
            let overview = self.fresh_overview();
            self.show_prompt(prompt, cause, overview);
        }
        std::mem::take(&mut self.events)
    }

    /// What there is to say now that the mailbox has changed, which may be nothing.
    pub(crate) fn wake(&mut self) -> Vec<Event> {
        if !self.close_if_asked() {
            let prompt = self.catch_up();
            // A page is woken only for what concerns it, and its scene may have changed with no event.
            let is_a_page = self.interface == Interface::Page
                && self.visit.is_some()
                && !matches!(self.place, Place::Casual);
            self.deliver_notices(prompt.is_in_game() || self.login.is_asking());
            let overview = self.fresh_overview();
            if prompt != self.shown {
                self.show_prompt(prompt, Cause::Unasked, overview);
            } else if !self.events.is_empty() || overview.is_some() || is_a_page {
                self.show_prompt(prompt, Cause::Repeat, overview);
            }
        }
        std::mem::take(&mut self.events)
    }

    /// Ends the answer to a line that was refused, after `earlier_mistakes` others in a row.
    pub(super) fn finish_refusal(
        &mut self,
        refusal: Refusal,
        earlier_mistakes: u8,
        was_one_letter: bool,
    ) -> Vec<Event> {
        let cause = match refusal {
            Refusal::NotOnMenu
            | Refusal::UnknownCommand { .. }
            | Refusal::BadGuess { .. }
            | Refusal::BadCall => Cause::Retry,
            _ => Cause::Reply,
        };
        // The worksheet's third sample run has three wrong letters in a row, and no hint.
        let hint_from = if was_one_letter && refusal == Refusal::BadCall { 4 } else { 2 };
        self.report_refusal(refusal);
        if self.shown.is_in_game() {
            self.mistakes_in_a_row = earlier_mistakes.saturating_add(1);
            if self.mistakes_in_a_row >= hint_from && self.current_prompt() == self.shown {
                self.emit(Info::TryForfeit);
            }
        }
        self.finish_reply(cause)
    }

    pub(super) fn deliver_all_notices(&mut self) {
        self.deliver(self.mailbox.take_all());
    }

    fn deliver(&mut self, notices: impl IntoIterator<Item = Arc<Notice>>) {
        for notice in notices {
            if let (Notice::Renamed(name), Some(visit)) = (&*notice, &mut self.visit) {
                visit.name = name.clone();
            }
            self.emit(Event::Notice(notice));
        }
    }

    fn report_refusal(&mut self, refusal: Refusal) {
        if refusal != Refusal::Closing {
            self.hall.metrics.refusal((&refusal).into());
            self.emit(Event::Error(refusal));
        } else if self.hall.stopping.is_cancelled() {
            // The stop may not have reached this mailbox yet, and the line needs an answer.
            self.mailbox.close(CloseReason::Shutdown);
        }
    }

    /// Says goodbye if the connection is to be closed, and returns whether it is.
    fn close_if_asked(&mut self) -> bool {
        let Some(reason) = self.mailbox.close_reason() else { return false };
        self.emit(Event::Closed(reason));
        true
    }

    /// Tells what has changed in the player's contest, shows the menu if they are back at it, and
    /// returns the question that now stands.
    fn catch_up(&mut self) -> Prompt {
        if self.mailbox.take_nudge() || self.place.is_a_contest() {
            self.update_contest();
        }
        self.update_watched_game();
        if self.interface == Interface::Page {
            self.end_attempt_if_closed();
        }
        let prompt = self.current_prompt();
        let was_asked_for = std::mem::take(&mut self.wants_menu);
        let is_back_from_play = prompt != self.shown && !self.shown.is_in_dialog();
        if prompt == Prompt::Menu && (was_asked_for || is_back_from_play) {
            self.show_menu();
        }
        prompt
    }

    /// Netcat keeps a half-typed move, so a fresh prompt in a game would turn `5` into `55`.
    /// Someone who may be typing is therefore interrupted only for what is urgent.
    fn deliver_notices(&mut self, may_be_typing: bool) {
        if may_be_typing && self.mode == Mode::Text && self.interface == Interface::Lines {
            self.deliver(self.mailbox.take_urgent());
        } else {
            self.deliver_all_notices();
        }
    }

    fn show_prompt(&mut self, prompt: Prompt, cause: Cause, overview: Option<Arc<Overview>>) {
        let is_secret = self.login.question().is_some_and(|dialog| dialog.conceals());
        let conceal = is_secret && self.mode == Mode::Text;
        self.shown = prompt.clone();
        self.mailbox.set_at_homework(self.place.attempt().is_some());
        self.emit(Event::Prompt(Asking { prompt, cause, conceal, overview, scene: self.scene() }));
    }

    fn current_prompt(&self) -> Prompt {
        if let Some(dialog) = self.login.question() {
            return dialog.prompt();
        }
        match &self.place {
            Place::Casual => self.casual_prompt(),
            Place::Watching(_) => Prompt::Watching,
            Place::Contest => self.seat.as_ref().map_or(Prompt::Tournament, |seat| seat.prompt()),
            Place::Attempt(open) => {
                open.attempt.game().and_then(Game::turn).map_or(Prompt::Menu, Prompt::Turn)
            }
        }
    }
}

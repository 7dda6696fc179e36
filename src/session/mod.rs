//! The menu protocol: a line in, typed events out. It knows no socket and no wording.
//!
//! The next prompt is never stored. It is worked out from the hall after every line and every
//! notice, so a takeover, a new season or a round that closes cannot leave a session out of step.

mod admin;
mod commands;
mod contests;
mod dispatch;
mod event;
mod following;
mod login;
mod menu;
mod play;
mod prompt;
mod secrets;

use std::net::IpAddr;
use std::sync::Arc;

#[cfg(any(test, fuzzing))]
pub(crate) use commands::COMMANDS;
pub(crate) use commands::{Command, Right};
#[cfg(fuzzing)]
pub(crate) use commands::{nearest as nearest_command, parse as parse_command};
pub(crate) use event::{Asking, Cause, Event, Info, Label, Login, Opening, Table};
pub(crate) use menu::MenuChoice;
pub(crate) use prompt::Prompt;
use strum::{EnumString, IntoStaticStr};

use self::following::Seat;
use self::login::Dialog;
use crate::accounts::Accounts;
use crate::hall::{Hall, Mailbox, Visit};
use crate::model::{CloseReason, PlainText, Refusal};

/// What a transport makes of a client's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Line(PlainText),
    TooLong,
    /// Ctrl-C and its kin.
    Interrupt,
    /// Ctrl-D on an empty line.
    Quit,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Mode {
    #[default]
    Text,
    Json,
}

pub(crate) struct Session {
    hall: Arc<Hall>,
    accounts: Arc<Accounts>,
    address: IpAddr,
    mailbox: Arc<Mailbox>,
    /// `None` before login, and for `gamehall admin`.
    visit: Option<Visit>,
    is_admin: bool,
    mode: Mode,
    color: bool,

    /// A login or password question in progress, which comes before any other prompt.
    dialog: Option<Box<Dialog>>,
    /// The command that a guest was offered an account for.
    postponed: Option<PlainText>,
    wrong_secrets: u8,
    seat: Option<Box<Seat>>,
    /// Whether tournament prompts have taken the place of the menu and any casual game.
    is_attending: bool,

    /// The prompt that the player's next line answers.
    shown: Prompt,
    wants_menu: bool,
    mistakes_in_a_row: u8,
    events: Vec<Event>,
}

/// Enough for a whole game of Collect Pairs, the menu and the prompt.
const USUAL_EVENTS: usize = 10;

type Handled = Result<(), Refusal>;

impl Session {
    pub(crate) fn new(
        hall: Arc<Hall>,
        accounts: Arc<Accounts>,
        address: IpAddr,
        mailbox: Arc<Mailbox>,
    ) -> Self {
        Self {
            hall,
            accounts,
            address,
            mailbox,
            visit: None,
            is_admin: false,
            mode: Mode::Text,
            color: false,
            dialog: Some(Box::new(Dialog::Name)),
            postponed: None,
            wrong_secrets: 0,
            seat: None,
            is_attending: false,
            shown: Prompt::Name,
            wants_menu: false,
            mistakes_in_a_row: 0,
            events: Vec::new(),
        }
    }

    /// Runs one command for `gamehall admin`, which has shown the key and is no player.
    pub(crate) async fn run_as_admin(mut self, line: &PlainText) -> Vec<Event> {
        (self.is_admin, self.dialog) = (true, None);
        let handled = match commands::parse(line.as_str()) {
            Some((command, arguments)) => self.run(command, arguments).await,
            None => Err(self.unknown_command(line.as_str())),
        };
        self.events.extend(handled.err().map(Event::Error));
        self.events
    }

    pub(crate) fn greet(&mut self) -> Vec<Event> {
        let server = self.hall.config.server.name.clone();
        self.emit(Event::Welcome { server, online: self.hall.online_count() });
        self.finish(Cause::Reply)
    }

    /// Answers one input with events that end in exactly one prompt or close.
    ///
    /// The caller must run this to its end: it may be between a commit and memory.
    pub(crate) async fn handle(&mut self, input: Input) -> Vec<Event> {
        self.events.reserve(USUAL_EVENTS);
        let mistakes = std::mem::take(&mut self.mistakes_in_a_row);
        let is_one_letter = matches!(&input, Input::Line(line) if is_one_letter(line.as_str()));
        let handled = match input {
            Input::Line(line) => self.read_line(line.as_str()).await,
            Input::TooLong => Err(Refusal::LineTooLong),
            Input::Interrupt => self.reply(Info::Interrupted),
            Input::Quit => self.quit(),
        };
        let Err(refusal) = handled else { return self.finish(Cause::Reply) };
        let is_retry = matches!(
            refusal,
            Refusal::NotOnMenu
                | Refusal::UnknownCommand { .. }
                | Refusal::BadGuess
                | Refusal::BadCall
        );
        // The worksheet's third sample run has three wrong letters in a row, and no hint.
        let hint_from = if is_one_letter && refusal == Refusal::BadCall { 4 } else { 2 };
        self.refuse(refusal);
        if self.shown.is_in_game() {
            self.mistakes_in_a_row = mistakes.saturating_add(1);
            if self.mistakes_in_a_row >= hint_from && self.current_prompt() == self.shown {
                self.emit(Info::TryForfeit);
            }
        }
        self.finish(if is_retry { Cause::Retry } else { Cause::Reply })
    }

    /// What there is to say now that the mailbox has changed, which may be nothing.
    pub(crate) fn wake(&mut self) -> Vec<Event> {
        self.finish(Cause::Unasked)
    }

    /// Puts a remark ahead of the answer to the next input.
    pub(crate) fn remark(&mut self, info: Info) {
        self.emit(info);
    }

    /// Takes the player offline. Any open game waits for them.
    pub(crate) async fn end(&mut self) {
        if let Some(visit) = self.visit.take() {
            self.hall.leave(&visit).await;
        }
    }

    pub(crate) fn is_logged_in(&self) -> bool {
        self.visit.is_some()
    }

    pub(crate) fn has_account(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| !visit.is_guest)
    }

    async fn read_line(&mut self, line: &str) -> Handled {
        // Boxed, so that the rare and large paths add nothing to the size of the common ones.
        if let Some(dialog) = self.dialog.clone() {
            Box::pin(self.continue_dialog(*dialog, line)).await
        } else if let Some((command, arguments)) = commands::parse(line) {
            Box::pin(self.run(command, arguments)).await
        } else if self.is_attending {
            Box::pin(self.answer_in_contest(line)).await
        } else {
            self.answer_casually(line).await
        }
    }

    /// Adds what has happened meanwhile, then the prompt or the close.
    fn finish(&mut self, mut cause: Cause) -> Vec<Event> {
        if let Some(reason) = self.mailbox.close_reason() {
            self.emit(Event::Closed(reason));
            return std::mem::take(&mut self.events);
        }
        if self.mailbox.take_nudge() || self.is_attending {
            self.follow_contest();
        }
        let prompt = self.current_prompt();
        let is_unchanged = prompt == self.shown;
        let is_back_from_play = !is_unchanged && !self.shown.is_in_dialog();
        let wants_menu = std::mem::take(&mut self.wants_menu) || is_back_from_play;
        if wants_menu && prompt == Prompt::Menu {
            self.show_menu();
        }
        let is_mid_game = cause == Cause::Unasked && prompt.is_in_game();
        self.deliver_notices(is_mid_game || self.dialog.is_some());
        match cause {
            Cause::Unasked if is_unchanged && self.events.is_empty() => return Vec::new(),
            Cause::Unasked if is_unchanged => cause = Cause::Repeat,
            Cause::Retry if !is_unchanged => cause = Cause::Reply,
            _ => {}
        }
        self.shown = prompt.clone();
        let conceal = self.mode == Mode::Text && self.dialog.as_ref().is_some_and(|d| d.conceals());
        self.emit(Event::Prompt(Asking { prompt, cause, conceal }));
        std::mem::take(&mut self.events)
    }

    /// Netcat keeps a half-typed move, so a fresh prompt in a game would turn `5` into `55`.
    fn deliver_notices(&mut self, may_be_typing: bool) {
        if may_be_typing && self.mode == Mode::Text {
            self.events.extend(self.mailbox.take_urgent().into_iter().map(Event::Notice));
        } else {
            self.events.extend(self.mailbox.take_all().map(Event::Notice));
        }
    }

    fn current_prompt(&self) -> Prompt {
        match &self.dialog {
            Some(dialog) => dialog.prompt(),
            None if self.is_attending => {
                self.seat.as_ref().map_or(Prompt::Tournament, |s| s.prompt())
            }
            None => self.casual_prompt(),
        }
    }

    fn visit(&self) -> Result<Visit, Refusal> {
        self.visit.clone().ok_or(Refusal::PlayersOnly)
    }

    fn emit(&mut self, event: impl Into<Event>) {
        self.events.push(event.into());
    }

    fn reply(&mut self, event: impl Into<Event>) -> Handled {
        self.emit(event);
        Ok(())
    }

    fn refuse(&mut self, refusal: Refusal) {
        if refusal != Refusal::Closing {
            self.hall.metrics.refusal((&refusal).into());
            self.emit(Event::Error(refusal));
        } else if self.hall.stopping.is_cancelled() {
            self.mailbox.close(CloseReason::Shutdown);
        }
    }
}

fn is_one_letter(line: &str) -> bool {
    matches!(line.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

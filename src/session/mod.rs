//! The menu protocol: a line in, typed events out. It knows no socket and no wording.
//!
//! The next prompt is never stored. It is worked out from the hall after every line and every
//! notice, so a takeover, a new season or a round that closes cannot leave a session out of step.

mod arrival;
mod chat;
mod commands;
mod contest_news;
mod contest_updates;
mod contests;
mod dialogue;
mod dispatch;
mod event;
mod homework;
mod info;
mod login;
mod menu;
mod overview;
mod peer;
mod place;
mod play;
mod preferences;
mod prompt;
mod replies;
mod reports;
mod scene;
mod secrets;
mod table_news;
mod watching;

use std::sync::Arc;

#[cfg(any(test, fuzzing))]
pub(crate) use commands::all as all_commands;
pub(crate) use commands::{Command, Right, is_command, may_hold_a_secret};
#[cfg(fuzzing)]
pub(crate) use commands::{nearest as nearest_command, parse as parse_command};
#[cfg(test)]
pub(crate) use contest_news::contest_news;
pub(crate) use event::{Asking, AttemptStart, Cause, Event, Label, Login, Menu, Opening, Table};
pub(crate) use info::Info;
pub(crate) use menu::MenuChoice;
pub(crate) use overview::{Entered, Overview};
pub(crate) use peer::Peer;
pub(crate) use prompt::Prompt;
pub(crate) use scene::{Scene, ShownContest, ShownGame};
use strum::{EnumString, IntoStaticStr, VariantNames};

use self::contest_updates::Seat;
use self::dialogue::LoginDialogue;
use self::place::Place;
use crate::accounts::Accounts;
use crate::hall::{Bookmark, Ended, Hall, Mailbox, OwnAttempts, Visit};
use crate::model::{
    LoginToken, Name, PlainText, Reader, Refusal, Source, as_ascii, has_other_numerals,
};

/// What a transport makes of a client's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Input {
    Line(PlainText),
    TooLong,
    /// Ctrl-C and its kin.
    Interrupt,
    /// Ctrl-D on an empty line.
    Quit,
    /// A web page has a name and its password, and sends the name first.
    AboutToLogIn(PlainText),
    /// A web page is back after a reload or a drop.
    Resume(LoginToken),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
pub(crate) enum Mode {
    #[default]
    Text,
    Json,
    /// JSON, with each question also as `gamehall run` wants it.
    Run,
}

/// How a client shows what it is sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interface {
    /// One stream of lines, in which news can land in the middle of what is being typed.
    Lines,
    /// A web page, which keeps news apart from the prompt, and can come back after a drop.
    Page,
}

/// One connection's dialogue with the hall.
///
/// The connection's task owns it, and calls [`Session::handle`] for each input and
/// [`Session::wake`] when the mailbox changes. It holds only what belongs to the conversation, such
/// as a login in progress. Games and contests live in the hall, so they outlast it.
pub(crate) struct Session {
    hall: Arc<Hall>,
    accounts: Arc<Accounts>,
    peer: Peer,
    interface: Interface,
    mailbox: Arc<Mailbox>,
    /// `None` before login, and for `gamehall admin`.
    visit: Option<Visit>,
    has_key: bool,
    /// Staff have their rights only then, and not in a browser that came back by itself.
    has_typed_password: bool,
    mode: Mode,
    color: bool,
    short_menu: bool,
    /// How much of the room's news the menu has shown.
    news_read: Bookmark,

    login: LoginDialogue,
    /// The contest that the player is in, as they last saw it.
    seat: Option<Box<Seat>>,
    place: Place,
    /// `None` for someone who has never begun one.
    attempts: Option<Box<OwnAttempts>>,
    /// The file for the next `attempt` to keep.
    upload: Option<Box<Source>>,
    /// The prompt that the player's next line answers.
    shown: Prompt,
    /// What a page was last sent.
    overview: Option<Arc<Overview>>,
    /// The result that a page is showing.
    ended: Option<Box<Ended>>,
    /// What a page comes back with.
    token: Option<Box<LoginToken>>,
    wants_menu: bool,
    /// Whether they have asked for an opponent. Otherwise starting a game need not ask the lobby.
    may_be_waiting: bool,
    mistakes_in_a_row: u8,
    /// What has been said since the last prompt.
    events: Vec<Event>,
}

/// Enough for a whole game of Collect Pairs, the new rank, the menu and the prompt.
const USUAL_EVENTS: usize = 11;

type Handled = Result<(), Refusal>;

impl Session {
    pub(crate) fn new(
        hall: Arc<Hall>,
        accounts: Arc<Accounts>,
        peer: Peer,
        interface: Interface,
        mailbox: Arc<Mailbox>,
    ) -> Self {
        if interface == Interface::Page {
            mailbox.follow_openings();
        }
        Self {
            hall,
            accounts,
            peer,
            interface,
            mailbox,
            visit: None,
            has_key: false,
            has_typed_password: false,
            mode: Mode::Text,
            color: false,
            short_menu: false,
            news_read: Bookmark::default(),
            login: LoginDialogue::at_the_name_prompt(),
            seat: None,
            place: Place::Casual,
            attempts: None,
            upload: None,
            shown: Prompt::Name,
            overview: None,
            ended: None,
            token: None,
            wants_menu: false,
            may_be_waiting: false,
            mistakes_in_a_row: 0,
            events: Vec::new(),
        }
    }

    /// Runs one command for `gamehall admin`, which has shown the key and is no player.
    pub(crate) async fn run_as_admin(mut self, line: &PlainText) -> Vec<Event> {
        self.has_key = true;
        self.login.finish();
        let handled = match commands::parse(line.as_str()) {
            Some((command, arguments)) => self.run(command, arguments).await,
            None => Err(self.unknown_command(line.as_str())),
        };
        if let Err(refusal) = handled {
            self.emit(Event::Error(refusal));
        }
        self.events
    }

    pub(crate) fn greet(&mut self) -> Vec<Event> {
        let server = self.hall.config.server.name.clone();
        self.emit(Event::Welcome { server, online: self.hall.room.online() });
        self.finish_reply(Cause::Reply)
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
            Input::AboutToLogIn(name) => self.check_may_send_password(name.as_str()),
            Input::Resume(token) => Box::pin(self.resume(token)).await,
        };
        match handled {
            Ok(()) => self.finish_reply(Cause::Reply),
            Err(refusal) => self.finish_refusal(refusal, mistakes, is_one_letter),
        }
    }

    /// Puts a remark ahead of the answer to the next input.
    pub(crate) fn remark(&mut self, info: Info) {
        self.emit(info);
    }

    /// Takes the player offline. Any open game waits for them.
    pub(crate) async fn end(&mut self) {
        if let Some(visit) = self.visit.take() {
            self.hall.disconnect(&visit).await;
        }
    }

    pub(crate) fn is_logged_in(&self) -> bool {
        self.visit.is_some()
    }

    /// Whether the next line would answer a question of a login, or be a move.
    pub(crate) fn is_busy(&self) -> bool {
        !matches!(self.shown, Prompt::Menu | Prompt::Name)
    }

    pub(crate) fn has_account(&self) -> bool {
        self.visit.as_ref().is_some_and(|visit| !visit.is_guest)
    }

    fn reader(&self) -> Reader {
        let player = self.visit.as_ref().map(|visit| visit.id);
        if self.is_admin() {
            Reader::Admin(player)
        } else {
            player.map_or(Reader::Public, Reader::Player)
        }
    }

    fn is_admin(&self) -> bool {
        self.check_is_admin().is_ok()
    }

    /// It is looked up each time, so that `staff add` and `staff remove` take effect at once.
    fn check_is_admin(&self) -> Handled {
        if self.has_key {
            return Ok(());
        }
        let visit = self.visit.as_ref().filter(|_| self.has_typed_password);
        self.hall.players.check_staff_rights(visit.ok_or(Refusal::AdminOnly)?.id)?;
        self.require_privacy()
    }

    async fn read_line(&mut self, line: &str) -> Handled {
        // Boxed, so that the rare and large paths add nothing to the size of the common ones.
        if let Some(dialog) = self.login.question().cloned() {
            return Box::pin(self.continue_dialog(dialog, line)).await;
        }
        if let Some((command, arguments)) = commands::parse(line) {
            return Box::pin(self.run(command, arguments)).await;
        }
        let plain = as_ascii(line);
        if plain != line
            && let Some((command, "")) = commands::parse(&plain)
        {
            return Box::pin(self.run(command, "")).await;
        }
        let handled = match self.place {
            Place::Casual => self.answer_casually(&plain).await,
            Place::Watching(_) => self.answer_while_watching(line),
            Place::Contest => Box::pin(self.answer_in_contest(&plain)).await,
            Place::Attempt(_) => Box::pin(self.answer_in_attempt(&plain)).await,
        };
        if handled.is_err() && has_other_numerals(line) {
            self.emit(Info::PlainDigits);
        }
        handled
    }

    pub(crate) fn own_name(&self) -> Option<Name> {
        self.visit.as_ref().map(|visit| visit.name.clone())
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
}

fn is_one_letter(line: &str) -> bool {
    matches!(line.as_bytes(), [letter] if letter.is_ascii_alphabetic())
}

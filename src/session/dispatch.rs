//! Checks the right to a command, and sends it to its handler.

use super::commands::Handler::{self, Now};
use super::commands::{self, Command, Right, command};
use super::{Event, Handled, Session};
use crate::admin::{Admin, AdminCommand, AdminReply};
use crate::coursework::Official;
use crate::model::{Arguments, Refusal, split_word};

#[rustfmt::skip]
pub(super) const COMMANDS: &[Command] = &[
    command("help [COMMAND...]", Right::Anyone, "List the commands, or explain one",
        Now(|session, words| session.help(words.text))).or(&["?"]),
    command("quit", Right::Anyone, "Disconnect", Now(|session, _| session.quit())),
];

impl Session {
    pub(super) async fn run(&mut self, command: &'static Command, text: &str) -> Handled {
        let words = Arguments { usage: command.usage, text };
        if self.would_offer_account(command) {
            words.check_count()?;
            return self.offer_account(format!("{} {text}", command.name()));
        }
        self.check_right(command.right)?;
        // `tournament strat lab4` is a mistyped command, not `tournament` with too many words.
        if command.usage == "tournament" && !text.is_empty() {
            return Err(self.unknown_command(&format!("tournament {text}")));
        }
        words.check_count()?;
        match command.handler {
            Handler::Now(handle) => handle(self, words),
            Handler::Later(handle) => handle(self, words).await,
            Handler::Admin(command) => self.administer(command, text).await,
        }
    }

    async fn administer(&mut self, command: &'static AdminCommand, text: &str) -> Handled {
        let admin = Admin {
            hall: self.hall.clone(),
            accounts: self.accounts.clone(),
            name: self.own_name(),
            address: self.peer.address,
            official: Official {
                account: self.visit.as_ref().filter(|visit| !visit.is_guest).map(|visit| visit.id),
                has_key: self.has_key,
            },
        };
        let reply = admin.run(command, text).await?;
        let is_unhealthy = matches!(&reply, AdminReply::Status(status) if !status.can_save);
        self.emit(Event::Admin(Box::new(reply)));
        // As a refusal, so that `gamehall admin status` can serve as a health check.
        if is_unhealthy { Err(Refusal::NotSaved) } else { Ok(()) }
    }

    pub(super) fn unknown_command(&self, line: &str) -> Refusal {
        let nearest = commands::nearest(line, self.usable_commands());
        Refusal::UnknownCommand { nearest: nearest.map(Command::name) }
    }

    fn check_right(&self, right: Right) -> Handled {
        // `gamehall admin` has shown the key, and is no player.
        let is_console = self.has_key && self.visit.is_none();
        let require = |is_allowed: bool, refusal| if is_allowed { Ok(()) } else { Err(refusal) };
        match right {
            Right::Anyone => Ok(()),
            Right::Admin => self.check_is_admin(),
            Right::Reader => require(self.is_logged_in() || is_console, Refusal::PlayersOnly),
            Right::Player => require(self.is_logged_in(), Refusal::PlayersOnly),
            Right::Newcomer => {
                require(!is_console, Refusal::PlayersOnly)?;
                require(!self.has_account(), Refusal::AlreadyLoggedIn)
            }
            Right::Account => {
                require(self.is_logged_in(), Refusal::PlayersOnly)?;
                require(self.has_account(), Refusal::AccountNeeded)
            }
        }
    }

    /// A guest who types `say` or `join` is offered an account, and then it goes ahead.
    fn would_offer_account(&self, command: &Command) -> bool {
        match self.check_right(command.right) {
            Err(Refusal::AccountNeeded) => command.offers_an_account,
            Err(Refusal::PlayersOnly) => self.login.is_asking() && command.works_before_login(),
            _ => false,
        }
    }

    fn usable_commands(&self) -> impl Iterator<Item = &'static Command> {
        commands::all()
            .filter(|one| self.check_right(one.right).is_ok() || self.would_offer_account(one))
            .filter(move |one| self.has_key || !one.needs_the_key())
    }

    fn help(&mut self, topic: &str) -> Handled {
        let words = topic.trim_start_matches('/').to_lowercase();
        let is_about = |command: &&Command| {
            words.is_empty()
                || command.spellings().any(|one| one == words || split_word(one).0 == words)
        };
        let commands: Vec<_> = self.usable_commands().filter(is_about).collect();
        if commands.is_empty() {
            Err(self.unknown_command(topic))
        } else {
            self.reply(Event::Help(commands, self.hall.scripts.catalogue().names()))
        }
    }
}

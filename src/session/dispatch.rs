//! Checks the right to a command, and sends it to its handler.

use super::commands::{self, Action, Command, Right};
use super::dialogue::Dialog;
use super::play::read_game;
use super::{Event, Handled, Info, Session};
use crate::admin::{Admin, AdminCommand, AdminReply};
use crate::coursework::Official;
use crate::model::{Arguments, Name, Refusal, optional, split_word};

impl Session {
    pub(super) async fn run(&mut self, command: &'static Command, text: &str) -> Handled {
        let words = Arguments { usage: command.usage, text };
        if self.would_offer_account(command) {
            words.check_count()?;
            return self.offer_account(format!("{} {text}", command.name()));
        }
        self.check_right(command.right)?;
        // `tournament strat lab4` is a mistyped command, not `tournament` with too many words.
        if matches!(command.action, Action::Tournaments) && !text.is_empty() {
            return Err(self.unknown_command(&format!("tournament {text}")));
        }
        words.check_count()?;
        self.dispatch(command.action, words).await
    }

    async fn dispatch(&mut self, action: Action, words: Arguments<'_>) -> Handled {
        match action {
            Action::Create => self.create(words.text).await,
            Action::Connect => self.connect(words.text).await,
            Action::Password => {
                self.require_privacy_for_staff(self.visit()?.id)?;
                self.ask(Dialog::OldPassword)
            }
            Action::BecomeAdmin => {
                self.require_privacy()?;
                self.ask(Dialog::AdminKey)
            }
            Action::Admin(command) => self.administer(command, words.text).await,

            Action::Leaderboard => self.leaderboard(words),
            Action::Stats => self.stats(words).await,
            Action::Who => self.who(words),
            Action::Review => self.review(words).await,
            Action::Marks => self.marks(words).await,
            Action::Homework => self.homework(words).await,
            Action::Attempt => self.attempt(words).await,
            Action::Odds => self.reply(Event::Odds(Box::new(self.hall.players.totals()))),
            Action::Rules => {
                self.reply(Event::Rules(optional(words.text).map(read_game).transpose()?))
            }
            Action::Puzzles => self.puzzles(),
            Action::Play => self.play(read_game(words.text)?).await,
            Action::Help => self.help(words.text),

            Action::Say => self.say(words),
            Action::Tell => self.tell(words),
            Action::Quiet => self.set_quiet(words.switch()?).await,
            Action::Color => self.set_color(words.switch()?).await,
            Action::Mode => self.set_mode(words),

            Action::Forfeit if self.is_attending => self.forfeit_round().await,
            Action::Forfeit if self.attempt_game().is_some() => self.move_in_attempt(None).await,
            Action::Forfeit => self.forfeit_casually().await,
            Action::Refill => {
                let bank = self.hall.players.refill(&self.visit()?).await?;
                self.reply(Info::Refilled(bank))
            }
            Action::Menu if words.text.is_empty() => self.menu(),
            Action::Menu => self.set_menu_length(words).await,
            Action::Again => self.play(self.hall.players.last_casual(&self.visit()?)?).await,
            Action::Rematch => self.rematch(),
            Action::Quit => self.quit(),

            Action::Tournaments => {
                self.reply(Event::Tournaments(self.hall.contests.summaries(self.reader())))
            }
            Action::Join => self.join(words.text).await,
            Action::Leave => self.hall.withdraw(&self.visit()?).await,
            Action::Standings => self.standings(words).await,
            Action::Challenge => self.challenge(words),
            Action::Accept => {
                let from = optional(words.text).map(Name::unchecked);
                self.hall.accept(&self.visit()?, from.as_ref())
            }
            Action::Decline => {
                let from = optional(words.text).map(Name::unchecked);
                self.hall.contests.decline(&self.visit()?, from.as_ref())
            }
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
            Err(Refusal::AccountNeeded) => matches!(
                command.action,
                Action::Say | Action::Tell | Action::Join | Action::Challenge
            ),
            Err(Refusal::PlayersOnly) => self.login.is_asking() && command.works_before_login(),
            _ => false,
        }
    }

    fn usable_commands(&self) -> impl Iterator<Item = &'static Command> {
        let needs_the_key =
            |one: &Command| matches!(one.action, Action::Admin(one) if one.needs_the_key());
        commands::all()
            .filter(|one| self.check_right(one.right).is_ok() || self.would_offer_account(one))
            .filter(move |one| self.has_key || !needs_the_key(one))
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
            self.reply(Event::Help(commands))
        }
    }
}

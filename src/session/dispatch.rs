//! Checks the right to a command and runs it. The short handlers are here too.

use std::sync::Arc;

use super::commands::{self, Action, COMMANDS, Command, Right, optional, split_word};
use super::login::Dialog;
use super::{Event, Handled, Info, Session};
use crate::model::{Board, Name, PageRequest, PlainText, Refusal};

impl Session {
    pub(super) async fn run(&mut self, command: &'static Command, arguments: &str) -> Handled {
        if self.would_offer_account(command) {
            command.check_arguments(arguments)?;
            return self.offer_account(format!("{} {arguments}", command.name()));
        }
        self.check_right(command.right)?;
        if command.action == Action::Tournaments && !arguments.is_empty() {
            return Err(self.unknown_command(&format!("tournament {arguments}")));
        }
        command.check_arguments(arguments)?;
        match command.action {
            Action::Create => self.create(arguments).await,
            Action::Connect => self.connect(arguments).await,
            Action::Password => self.ask(Dialog::OldPassword),
            Action::BecomeAdmin => self.ask(Dialog::AdminKey),
            Action::Admin(action) => self.administer(command, action, arguments).await,

            Action::Leaderboard => self.leaderboard(arguments),
            Action::Stats => self.stats(command, arguments),
            Action::Who => {
                let page = read_page(arguments).ok_or(command.misuse())?;
                self.reply(Event::Who(Box::new(self.hall.who(page, self.visit.as_ref())?)))
            }
            Action::Review => self.reply(Event::Review(self.hall.last_game(&self.visit()?)?)),
            Action::Odds => self.reply(Event::Odds(Box::new(self.hall.totals()))),
            Action::Rules => self.reply(Event::Rules),
            Action::Help => self.help(arguments),

            Action::Say => {
                let said = self.hall.say(&self.visit()?, PlainText::new(arguments))?;
                // Through the mailbox's backlog first, so that the speaker sees the same order.
                self.deliver_notices(false);
                self.reply(Event::Notice(Arc::new(said)))
            }
            Action::Tell => self.tell(arguments),
            Action::Quiet => self.set_quiet(read_switch(command, arguments)?).await,
            Action::Color => self.set_color(read_switch(command, arguments)?).await,
            Action::Mode => {
                self.mode = arguments.parse().map_err(|_| command.misuse())?;
                self.reply(Event::Mode(self.mode))
            }

            Action::Forfeit if self.is_attending => self.forfeit_round().await,
            Action::Forfeit => self.forfeit_casually().await,
            Action::Refill => self.reply(Info::Refilled(self.hall.refill(&self.visit()?).await?)),
            Action::Menu => self.menu(),
            Action::Quit => self.quit(),

            Action::Tournaments => self.reply(Event::Tournaments(self.hall.tournaments())),
            Action::Join => self.join(arguments).await,
            Action::Leave => self.hall.withdraw(&self.visit()?).await,
            Action::Standings => self.standings(command, arguments),
            Action::Challenge => self.challenge(arguments),
            Action::Accept => self.hall.accept(&self.visit()?, optional_name(arguments).as_ref()),
            Action::Decline => self.hall.decline(&self.visit()?, optional_name(arguments).as_ref()),
        }
    }

    pub(super) fn unknown_command(&self, line: &str) -> Refusal {
        let nearest = commands::nearest(line, self.usable_commands());
        Refusal::UnknownCommand { nearest: nearest.map(Command::name) }
    }

    fn check_right(&self, right: Right) -> Handled {
        let is_console = self.is_admin && self.visit.is_none();
        match right {
            Right::Anyone => Ok(()),
            Right::Admin if self.is_admin => Ok(()),
            Right::Admin => Err(Refusal::AdminOnly),
            Right::Reader if is_console => Ok(()),
            Right::Newcomer if self.has_account() => Err(Refusal::AlreadyLoggedIn),
            Right::Newcomer if !is_console => Ok(()),
            _ if self.visit.is_none() => Err(Refusal::PlayersOnly),
            Right::Account if !self.has_account() => Err(Refusal::AccountNeeded),
            _ => Ok(()),
        }
    }

    /// A guest who types `say` or `join` is offered an account, and then it goes ahead.
    fn would_offer_account(&self, command: &Command) -> bool {
        match self.check_right(command.right) {
            Err(Refusal::AccountNeeded) => matches!(
                command.action,
                Action::Say | Action::Tell | Action::Join | Action::Challenge
            ),
            Err(Refusal::PlayersOnly) => self.dialog.is_some() && command.works_before_login(),
            _ => false,
        }
    }

    fn usable_commands(&self) -> impl Iterator<Item = &'static Command> {
        COMMANDS
            .iter()
            .filter(|one| self.check_right(one.right).is_ok() || self.would_offer_account(one))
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

    fn leaderboard(&mut self, arguments: &str) -> Handled {
        let (mut board, mut request) = (Board::default(), PageRequest::Number(1));
        for word in arguments.split_whitespace() {
            match read_page(word) {
                Some(page) => request = page,
                None => board = word.parse().map_err(|_| Refusal::UnknownBoard)?,
            }
        }
        let page = Box::new(self.hall.leaderboard(board, request, self.visit.as_ref())?);
        self.reply(Event::Leaderboard { board, page, reader: self.reader() })
    }

    fn stats(&mut self, command: &Command, name: &str) -> Handled {
        let name = optional_name(name).or_else(|| self.reader()).ok_or(command.misuse())?;
        self.reply(Event::Stats(Box::new(self.hall.stats(&name, self.is_admin)?)))
    }

    fn tell(&mut self, arguments: &str) -> Handled {
        let (name, text) = split_word(arguments);
        let (name, text) =
            (Name::unchecked(name.trim_end_matches([':', ','])), PlainText::new(text));
        let to = self.hall.tell(&self.visit()?, &name, text.clone())?;
        self.reply(Event::Told { to, text })
    }

    async fn set_quiet(&mut self, quiet: bool) -> Handled {
        if self.has_account() {
            self.hall.edit_own_account(&self.visit()?, |account| account.quiet = quiet).await?;
        }
        self.mailbox.set_quiet(quiet);
        self.reply(Info::Quiet(quiet))
    }

    async fn set_color(&mut self, color: bool) -> Handled {
        if self.has_account() {
            self.hall.edit_own_account(&self.visit()?, |account| account.color = color).await?;
        }
        self.color = color;
        self.reply(Event::Color(color))
    }

    fn menu(&mut self) -> Handled {
        if self.is_attending {
            return self.leave_tournament_prompt();
        }
        self.show_menu();
        self.events.extend(self.shown.is_in_game().then_some(Info::StillInGame.into()));
        Ok(())
    }

    pub(super) fn reader(&self) -> Option<Name> {
        self.visit.as_ref().map(|visit| visit.name.clone())
    }
}

fn optional_name(word: &str) -> Option<Name> {
    optional(word).map(Name::unchecked)
}

/// No word is the first page. A number that no list has is left for the list to refuse.
pub(super) fn read_page(word: &str) -> Option<PageRequest> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    match word {
        "" => Some(PageRequest::Number(1)),
        _ if word.eq_ignore_ascii_case("me") => Some(PageRequest::AroundMe),
        _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => {
            Some(PageRequest::Number(word.parse().unwrap_or(0)))
        }
        _ => None,
    }
}

pub(super) fn read_switch(command: &Command, word: &str) -> Result<bool, Refusal> {
    match word.to_ascii_lowercase().as_str() {
        "on" => Ok(true),
        "off" => Ok(false),
        _ => Err(command.misuse()),
    }
}

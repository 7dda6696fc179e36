//! Each command is a row of a table, beside the function that carries it out. Parsing, help,
//! suggestions and permission checks all read those tables.

mod suggest;

use std::sync::LazyLock;

pub(crate) use suggest::nearest;

use futures_util::future::BoxFuture;

use super::{
    Handled, Session, chat, contests, dispatch, homework, login, play, preferences, reports,
    watching,
};
use crate::admin::{self, AdminCommand};
use crate::model::{Arguments, as_ascii, command_name, split_word};

#[derive(Debug)]
pub(crate) struct Command {
    /// The command's words in lower case, then what it takes: `[OPTIONAL]`, `TEXT` to the end.
    pub usage: &'static str,
    pub aliases: &'static [&'static str],
    pub summary: &'static str,
    pub right: Right,
    pub(super) handler: Handler,
    /// Whether someone with no account is offered one, after which it goes ahead.
    pub(super) offers_an_account: bool,
}

/// Who may use a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Right {
    /// Even at the name prompt.
    Anyone,
    /// At the name prompt, and guests.
    Newcomer,
    /// Any player, and `gamehall admin`.
    Reader,
    Player,
    Account,
    Admin,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Handler {
    Now(fn(&mut Session, Arguments) -> Handled),
    Later(for<'a> fn(&'a mut Session, Arguments<'a>) -> BoxFuture<'a, Handled>),
    Admin(&'static AdminCommand),
}

pub(super) const fn command(
    usage: &'static str,
    right: Right,
    summary: &'static str,
    handler: Handler,
) -> Command {
    Command { usage, aliases: &[], summary, right, handler, offers_an_account: false }
}

/// Every command, in the order that `help` lists them.
pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    static ADMIN_COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| {
        let row = |one: &'static AdminCommand| {
            command(one.usage, Right::Admin, one.summary, Handler::Admin(one))
        };
        admin::commands().map(row).collect()
    });
    let tables = [
        login::COMMANDS,
        play::COMMANDS,
        reports::COMMANDS,
        chat::COMMANDS,
        contests::COMMANDS,
        watching::COMMANDS,
        homework::COMMANDS,
        preferences::COMMANDS,
        dispatch::COMMANDS,
    ];
    tables.into_iter().flatten().chain(ADMIN_COMMANDS.iter())
}

impl Command {
    pub(super) const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    pub(super) const fn offering_an_account(self) -> Self {
        Self { offers_an_account: true, ..self }
    }

    pub(super) fn needs_the_key(&self) -> bool {
        matches!(self.handler, Handler::Admin(command) if command.needs_the_key())
    }

    /// The words that start the command, such as `tournament start`.
    pub(crate) fn name(&self) -> &'static str {
        command_name(self.usage)
    }

    /// `join` is on the projector, so it is typed here too. It asks for the name and goes ahead.
    pub(super) fn works_before_login(&self) -> bool {
        matches!(self.right, Right::Anyone | Right::Newcomer) || self.name() == "join"
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.iter().copied().chain([self.name()])
    }
}

/// The command that a line starts with, and what follows it.
pub(crate) fn parse(line: &str) -> Option<(&'static Command, &str)> {
    let line = line.strip_prefix('/').unwrap_or(line);
    // Most lines are moves, and their first character rules out every command or nearly.
    let initial = line.chars().next()?.to_ascii_lowercase();
    if initial.is_ascii_digit() {
        return None;
    }
    let mut best: Option<(&'static Command, &str)> = None;
    for command in all().filter(|one| one.usage.starts_with(initial) || !one.aliases.is_empty()) {
        for arguments in command.spellings().filter_map(|spelling| after_words(line, spelling)) {
            // The longest match wins, so that `tournament start` beats `tournament`.
            if best.is_none_or(|(_, longer)| arguments.len() < longer.len()) {
                best = Some((command, arguments));
            }
        }
    }
    best
}

pub(crate) fn is_command(line: &str) -> bool {
    parse(line).is_some()
}

/// Whether a password or the key may be in the line, even after a mistyped command.
pub(crate) fn may_hold_a_secret(line: &str) -> bool {
    let line = as_ascii(line).to_lowercase();
    let (_, rest) = split_word(line.trim());
    let takes_one =
        |command: &Command| login::COMMANDS.iter().any(|one| one.usage == command.usage);
    // Whatever is no command could be a login with a typo in it.
    !rest.is_empty() && parse(line.trim()).is_none_or(|(command, _)| takes_one(command))
}

/// What is left of `line`, if it starts with the words of `spelling`.
fn after_words<'line>(mut line: &'line str, spelling: &str) -> Option<&'line str> {
    for word in spelling.split(' ') {
        let (typed, rest) = split_word(line);
        if !typed.eq_ignore_ascii_case(word) {
            return None;
        }
        line = rest;
    }
    Some(line)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Name;

    #[test]
    fn no_account_can_be_named_after_a_command_of_the_name_prompt() {
        let words = all().filter(|one| one.works_before_login()).flat_map(Command::spellings);
        for name in words.filter_map(|word| Name::parse(word).ok()) {
            assert!(name.is_login_word(), "{name}");
        }
    }
}

//! The command tables. Parsing, help, suggestions and permission checks all read them.

mod player;
mod suggest;

use std::sync::LazyLock;

pub(crate) use suggest::nearest;

use crate::admin::{self, AdminCommand};
use crate::model::{as_ascii, command_name, split_word};

#[derive(Debug)]
pub(crate) struct Command {
    /// The command's words in lower case, then what it takes: `[OPTIONAL]`, `TEXT` to the end.
    pub usage: &'static str,
    pub aliases: &'static [&'static str],
    pub summary: &'static str,
    pub right: Right,
    pub(super) action: Action,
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

/// Which of the session's handlers a command goes to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Action {
    Create,
    Connect,
    Leaderboard,
    Stats,
    Who,
    Say,
    Tell,
    Quiet,
    Play,
    Puzzles,
    Forfeit,
    Refill,
    Review,
    Marks,
    Again,
    Rematch,
    Homework,
    Attempt,
    Odds,
    Tournaments,
    Join,
    Leave,
    Standings,
    Challenge,
    Accept,
    Decline,
    Password,
    Color,
    Mode,
    Menu,
    Rules,
    Help,
    Quit,
    BecomeAdmin,
    Admin(&'static AdminCommand),
}

/// Every command, in the order that `help` lists them.
pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    static ADMIN_COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| {
        let row = |command: &'static AdminCommand| Command {
            usage: command.usage,
            aliases: &[],
            summary: command.summary,
            right: Right::Admin,
            action: Action::Admin(command),
        };
        admin::commands().map(row).collect()
    });
    player::PLAYER_COMMANDS.iter().chain(ADMIN_COMMANDS.iter())
}

impl Command {
    /// The words that start the command, such as `tournament start`.
    pub(crate) fn name(&self) -> &'static str {
        command_name(self.usage)
    }

    /// `join` is on the projector, so it is typed here too. It asks for the name and goes ahead.
    pub(super) fn works_before_login(&self) -> bool {
        matches!(self.right, Right::Anyone | Right::Newcomer) || matches!(self.action, Action::Join)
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
    let takes_one = |command: &Command| {
        command.right == Right::Newcomer
            || matches!(command.action, Action::Password | Action::BecomeAdmin)
    };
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

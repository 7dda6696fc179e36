//! The command tables. Parsing, help, suggestions and permission checks all read them.

mod admin;
mod arguments;
mod player;
mod suggest;

pub(super) use arguments::{Arguments, optional, read_page, split_word};
pub(crate) use suggest::nearest;

use crate::admin::AdminCommand;
use crate::model::{Name, Refusal};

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
    Forfeit,
    Refill,
    Review,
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
    /// The function turns the words into a command for the admin layer.
    Admin(fn(Arguments) -> Result<AdminCommand, Refusal>),
}

/// Every command, in the order that `help` lists them.
pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    player::PLAYER_COMMANDS.iter().chain(admin::ADMIN_COMMANDS)
}

impl Command {
    /// The words that start the command, such as `tournament start`.
    pub(crate) fn name(&self) -> &'static str {
        let words = self.usage.split(' ').take_while(|word| is_command_word(word));
        let length_with_spaces: usize = words.map(|word| word.len() + 1).sum();
        &self.usage[..length_with_spaces - 1]
    }

    pub(super) fn misuse(&self) -> Refusal {
        Refusal::Usage { usage: self.usage }
    }

    /// `join` is on the projector, so it is typed here too. It asks for the name and goes ahead.
    pub(super) fn works_before_login(&self) -> bool {
        matches!(self.right, Right::Anyone | Right::Newcomer) || matches!(self.action, Action::Join)
    }

    /// Refuses too few or too many words.
    pub(super) fn check_arguments(&self, arguments: &str) -> Result<(), Refusal> {
        let parameters = || self.usage.split(' ').skip_while(|word| is_command_word(word));
        let required = parameters().filter(|word| !word.starts_with('[')).count();
        let takes_the_rest =
            ["TEXT", "PASSWORD", "...", "...]"].iter().any(|end| self.usage.ends_with(end));
        let given = arguments.split_whitespace().count();
        let fits = required <= given && (takes_the_rest || given <= parameters().count());
        if fits { Ok(()) } else { Err(self.misuse()) }
    }

    pub(super) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.iter().copied().chain([self.name()])
    }
}

fn is_command_word(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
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

/// A name that the name prompt would take for a command could never log in.
pub(crate) fn is_login_word(name: &Name) -> bool {
    let words = all().filter(|one| one.works_before_login()).flat_map(Command::spellings);
    words.map(Name::unchecked).any(|word| word == *name)
}

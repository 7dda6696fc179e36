//! The command table. Parsing, help, suggestions and permission checks all read it.

use std::cmp::Reverse;

use crate::hall::Order;
use crate::model::{Name, Refusal};

#[derive(Debug)]
pub struct Command {
    /// The command's words in lower case, then what it takes: `[OPTIONAL]`, `TEXT` to the end.
    pub usage: &'static str,
    pub aliases: &'static [&'static str],
    pub summary: &'static str,
    pub right: Right,
    pub(super) action: Action,
}

/// Who may use a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Right {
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Admin(AdminAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum AdminAction {
    Status,
    Announce,
    Kick,
    Mute,
    Unmute,
    Ban,
    Unban,
    Chat,
    ResetPassword,
    Delete,
    Season,
    ExportLeaderboard,
    ExportTournament,
    CreateTournament,
    Order(Order),
    RemoveEntrant,
}

const fn command(
    usage: &'static str,
    right: Right,
    action: Action,
    summary: &'static str,
) -> Command {
    Command { usage, aliases: &[], summary, right, action }
}

const fn admin(usage: &'static str, action: AdminAction, summary: &'static str) -> Command {
    command(usage, Right::Admin, Action::Admin(action), summary)
}

#[rustfmt::skip]
pub(crate) const COMMANDS: &[Command] = {
    use {Action as A, AdminAction as Ad, Right::*};
    &[
    command("create NAME PASSWORD", Newcomer, A::Create, "Make an account"),
    command("connect NAME PASSWORD", Newcomer, A::Connect, "Log in"),
    command("leaderboard [BOARD] [PAGE]", Reader, A::Leaderboard, "See a board; page \"me\" is around you")
        .or(&["top"]),
    command("stats [NAME]", Reader, A::Stats, "See a record, ranks and bank"),
    command("who [PAGE]", Reader, A::Who, "See who is online"),
    command("say TEXT", Account, A::Say, "Talk to everyone"),
    command("tell NAME TEXT", Account, A::Tell, "Talk to one player"),
    command("quiet on|off", Player, A::Quiet, "Hide or show chat"),
    command("forfeit", Player, A::Forfeit, "Give up the game as a loss"),
    command("refill", Player, A::Refill, "Restore an empty bank"),
    command("review", Player, A::Review, "Compare your last game with best play"),
    command("odds", Reader, A::Odds, "See each game's chance of a win"),
    command("tournament", Reader, A::Tournaments, "List the tournaments")
        .or(&["tournaments", "tournament list"]),
    command("join [NAME]", Account, A::Join, "Enter a tournament")
        .or(&["tournament join"]),
    command("leave", Account, A::Leave, "Leave your tournament or duel")
        .or(&["tournament leave"]),
    command("standings [NAME] [PAGE]", Reader, A::Standings, "See a tournament's places")
        .or(&["tournament standings"]),
    command("challenge PLAYER [GAME]", Account, A::Challenge, "Ask for a three-round duel"),
    command("accept [PLAYER]", Account, A::Accept, "Take up a challenge"),
    command("decline [PLAYER]", Account, A::Decline, "Turn down a challenge"),
    command("password", Account, A::Password, "Change your password"),
    command("color on|off", Player, A::Color, "Use colour or not")
        .or(&["colour"]),
    command("mode json|text", Anyone, A::Mode, "Switch output for bots or people"),
    command("menu", Player, A::Menu, "Show the menu"),
    command("rules", Reader, A::Rules, "Read the rules of the games"),
    command("admin", Player, A::BecomeAdmin, "Give the teacher's key"),
    command("help [COMMAND...]", Anyone, A::Help, "List the commands, or explain one")
        .or(&["?"]),
    command("quit", Anyone, A::Quit, "Disconnect")
        .or(&["exit"]),

    admin("status", Ad::Status, "See how the server is doing"),
    admin("announce TEXT", Ad::Announce, "Tell everyone at once"),
    admin("kick NAME", Ad::Kick, "Disconnect a player"),
    admin("mute NAME", Ad::Mute, "Stop a player's chat"),
    admin("unmute NAME", Ad::Unmute, "Allow a player's chat again"),
    admin("ban NAME", Ad::Ban, "Keep a player out and off the boards"),
    admin("unban NAME", Ad::Unban, "Let a player back in"),
    admin("chat on|off", Ad::Chat, "Switch chat for everyone"),
    admin("reset-password NAME", Ad::ResetPassword, "Give a player a temporary password"),
    admin("delete NAME [confirm]", Ad::Delete, "Delete an account for good"),
    admin("season NAME [confirm]", Ad::Season, "Start fresh boards and banks"),
    admin("export leaderboard [OPTIONS...]", Ad::ExportLeaderboard, "Print CSV; --season NAME, --board BOARD"),
    admin("export tournament NAME", Ad::ExportTournament, "Print a tournament's places as CSV"),
    admin("tournament create NAME [OPTIONS...]", Ad::CreateTournament, "Open a tournament for entries"),
    admin("tournament start NAME", Ad::Order(Order::Start), "Begin the first countdown"),
    admin("tournament pause NAME", Ad::Order(Order::Pause), "Stop the clock"),
    admin("tournament resume NAME", Ad::Order(Order::Resume), "Run the clock again"),
    admin("tournament end NAME", Ad::Order(Order::End), "Finish now, on the rounds closed"),
    admin("tournament cancel NAME", Ad::Order(Order::Cancel), "Drop it, with no result"),
    admin("tournament remove NAME PLAYER", Ad::RemoveEntrant, "Take an entrant out"),
    ]
};

impl Command {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// The words that start the command, such as `tournament start`.
    pub fn name(&self) -> &'static str {
        let words = self.usage.split(' ').take_while(|word| is_command_word(word));
        &self.usage[..words.map(|word| word.len() + 1).sum::<usize>() - 1]
    }

    pub(super) fn misuse(&self) -> Refusal {
        Refusal::Usage { usage: self.usage }
    }

    /// `join` is on the projector, so it is typed here too. It asks for the name and goes ahead.
    pub(super) fn works_before_login(&self) -> bool {
        matches!(self.right, Right::Anyone | Right::Newcomer) || self.action == Action::Join
    }

    /// Refuses too few or too many words.
    pub(super) fn check_arguments(&self, arguments: &str) -> Result<(), Refusal> {
        let parameters = || self.usage.split(' ').skip_while(|word| is_command_word(word));
        let required = parameters().filter(|word| !word.starts_with('[')).count();
        let takes_the_rest =
            ["TEXT", "PASSWORD", "...]"].iter().any(|end| self.usage.ends_with(end));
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

/// The first word of a trimmed line, and the rest.
pub(super) fn split_word(line: &str) -> (&str, &str) {
    line.split_once(' ').map_or((line, ""), |(word, rest)| (word, rest.trim_start()))
}

/// An argument that may have been left out.
pub(super) fn optional(word: &str) -> Option<&str> {
    Some(word).filter(|word| !word.is_empty())
}

/// The command that a line starts with, and what follows it.
pub(crate) fn parse(line: &str) -> Option<(&'static Command, &str)> {
    let line = line.strip_prefix('/').unwrap_or(line);
    let after = |spelling: &str| {
        spelling.split(' ').try_fold(line, |rest, word| {
            let (typed, rest) = split_word(rest);
            typed.eq_ignore_ascii_case(word).then_some(rest)
        })
    };
    // Most lines are moves, and their first character rules out every command or nearly.
    let initial = line.chars().next().filter(|c| !c.is_ascii_digit())?.to_ascii_lowercase();
    let could_be = |one: &&Command| one.usage.starts_with(initial) || !one.aliases.is_empty();
    let matches = COMMANDS.iter().filter(could_be).flat_map(|command| {
        command.spellings().filter_map(move |spelling| Some((command, after(spelling)?)))
    });
    // `tournament start` beats `tournament`.
    matches.min_by_key(|(_, arguments)| arguments.len())
}

/// What people try before they have read `help`, and the command that does it here.
const OTHER_SERVERS_WORDS: [(&str, &str); 4] =
    [("login", "connect"), ("signin", "connect"), ("register", "create"), ("signup", "create")];

/// The command that a mistyped line most likely meant.
pub(crate) fn nearest(
    line: &str,
    among: impl Iterator<Item = &'static Command>,
) -> Option<&'static Command> {
    let line = line.trim_start_matches('/').to_lowercase();
    let distance = |spelling: &str| {
        let words = spelling.split(' ').count();
        let typed = line.split_whitespace().take(words).collect::<Vec<_>>().join(" ");
        if OTHER_SERVERS_WORDS.contains(&(split_word(&line).0, spelling)) {
            return Some(1);
        }
        // `start lab4`, for `tournament start lab4`.
        if split_word(spelling) == ("tournament", split_word(&line).0) && words > 1 {
            return Some(1);
        }
        // A shared first word must not make `tournament stop` close to `tournament start`.
        let (typed, spelling) = match (split_word(&typed), split_word(spelling)) {
            ((first, rest), (word, meant)) if first == word && !rest.is_empty() => (rest, meant),
            _ => (typed.as_str(), spelling),
        };
        let is_cut_short =
            (3..spelling.len()).contains(&typed.len()) && spelling.starts_with(typed);
        let distance = if is_cut_short { 1 } else { strsim::osa_distance(typed, spelling) };
        (distance <= ((spelling.len() + 1) / 4).min(3)).then_some(distance)
    };
    let scored = among.filter_map(|one| Some((one.spellings().filter_map(distance).min()?, one)));
    // In `tournament strat`, the word that is spelled right is not the one to suggest.
    let misspelled = scored.filter(|&(distance, _)| distance > 0);
    misspelled
        .min_by_key(|&(distance, one)| (distance, Reverse(one.name().len())))
        .map(|(_, command)| command)
}

/// A name that the name prompt would take for a command could never log in.
pub(super) fn is_login_word(name: &Name) -> bool {
    let words = COMMANDS.iter().filter(|one| one.works_before_login()).flat_map(Command::spellings);
    words.map(Name::unchecked).any(|word| word == *name)
}

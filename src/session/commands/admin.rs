//! The admin's commands, each with how its words become an [`AdminCommand`].

use super::{Action, Arguments, Command, Right, is_login_word};
use crate::admin::{AdminCommand, Unlogged};
use crate::export::Subject;
use crate::hall::{Control, Mend};
use crate::model::{
    Board, ExtraTime, Name, NameFault, OptionFault, PlainText, Refusal, StudentId, Title,
};
use crate::tournament::{Options, read_time};

type Read = Result<AdminCommand, Refusal>;

const fn admin(usage: &'static str, summary: &'static str, read: fn(Arguments) -> Read) -> Command {
    Command { usage, aliases: &[], summary, right: Right::Admin, action: Action::Admin(read) }
}

pub(super) const ADMIN_COMMANDS: &[Command] = &[
    admin("status", "See how the server is doing", |_| Ok(AdminCommand::Status)),
    admin("announce TEXT", "Tell everyone at once", |words| {
        Ok(AdminCommand::Announce(PlainText::new(words.text)))
    }),
    admin("kick NAME", "Disconnect a player", |words| Ok(AdminCommand::Kick(words.name()))),
    admin("mute NAME", "Stop a player's chat", |words| Ok(AdminCommand::Mute(words.name()))),
    admin("unmute NAME", "Allow a player's chat again", |words| {
        Ok(AdminCommand::Unmute(words.name()))
    }),
    admin("ban NAME", "Keep a player out and off the boards", |words| {
        Ok(AdminCommand::Ban(words.name()))
    }),
    admin("unban NAME", "Let a player back in", |words| Ok(AdminCommand::Unban(words.name()))),
    admin("chat on|off", "Switch chat for everyone", |words| {
        Ok(AdminCommand::SwitchChat { is_on: words.switch()? })
    }),
    admin("reset-password NAME", "Give a player a temporary password", |words| {
        Ok(AdminCommand::ResetPassword(words.name()))
    }),
    admin("delete NAME [confirm]", "Delete an account for good", |words| {
        Ok(AdminCommand::Delete { name: words.name(), confirmed: words.rest().confirmation()? })
    }),
    admin("erase NAME [confirm]", "Delete someone from everything", |words| {
        let confirmed = words.rest().confirmation()?;
        Ok(AdminCommand::Erase { name: Unlogged(words.name()), confirmed })
    }),
    admin("rename OLD NEW", "Change a name everywhere", rename),
    admin("extra-time PLAYER PERCENT", "Lengthen a clock by 50%, say; or \"off\"", |words| {
        let extra_time = ExtraTime::parse(words.rest().text)?;
        Ok(AdminCommand::ExtraTime { name: Unlogged(words.name()), extra_time })
    }),
    admin("messages NAME", "Read a player's recent chat", |words| {
        Ok(AdminCommand::Messages(words.name()))
    }),
    admin("accounts [PAGE]", "See who is who, and who has not logged in", |words| {
        Ok(AdminCommand::Accounts(words.page()?))
    }),
    admin("find TEXT", "Look someone up by name or ID", |words| {
        Ok(AdminCommand::Find(Unlogged(words.text.to_owned())))
    }),
    admin("link NAME ID", "Give a listed student that account", |words| {
        let id = StudentId::parse(words.rest().text).ok_or(Refusal::UnknownStudent)?;
        Ok(AdminCommand::Link { name: words.name(), id })
    }),
    admin("season NAME [confirm]", "Start fresh boards and banks", |words| {
        let name = Title::parse(words.first())?;
        Ok(AdminCommand::StartSeason { name, confirmed: words.rest().confirmation()? })
    }),
    admin(
        "export leaderboard [OPTIONS...]",
        "Print CSV; --season NAME, --board BOARD",
        export_leaderboard,
    ),
    admin("export tournament NAME", "Print a tournament's places as CSV", |words| {
        Ok(AdminCommand::Export(Subject::Tournament(words.title())))
    }),
    admin("tournament create NAME [OPTIONS...]", "Open a tournament for entries", |words| {
        let title = Title::parse(words.first())?;
        Ok(AdminCommand::CreateTournament { title, options: options(words)? })
    }),
    admin("tournament set NAME OPTIONS...", "Change its options", |words| {
        mend(words, Mend::Set(options(words)?))
    }),
    admin("tournament start NAME", "Begin the first countdown", |words| {
        control(words, Control::Start)
    }),
    admin("tournament pause NAME", "Stop the clock", |words| control(words, Control::Pause)),
    admin("tournament resume NAME", "Run the clock again", |words| control(words, Control::Resume)),
    admin("tournament extend NAME TIME", "Add time, such as 30s, to the open round", |words| {
        let time = read_time(&words.rest().text.to_lowercase(), Options::CLOCK);
        mend(words, Mend::Extend(time.ok_or(Refusal::BadOption(OptionFault::Extension))?))
    }),
    admin("tournament next NAME [confirm]", "Close the open round now", |words| {
        mend(words, Mend::Next { confirmed: words.rest().confirmation()? })
    }),
    admin("tournament end NAME", "Finish now, on the rounds closed", |words| {
        control(words, Control::End)
    }),
    admin("tournament cancel NAME", "Drop it, with no result", |words| {
        control(words, Control::Cancel)
    }),
    admin("tournament remove NAME PLAYER", "Take an entrant out", |words| {
        Ok(AdminCommand::RemoveEntrant { title: words.title(), name: words.rest().name() })
    }),
    admin("tournament restore NAME PLAYER", "Put a removed entrant back", |words| {
        Ok(AdminCommand::RestoreEntrant { title: words.title(), name: words.rest().name() })
    }),
    admin("tournament excuse NAME PLAYER [off]", "Leave it out of a student's mark", |words| {
        let switch = words.rest().rest();
        let is_excused = switch.text.is_empty() || switch.switch()?;
        Ok(AdminCommand::Excuse { title: words.title(), name: words.rest().name(), is_excused })
    }),
    admin("tournament delete NAME [confirm]", "Delete it and its results for good", |words| {
        let confirmed = words.rest().confirmation()?;
        Ok(AdminCommand::DeleteTournament { title: words.title(), confirmed })
    }),
];

fn rename(words: Arguments) -> Read {
    let new = Name::parse(words.rest().text).map_err(Refusal::BadName)?;
    if is_login_word(&new) {
        return Err(Refusal::BadName(NameFault::Reserved));
    }
    Ok(AdminCommand::Rename { old: words.name(), new })
}

/// The options that follow a tournament's name.
fn options(words: Arguments) -> Result<Options, Refusal> {
    Options::parse(words.rest().text).map_err(Refusal::BadOption)
}

fn mend(words: Arguments, mend: Mend) -> Read {
    Ok(AdminCommand::MendTournament { title: words.title(), mend })
}

fn control(words: Arguments, control: Control) -> Read {
    Ok(AdminCommand::ControlTournament { title: words.title(), control })
}

/// The same words as on the command line: `--season NAME` and `--board BOARD`.
fn export_leaderboard(arguments: Arguments) -> Read {
    let mut board = Board::default();
    let mut season = None;
    let mut words = arguments.text.split([' ', '=']).filter(|word| !word.is_empty());
    while let Some(option) = words.next() {
        match (option.trim_start_matches('-').to_ascii_lowercase().as_str(), words.next()) {
            ("season", Some(name)) => season = Some(Title::unchecked(name)),
            ("board", Some(name)) => board = name.parse().map_err(|_| Refusal::UnknownBoard)?,
            _ => return Err(arguments.command.misuse()),
        }
    }
    Ok(AdminCommand::Export(Subject::Leaderboard { board, season }))
}

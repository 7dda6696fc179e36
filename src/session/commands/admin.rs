//! The admin's commands, each with how its words become an [`AdminCommand`].

use super::{Action, Arguments, Command, Right};
use crate::admin::AdminCommand;
use crate::export::Subject;
use crate::hall::Control;
use crate::model::{Board, PlainText, Refusal, Title};
use crate::tournament::Settings;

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
        let settings = Settings::parse(words.rest().text).map_err(Refusal::BadOption)?;
        Ok(AdminCommand::CreateTournament { title, settings })
    }),
    admin("tournament start NAME", "Begin the first countdown", |words| {
        control(words, Control::Start)
    }),
    admin("tournament pause NAME", "Stop the clock", |words| control(words, Control::Pause)),
    admin("tournament resume NAME", "Run the clock again", |words| control(words, Control::Resume)),
    admin("tournament end NAME", "Finish now, on the rounds closed", |words| {
        control(words, Control::End)
    }),
    admin("tournament cancel NAME", "Drop it, with no result", |words| {
        control(words, Control::Cancel)
    }),
    admin("tournament remove NAME PLAYER", "Take an entrant out", |words| {
        Ok(AdminCommand::RemoveEntrant { title: words.title(), name: words.rest().name() })
    }),
];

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

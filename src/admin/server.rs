//! Commands about the server as a whole: its status, its chat, its seasons and its exports.

use futures_util::FutureExt;

use super::{Admin, AdminCommand, AdminReply, Answer, Confirmation, Logging, Staff, command};
use crate::export::{self, ExportError, FileFormat, Marking, Request, Subject};
use crate::hall::calendar_now;
use crate::model::{Arguments, AtStake, Board, Notice, PlainText, Refusal, Title};

#[rustfmt::skip]
pub(super) const COMMANDS: &[AdminCommand] = &[
    command("status", "See how the server is doing", |admin, _| status(admin).boxed())
        .logged(Logging::Routine),
    command("announce TEXT", "Tell everyone at once", |admin, words| announce(admin, words).boxed()),
    command("chat on|off", "Switch chat for everyone", |admin, words| chat(admin, words).boxed()),
    command("season NAME [confirm]", "Start fresh boards and banks",
        |admin, words| season(admin, words).boxed())
        .staff(Staff::MayNot),
    command("export leaderboard [OPTIONS...]", "Print CSV; --season NAME, --board BOARD",
        |admin, words| export_leaderboard(admin, words).boxed()),
    command("export gradebook [OPTIONS...]", "Print the marks as CSV",
        |admin, words| export_gradebook(admin, words).boxed()),
    command("export homework NAME", "Print its scores as CSV",
        |admin, words| export(admin, Subject::Homework(words.title())).boxed()),
    command("export tournament NAME", "Print a tournament's places as CSV",
        |admin, words| export(admin, Subject::Tournament(words.title())).boxed()),
];

async fn status(admin: &Admin) -> Answer {
    Ok(AdminReply::Status(admin.hall.status()))
}

async fn announce(admin: &Admin, words: Arguments<'_>) -> Answer {
    admin.hall.room.broadcast(Notice::Announcement(PlainText::new(words.text)));
    Ok(Confirmation::Announced { readers: admin.hall.room.online() }.into())
}

async fn chat(admin: &Admin, words: Arguments<'_>) -> Answer {
    let is_on = words.switch()?;
    admin.hall.room.switch_chat(is_on).await?;
    Ok(Confirmation::ChatSwitched(is_on).into())
}

async fn season(admin: &Admin, words: Arguments<'_>) -> Answer {
    let name = Title::parse(words.first())?;
    admin.hall.players.check_season_is_new(&name)?;
    admin.hall.coursework.check_all_is_closed(calendar_now())?;
    words.require_confirmation(AtStake::ItsTarget)?;
    admin.hall.start_season(name.clone()).await?;
    Ok(Confirmation::SeasonStarted(name).into())
}

/// The same words as on the command line: `--season NAME` and `--board BOARD`.
async fn export_leaderboard(admin: &Admin, arguments: Arguments<'_>) -> Answer {
    let mut board = Board::default();
    let mut season = None;
    let mut words = arguments.text.split([' ', '=']).filter(|word| !word.is_empty());
    while let Some(option) = words.next() {
        match (option.trim_start_matches('-').to_ascii_lowercase().as_str(), words.next()) {
            ("season", Some(name)) => season = Some(Title::unchecked(name)),
            ("board", Some(name)) => board = name.parse().map_err(|_| Refusal::UnknownBoard)?,
            _ => return Err(arguments.misuse()),
        }
    }
    export(admin, Subject::Leaderboard { board, season }).await
}

/// The same words as on the command line.
async fn export_gradebook(admin: &Admin, arguments: Arguments<'_>) -> Answer {
    let mut marking = Marking::default();
    let mut season = None;
    for flag in format!(" {}", arguments.text).split(" --").filter(|flag| !flag.trim().is_empty()) {
        let words: Vec<&str> =
            flag.split([' ', '=', ',']).filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["season", name] => season = Some(Title::unchecked(name)),
            ["best", count] if let Ok(count @ 1..) = count.parse() => marking.best = Some(count),
            ["only", ref names @ ..] => {
                marking.choice.only.extend(names.iter().copied().map(Title::unchecked))
            }
            ["skip", ref names @ ..] => {
                marking.choice.skip.extend(names.iter().copied().map(Title::unchecked))
            }
            ["lms"] => marking.for_lms = true,
            ["items"] => marking.by_item = true,
            _ => return Err(arguments.misuse()),
        }
    }
    export(admin, Subject::Gradebook { season, marking }).await
}

async fn export(admin: &Admin, subject: Subject) -> Answer {
    let folder = admin.hall.folder.clone();
    let request = Request {
        subject,
        format: FileFormat::Csv,
        with_answers: true,
        now: calendar_now(),
        zone: admin.hall.zone(),
    };
    match tokio::task::spawn_blocking(move || export::export(&folder, &request)).await {
        Ok(Ok(exported)) => Ok(AdminReply::Csv(exported)),
        Ok(Err(
            fault @ (ExportError::NotInSeason { .. }
            | ExportError::NoAccuracy(_)
            | ExportError::IsPractice { .. }
            | ExportError::NoClassList),
        )) => Err(Refusal::ExportRefused(fault.to_string())),
        Ok(Err(ExportError::UnknownSeason { known })) => Err(Refusal::UnknownSeason { known }),
        Ok(Err(ExportError::UnknownTournament)) => Err(Refusal::UnknownTournament),
        Ok(Err(ExportError::UnknownHomework)) => Err(Refusal::UnknownHomework),
        failure => {
            tracing::error!(?failure, "cannot export");
            Err(Refusal::ExportFailed)
        }
    }
}

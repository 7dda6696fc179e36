//! Commands that run a tournament, or put one right.

use std::sync::Arc;

use futures_util::FutureExt;

use super::{Admin, AdminCommand, AdminReply, Answer, Confirmation, Logging, Staff, command};
use crate::hall::Contest;
use crate::model::{Arguments, AtStake, OptionFault, Reader, Refusal, Title};
use crate::tournament::{CLOCK, Entry, Options, Pause, Settings, read_time};

#[rustfmt::skip]
pub(super) const COMMANDS: &[AdminCommand] = &[
    command("tournament create NAME [OPTIONS...]", "Open a tournament for entries",
        |admin, words| create(admin, words).boxed()),
    command("tournament set NAME OPTIONS...", "Change its options",
        |admin, words| set(admin, words).boxed()),
    command("tournament start NAME", "Begin the first countdown",
        |admin, words| start(admin, words).boxed()),
    command("tournament pause NAME", "Stop the clock", |admin, words| pause(admin, words).boxed()),
    command("tournament resume NAME", "Run the clock again",
        |admin, words| resume(admin, words).boxed()),
    command("tournament extend NAME TIME", "Add time, such as 30s, to the open round",
        |admin, words| extend(admin, words).boxed()),
    command("tournament next NAME [confirm]", "Close the open round now",
        |admin, words| next(admin, words).boxed()),
    command("tournament end NAME", "Finish now, on the rounds closed",
        |admin, words| record(admin, words, Entry::Ended).boxed()),
    command("tournament cancel NAME [confirm]", "Drop it, with no result",
        |admin, words| cancel(admin, words).boxed()),
    command("tournament remove NAME PLAYER", "Take an entrant out",
        |admin, words| remove(admin, words).boxed()),
    command("tournament restore NAME PLAYER", "Put a removed entrant back",
        |admin, words| restore(admin, words).boxed()),
    command("tournament admit NAME PLAYER", "Let in someone whom it would keep out",
        |admin, words| admit(admin, words).boxed()),
    command("tournament excuse NAME PLAYER [off]", "Leave its item out of a student's mark",
        |admin, words| excuse(admin, words).boxed())
        .logged(Logging::FirstArgument),
    command("tournament delete NAME [confirm]", "Delete it and its results for good",
        |admin, words| delete(admin, words).boxed())
        .staff(Staff::MayNot),
];

async fn create(admin: &Admin, words: Arguments<'_>) -> Answer {
    let title = Title::parse(words.first())?;
    let settings =
        options(admin, words)?.applied_to(&Settings::default()).map_err(Refusal::BadOption)?;
    let (summary, students) = admin.hall.create_tournament(admin.official, title, settings).await?;
    Ok(AdminReply::TournamentCreated(summary, students))
}

async fn set(admin: &Admin, words: Arguments<'_>) -> Answer {
    let (words, is_confirmed) = words.split_off_confirmation();
    let options = options(admin, words)?;
    let contest = named(admin, words).await?;
    let changed = contest.read(|tournament| tournament.changed_by(&options))?;
    if contest.is_marked() && !changed.counts.is_marked() && !is_confirmed {
        return Err(words.unconfirmed(AtStake::Privacy));
    }
    let summary = admin.hall.change_tournament(admin.official, &words.title(), &options).await?;
    // The change has been made, so a failure to count its students must not read as a refusal.
    let students = admin.hall.count_audience(&summary.title).await.unwrap_or_default();
    Ok(AdminReply::TournamentSet(summary, students))
}

async fn start(admin: &Admin, words: Arguments<'_>) -> Answer {
    Ok(AdminReply::Tournament(admin.hall.start_tournament(admin.official, &words.title()).await?))
}

async fn pause(admin: &Admin, words: Arguments<'_>) -> Answer {
    let contest = named(admin, words).await?;
    contest.pause(Pause::Admin)?;
    Ok(AdminReply::Tournament(contest.summary()))
}

async fn resume(admin: &Admin, words: Arguments<'_>) -> Answer {
    let contest = named(admin, words).await?;
    contest.resume()?;
    contest.pause_if_unattended();
    Ok(AdminReply::Tournament(contest.summary()))
}

async fn extend(admin: &Admin, words: Arguments<'_>) -> Answer {
    let time = read_time(&words.rest().text.to_lowercase()).filter(|time| CLOCK.contains(time));
    let time = time.ok_or(Refusal::BadOption(OptionFault::Extension))?;
    record(admin, words, Entry::Extended(time)).await
}

/// Games that are under way are lost, so that needs confirming.
async fn next(admin: &Admin, words: Arguments<'_>) -> Answer {
    words.rest().confirmation()?;
    let contest = named(admin, words).await?;
    contest
        .decide_for_all(|tournament| {
            tournament.require_open_round()?;
            let mid_game = tournament.in_mid_game();
            if !mid_game.is_empty() {
                words.require_confirmation(AtStake::Games(mid_game))?;
            }
            Ok(Entry::RoundClosed)
        })
        .await?;
    Ok(AdminReply::Tournament(contest.summary()))
}

/// Once a round has closed, this throws results away. So it needs confirming, and staff must use `end`.
async fn cancel(admin: &Admin, words: Arguments<'_>) -> Answer {
    words.rest().confirmation()?;
    let contest = named(admin, words).await?;
    contest
        .decide_for_all(|tournament| {
            if tournament.closed_rounds() > 0 && !admin.official.has_key {
                return Err(Refusal::NotForStaff);
            } else if tournament.closed_rounds() > 0 && !tournament.phase().is_over() {
                words.require_confirmation(AtStake::Results)?;
            }
            Ok(Entry::Cancelled)
        })
        .await?;
    Ok(AdminReply::Tournament(contest.summary()))
}

async fn record(admin: &Admin, words: Arguments<'_>, entry: Entry) -> Answer {
    let contest = named(admin, words).await?;
    contest.record_for_all(entry).await?;
    Ok(AdminReply::Tournament(contest.summary()))
}

async fn remove(admin: &Admin, words: Arguments<'_>) -> Answer {
    let name = words.rest().name();
    admin.hall.remove_entrant(admin.official, &words.title(), &name).await?;
    Ok(Confirmation::EntrantRemoved(name).into())
}

async fn restore(admin: &Admin, words: Arguments<'_>) -> Answer {
    let name = words.rest().name();
    admin.hall.restore_entrant(admin.official, &words.title(), &name).await?;
    Ok(Confirmation::EntrantRestored(name).into())
}

async fn admit(admin: &Admin, words: Arguments<'_>) -> Answer {
    let name = words.rest().name();
    admin.hall.admit(admin.official, &words.title(), &name).await?;
    Ok(Confirmation::Admitted(name).into())
}

pub(super) async fn excuse(admin: &Admin, words: Arguments<'_>) -> Answer {
    let (title, name, switch) = (words.title(), words.rest().name(), words.rest().rest());
    let is_excused = switch.text.is_empty() || switch.switch()?;
    let title = admin.hall.excuse(admin.official, &title, &name, is_excused).await?;
    Ok(Confirmation::Excused { name, title, is_excused }.into())
}

async fn delete(admin: &Admin, words: Arguments<'_>) -> Answer {
    admin.hall.contests.phase_of(&words.title()).ok_or(Refusal::UnknownTournament)?;
    words.require_confirmation(AtStake::ItsTarget)?;
    admin.hall.delete_tournament(admin.official, &words.title()).await?;
    Ok(Confirmation::TournamentDeleted(words.title()).into())
}

async fn named(admin: &Admin, words: Arguments<'_>) -> Result<Arc<Contest>, Refusal> {
    admin.hall.contests.find_for(Reader::Admin(None), &words.title()).await
}

/// The options that follow a name.
fn options(admin: &Admin, words: Arguments) -> Result<Options, Refusal> {
    let mut options = Options::parse(words.rest().text, &admin.hall.scripts.catalogue())
        .map_err(Refusal::BadOption)?;
    options.complete_section(|typed| admin.hall.players.class_list().find_section(typed))?;
    Ok(options)
}

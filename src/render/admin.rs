//! What an admin is told, as text.

use super::screen::{PLAIN, Screen};
use super::tournament_list::{self, stage};
use super::words::{count, list, pause_reason, time};
use super::{homework, register};
use crate::admin::{AdminReply, Confirmation};
use crate::hall::{Link, Status, Summary};
use crate::metrics::{Limit, LimitHit};
use crate::model::{Counts, ExtraTime, GameKind, StudentId, Title};
use crate::tournament::{Format, Pause, Phase, Settings};

pub(super) fn reply(screen: &mut Screen, reply: &AdminReply) {
    match reply {
        AdminReply::Done(done) => screen.prose(PLAIN, &confirmation(done)),
        AdminReply::Status(server) => status(screen, server),
        AdminReply::Tournament(summary) => screen.prose(PLAIN, &tournament_state(summary)),
        AdminReply::TournamentCreated(summary, students) => {
            screen.prose(PLAIN, &tournament_created(summary, *students))
        }
        AdminReply::TournamentSet(summary, students) => {
            screen.prose(PLAIN, &tournament_set(summary, *students))
        }
        AdminReply::Staff(names) if names.is_empty() => {
            screen.line("There are no staff. Add one with: staff add NAME")
        }
        AdminReply::Staff(names) => screen.prose(PLAIN, &format!("Staff: {}", list(names))),
        AdminReply::Accounts(accounts) => register::accounts(screen, accounts),
        AdminReply::Messages { name, messages } => register::messages(screen, name, messages),
        AdminReply::TemporaryPassword { name, password } => {
            screen.line(format_args!("Temporary password for {name}: {}", password.reveal()));
            screen.line("They can change it with \"password\".");
        }
        AdminReply::Csv(exported) => {
            screen.raw(&exported.text);
            exported.note.lines().for_each(|line| screen.line(line));
        }
    }
}

pub(super) fn confirmation(done: &Confirmation) -> String {
    match done {
        Confirmation::Announced { readers } => {
            format!("Announced to {}.", count(*readers, "player"))
        }
        Confirmation::ChatSwitched(true) => "Chat is on.".into(),
        Confirmation::ChatSwitched(false) => "Chat is off.".into(),
        Confirmation::Kicked(name) => format!("Kicked {name}."),
        Confirmation::Muted(name) => format!("Muted {name}."),
        Confirmation::Unmuted(name) => format!("Unmuted {name}."),
        Confirmation::Banned(name) => format!("Banned {name}."),
        Confirmation::Unbanned(name) => format!("Unbanned {name}."),
        Confirmation::Deleted(name) => format!("Deleted {name}."),
        Confirmation::SeasonStarted(name) => format!("Started season {name}."),
        Confirmation::EntrantRemoved(name) => format!("Removed {name} from the tournament."),
        Confirmation::EntrantRestored(name) => format!("{name} is back in the tournament."),
        Confirmation::HomeworkSet(assignment, students) => {
            homework::set(assignment, &counting(&assignment.counts, Some(*students)))
        }
        Confirmation::HomeworkExtended(assignment, name) => format!(
            "{name} has {} in all at {}, due {}.",
            count(assignment.standing.attempts, "attempt"),
            assignment.name,
            assignment.due
        ),
        Confirmation::HomeworkDeleted(title) => format!("Deleted homework {title}."),
        Confirmation::Admitted(name) => format!("{name} may now join the tournament."),
        Confirmation::StaffAdded(name, password) => {
            let mut text = format!(
                "{name} is staff, and has admin commands after logging in by ssh or HTTPS."
            );
            if let Some(password) = password {
                text += &format!("\nTemporary password for {name}: {}", password.reveal());
            }
            text
        }
        Confirmation::StaffRemoved(name) => format!("{name} is not staff."),
        Confirmation::Excused { name, title, is_excused: true } => {
            format!("{title} does not count towards the mark of {name}.")
        }
        Confirmation::Excused { name, title, is_excused: false } => {
            format!("{name} is not excused from {title}.")
        }
        Confirmation::TournamentDeleted(title) => format!("Deleted tournament {title}."),
        Confirmation::Renamed { old, new } => format!("Renamed {old} to {new}."),
        Confirmation::Erased { maybe_theirs } => {
            let mut text =
                "Erased. Backups, exports and logs made before now still hold them.".to_owned();
            if let Some(id) = maybe_theirs.as_ref().map(StudentId::reveal) {
                text += &format!(
                    "\nThe class list still has the student whose ID they gave at sign-up. If \
                     that is them: erase {id} confirm"
                );
            }
            text
        }
        Confirmation::ExtraTimeSet(name, ExtraTime::NONE) => format!("{name} has no extra time."),
        Confirmation::ExtraTimeSet(name, extra_time) => {
            format!("{name} has {extra_time} extra time in every round from now on.")
        }
        Confirmation::Linked(link) => linked(link),
        Confirmation::Withdrawn(name, true) => {
            format!(
                "{name} has withdrawn. They keep their records, owe nothing new, and are left out of --lms."
            )
        }
        Confirmation::Withdrawn(name, false) => {
            format!("{name} is on the class list, and owes what is set from now on.")
        }
        Confirmation::GameAdded(script) => format!(
            "Added {0}, version {1}. Anyone can now type: play {0}\nWhatever was set with another version keeps it.",
            script.name, script.version
        ),
        Confirmation::GameRemoved(name) => {
            format!("Removed {name}. Whatever was set with it keeps it.")
        }
        Confirmation::ClassListSaved => "Saved.".into(),
    }
}

fn linked(Link { name, student, taken_from, replaced, results_left_behind }: &Link) -> String {
    let mut text = format!("{name} is now the account of {}.", student.full_name());
    if let Some(other) = taken_from {
        text += &format!("\n{} had it, and now has no account.", other.full_name());
    }
    if let Some(replaced) = replaced {
        text += &format!("\n{replaced} no longer is, and stays until you delete or erase it.");
        if !results_left_behind.is_empty() {
            text += &format!(
                " Its results in {} no longer count towards their mark. To undo this, link \
                 {replaced} again.",
                list(results_left_behind)
            );
        }
    }
    text
}

fn status(screen: &mut Screen, status: &Status) {
    screen.line(format_args!("Gamehall {}, up {}", env!("CARGO_PKG_VERSION"), time(status.uptime)));
    screen.line(format_args!("Saving: {}", if status.can_save { "ok" } else { "FAILING" }));
    screen.line(format_args!("Season: {} ({})", status.season, count(status.games, "game")));
    screen.line(format_args!("Accounts: {}", status.accounts));
    let connections = count(status.connections, "connection");
    screen.line(format_args!("Online: {} ({connections})", status.online));
    screen.line(format_args!("Chat: {}", if status.chat_is_on { "on" } else { "off" }));
    if status.faults > 0 {
        screen.line(format_args!("Faults: {} (the log has them)", status.faults));
    }
    for trouble in &status.script_troubles {
        let deals = count(trouble.times, "deal");
        screen.prose(
            PLAIN,
            &format!(
                "The script of {} failed on {deals}, last at: {}",
                trouble.game, trouble.latest
            ),
        );
    }
    for (LimitHit { limit, address, name, times, .. }, ago) in &status.limits {
        let name = name.as_ref().map(|name| format!(", as {name}")).unwrap_or_default();
        let word = <&str>::from(limit);
        screen.line(format_args!("Limit {word}: reached by {address}{name}"));
        let times = count(*times, "time");
        screen.line(format_args!("  {}: {times}, last {} ago", effect(*limit), time(*ago)));
    }
    if !status.tournaments.is_empty() {
        tournament_list::table(screen, &status.tournaments);
    }
}

fn effect(limit: Limit) -> &'static str {
    match limit {
        Limit::Connections | Limit::ConnectionsPerAddress => "Refused a connection",
        Limit::IdleGuests => "Closed an idle guest to make room",
        Limit::Signups => "Refused a sign-up",
        Limit::WrongPasswords => "Slowed or refused a password",
        Limit::WaitingLogins => "Dropped a login that was queueing",
        Limit::LinesPerSecond => "Slowed a connection's input",
    }
}

fn tournament_created(summary: &Summary, students: usize) -> String {
    let Summary { title, settings, .. } = summary;
    let length = if settings.is_for_two() {
        "The clock is for each move, so a round lasts as long as its longest game".to_owned()
    } else if settings.format.facts().plays_matches {
        let small = time(settings.longest(32));
        let large = time(settings.longest(512));
        format!("It takes at most {small} for 32 entrants, and {large} for 512")
    } else {
        format!("It takes at most {}", time(settings.longest(1)))
    };
    format!(
        "Tournament {title} is created:\n{}\n{}\n{}\n{length}.{}\n\
         Players type \"join\". When they are in: tournament start {title}",
        settings.options(),
        counting(&settings.counts, Some(students)),
        visibility(title, settings),
        luck_warning(summary)
    )
}

/// Whether it counts, and for how many if that is still to be settled.
fn counting(counts: &Counts, students: Option<usize>) -> String {
    let students = students
        .map(|students| format!(", for {}", count(students, "student")))
        .unwrap_or_default();
    match counts {
        Counts::Practice => "It is practice: it does not count towards marks.".into(),
        Counts::MakeUp(item) => format!("It counts as a make-up of item {item}{students}."),
        Counts::Towards(item) => format!("It counts towards marks as item {item}{students}."),
    }
}

/// Whether a tournament is public or marked, and how to make it the other.
fn visibility(title: &Title, settings: &Settings) -> String {
    match settings.counts {
        Counts::Practice if settings.is_for_two() || !settings.has_decisions() => {
            "It is public.".into()
        }
        Counts::Practice => {
            let format = if settings.format == Format::Points { "" } else { " format=points" };
            format!("It is public. To mark it: tournament set {title} counts={title}{format}")
        }
        Counts::Towards(_) | Counts::MakeUp(_) => format!(
            "It is marked, so each student sees only their own row.\n\
             To make it public practice: tournament set {title} counts=no confirm"
        ),
    }
}

fn tournament_set(summary: &Summary, students: usize) -> String {
    let Summary { title, settings, progress, .. } = summary;
    let when = if progress.phase.is_running() { ", from the next round" } else { "" };
    let counting = counting(&settings.counts, (progress.phase == Phase::Open).then_some(students));
    let mut text =
        format!("Tournament {title} is changed{when}:\n{}\n{counting}", settings.options());
    if settings.counts.is_marked() {
        text += "\nEach student sees only their own row.";
    }
    let has_entrants_waiting = progress.phase == Phase::Open && progress.entrants > 0;
    if has_entrants_waiting && settings.section.is_some() {
        text += "\nAny entrants from other sections stay in, until you remove them.";
    }
    text + luck_warning(summary)
}

/// Empty unless a game of pure luck could put someone out.
fn luck_warning(Summary { settings, .. }: &Summary) -> &'static str {
    if settings.format.facts().plays_matches && settings.games.contains(&GameKind::Pairs) {
        "\nCollect Pairs is all luck. For matches that skill decides, use rank=skill."
    } else {
        ""
    }
}

/// Where a tournament stands, and the command that comes next.
fn tournament_state(summary: &Summary) -> String {
    let Summary { title, progress, .. } = summary;
    match (progress.phase, progress.pause) {
        (Phase::Open, _) => format!("Tournament {title} is open."),
        (Phase::Finished, _) => format!(
            "Tournament {title} has ended after {}.\nFor the results: export tournament {title}",
            count(progress.closed, "round")
        ),
        (Phase::Cancelled, _) => format!("Tournament {title} is cancelled."),
        (_, Some(Pause::NobodyOnline)) => format!(
            "Tournament {title} is paused, because no entrant is online.\n\
             Once they have logged in: tournament resume {title}"
        ),
        (_, Some(reason)) => format!(
            "Tournament {title} is paused: {}.\n\
             To go on, with {} on the clock: tournament resume {title}",
            pause_reason(reason),
            time(progress.remaining)
        ),
        (_, None) => {
            let entrants = count(progress.entrants, "entrant");
            let left = time(progress.remaining);
            format!(
                "Tournament {title} is running with {entrants}: {}, {left} left.",
                stage(progress)
            )
        }
    }
}

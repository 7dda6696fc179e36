//! Tournaments and duels as text.

use std::time::Duration;

use super::reports::percent;
use super::screen::Column::{Left, Right};
use super::screen::{BAD, GOOD, HEADING, NEWS, PLAIN, Screen};
use super::words::{self, count, page_of, time};
use crate::hall::Summary;
use crate::model::Name;
use crate::session::{Label, Opening, Table};
use crate::tournament::{
    Decider, Exit, Format, MatchScore, Pause, Phase, PlayResult, Progress, Row,
};

const MOST_LISTED: usize = 20;

fn name(contest: &Label) -> String {
    if contest.is_duel { "Duel".into() } else { format!("Tournament {}", contest.title) }
}

pub(crate) fn ranking_rule(format: Format) -> &'static str {
    match format {
        Format::Points => "Most wins; then less chance given away by bad moves; then less time.",
        Format::Knockout => {
            "A match goes to more wins; then less chance given away; then less time."
        }
        Format::Bankroll => "Most chips; then who went broke later.",
    }
}

fn stage(progress: &Progress) -> String {
    let round = format!("round {} of {}", progress.round(), progress.total_rounds);
    match progress.phase {
        Phase::Break | Phase::Round if progress.pause.is_some() => format!("paused at {round}"),
        Phase::Round => round,
        Phase::Break => format!("before {round}"),
        Phase::Open | Phase::Finished | Phase::Cancelled => progress.phase.state().into(),
    }
}

pub(super) fn table_of(screen: &mut Screen, summaries: &[Summary]) {
    let row = |Summary { title, progress, .. }: &Summary| {
        let (format, entrants) = (progress.format.to_string(), progress.entrants.to_string());
        (PLAIN, vec![title.to_string(), format, entrants, stage(progress)])
    };
    let rows: Vec<_> = summaries.iter().take(MOST_LISTED).map(row).collect();
    screen.table(&[Left("Tournament"), Left("Format"), Right("Entrants"), Left("State")], &rows);
}

pub(super) fn list(screen: &mut Screen, summaries: &[Summary]) {
    if summaries.is_empty() {
        screen.line("There are no tournaments yet. For a duel, type: challenge PLAYER");
    } else {
        table_of(screen, summaries);
        screen.line("Type \"join NAME\" to enter one, or \"standings NAME\" to see its places.");
    }
}

pub(super) fn state(screen: &mut Screen, Summary { title, settings, progress }: &Summary) {
    let entrants = count(progress.entrants, "entrant");
    let text = match (progress.phase, progress.pause) {
        (Phase::Open, _) => {
            let longest = match settings.format {
                Format::Knockout => format!(
                    "{} for 32 entrants, and {} for 512",
                    time(settings.longest(32)),
                    time(settings.longest(512))
                ),
                Format::Points | Format::Bankroll => time(settings.longest(1)),
            };
            format!(
                "Tournament {title} is created:\n{}\nIt takes at most {longest}.\n\
                 Players type \"join\". When they are in: tournament start {title}",
                settings.options()
            )
        }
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
            "Tournament {title} is paused: {}.\nTo go on: tournament resume {title}",
            pause_reason(reason)
        ),
        (_, None) => format!("Tournament {title} is running with {entrants}: {}.", stage(progress)),
    };
    screen.prose(PLAIN, &text);
}

pub(super) fn joined(
    screen: &mut Screen,
    Summary { title, settings, progress }: &Summary,
    hash: &str,
) {
    screen.styled(GOOD, format_args!("You have joined tournament {title}."));
    let played =
        if settings.format == Format::Knockout { usize::MAX } else { settings.rounds as usize };
    let games = words::list(settings.games.iter().take(played).map(|&game| game.title()));
    let per = if settings.format == Format::Knockout { " a match" } else { "" };
    let (rounds, clock) = (count(settings.rounds, "round"), time(settings.clock));
    screen.prose(PLAIN, &format!("{rounds}{per}, {clock} each: {games}."));
    screen.line(ranking_rule(settings.format));
    screen.line(format_args!("Fairness hash: {hash}"));
    if progress.phase == Phase::Open {
        screen.line("Stay connected. You can play as usual until it starts.");
    }
}

pub(super) fn starting(
    screen: &mut Screen,
    contest: &Label,
    progress: &Progress,
    opponent: Option<&Name>,
    hash: &str,
) {
    let subject = match opponent.filter(|_| contest.is_duel) {
        Some(opponent) => format!("Your duel with {opponent}"),
        None => name(contest),
    };
    let news = match progress.phase {
        Phase::Break
            if progress.pause.is_none()
                && progress.closed == 0
                && !progress.remaining.is_zero() =>
        {
            format!("{subject} starts in {}.", time(progress.remaining))
        }
        _ => format!("{subject} is under way."),
    };
    screen.styled(NEWS, news);
    screen.line(format_args!("Fairness hash: {hash}"));
}

pub(super) fn round_opened(screen: &mut Screen, opening: &Opening) {
    let Opening { contest, progress, game, opponent, is_bye } = opening;
    screen.blank();
    let (round, rounds) = (progress.round(), progress.total_rounds);
    screen.styled(HEADING, format_args!("{}, round {round} of {rounds}", name(contest)));
    if *is_bye {
        screen.line("You have a bye: you go through to the next stage without playing.");
    } else {
        let against = opponent.as_ref().map(|name| format!(", against {name}")).unwrap_or_default();
        screen.line(format_args!(
            "{}{against}. You have {}.",
            game.title(),
            time(progress.remaining)
        ));
    }
}

pub(super) fn warning(screen: &mut Screen, remaining: Duration) {
    screen.styled(NEWS, format_args!("{} left in this round!", time(remaining)));
}

pub(super) fn round_closed(
    screen: &mut Screen,
    result: Option<PlayResult>,
    score: Option<&MatchScore>,
    table: &Table,
) {
    let (style, result) = match result {
        Some(PlayResult::Won) => (GOOD, " You won it."),
        Some(PlayResult::Lost | PlayResult::Forfeited) => (PLAIN, " You lost it."),
        Some(PlayResult::Unfinished) => (BAD, " Time ran out, so it counts as a loss."),
        Some(PlayResult::Missed) => (BAD, " You missed it, so it counts as a loss."),
        None => (PLAIN, ""),
    };
    screen.blank();
    screen.styled(style, format_args!("Round {} is over.{result}", table.progress.closed));
    if let Some(score) = score {
        match_so_far(screen, score);
    }
    if table.progress.phase.is_running() {
        rows(screen, table);
        let Progress { phase, remaining, .. } = table.progress;
        let plays_on = table.own_row().is_some_and(|own| own.exit.is_none());
        if plays_on && phase == Phase::Break && !remaining.is_zero() {
            screen.line(format_args!("The next round opens in {}.", time(remaining)));
        }
    }
}

fn match_so_far(screen: &mut Screen, score: &MatchScore) {
    let MatchScore { opponent, wins, their_wins, won, decider } = score;
    let (loser, was) =
        if *won == Some(true) { (opponent.as_str(), "was") } else { ("you", "were") };
    let why = match decider {
        Decider::Removal => format!(": {loser} {was} removed"),
        Decider::Absence => format!(": {loser} did not play"),
        Decider::Wins => String::new(),
        Decider::TieBreaks => ", on the tie-breaks".into(),
        Decider::Slot => ": a dead tie goes to the earlier slot in the draw".into(),
    };
    let (style, verdict) = match won {
        Some(true) => (GOOD, format!("You win the match{why}!")),
        Some(false) => (BAD, format!("You lose the match{why}.")),
        None => (PLAIN, "The match goes on.".to_owned()),
    };
    screen.prose(style, &format!("You {wins}, {opponent} {their_wins}. {verdict}"));
}

pub(super) fn standings(screen: &mut Screen, table: &Table) {
    let Table { contest, progress, page, seed, .. } = table;
    let (subject, pages) = (name(contest), page_of(page));
    let heading = match progress.phase {
        Phase::Finished => format!("FINAL STANDINGS: {subject}{pages}"),
        Phase::Open => format!("ENTRANTS: {subject}, not started{pages}"),
        _ => format!("STANDINGS: {subject}, after {}{pages}", count(progress.closed, "round")),
    };
    screen.styled(HEADING, heading);
    if page.rows.is_empty() {
        return screen.line("Nobody has joined yet.");
    }
    rows(screen, table);
    screen.line(ranking_rule(progress.format));
    if let Some(seed) = seed {
        screen.line(format_args!("Seed: {seed}"));
    }
}

fn rows(screen: &mut Screen, table: &Table) {
    let cells = |row: &Row| {
        let (standing, is_own) = (&row.standing, Some(&row.standing.name) == table.reader.as_ref());
        let mut cells = vec![format!("{}.", standing.place), standing.name.to_string()];
        let score = standing.score;
        match standing.chips {
            Some(chips) => cells.push(chips.to_string()),
            None => cells.extend([
                score.wins.to_string(),
                percent(score.given_away),
                format!("{:.3}s", score.millis as f64 / 1e3),
            ]),
        }
        let exit = row.exit.map(|exit| match exit {
            Exit::Left => "left",
            Exit::Removed => "removed",
            Exit::Broke => "broke",
            Exit::KnockedOut => "out",
        });
        let notes = [row.is_bot.then_some("[bot]"), exit, is_own.then_some("<- you")];
        cells.push(notes.into_iter().flatten().collect::<Vec<_>>().join(" "));
        (if is_own { NEWS } else { PLAIN }, cells)
    };
    let page = &table.page;
    let mut rows: Vec<_> = page.rows.iter().map(cells).collect();
    rows.extend(page.own.iter().flat_map(|own| [(PLAIN, vec!["...".into()]), cells(own)]));
    if table.progress.format == Format::Bankroll {
        screen.table(&[Left("Place"), Left("Name"), Right("Chips"), Left("")], &rows);
    } else {
        let columns = [
            Left("Place"),
            Left("Name"),
            Right("Wins"),
            Right("Given away"),
            Right("Time"),
            Left(""),
        ];
        screen.table(&columns, &rows);
    }
    if let Some(own) = table.own_row().filter(|_| table.progress.closed > 0) {
        screen.line(format_args!("Your place: {} of {}", own.standing.place, page.total));
    }
}

pub(crate) fn pause_reason(reason: Pause) -> &'static str {
    match reason {
        Pause::Admin => "the teacher stopped the clock",
        Pause::NobodyOnline => "no entrant was online",
        Pause::WriteFailed => "the server cannot save moves just now",
        Pause::Restart => "the server was restarted",
    }
}

pub(super) fn paused(screen: &mut Screen, contest: &Label, reason: Pause) {
    let until = if reason == Pause::WriteFailed { "it can" } else { "the teacher resumes it" };
    let (subject, reason) = (name(contest), pause_reason(reason));
    screen.prose(NEWS, &format!("{subject} is paused: {reason}.\nYour game waits until {until}."));
}

pub(super) fn resumed(screen: &mut Screen, contest: &Label, remaining: Duration) {
    screen.prose(
        NEWS,
        &format!("{} is resumed, with {} on the clock.", name(contest), time(remaining)),
    );
}

pub(super) fn left(screen: &mut Screen, contest: &Label, exit: Exit) {
    let object =
        if contest.is_duel { "the duel".into() } else { format!("tournament {}", contest.title) };
    let news = match exit {
        Exit::Left => format!("You have left {object}."),
        Exit::Removed => format!("You have been removed from {object}."),
        Exit::Broke => format!("You have no chips left in {object}."),
        Exit::KnockedOut => format!("You are knocked out of {object}."),
    };
    screen.styled(NEWS, news);
}

pub(super) fn cancelled(screen: &mut Screen, contest: &Label) {
    screen.styled(NEWS, format_args!("{} is cancelled.", name(contest)));
}

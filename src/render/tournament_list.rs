//! The list of tournaments, as text.

use super::screen::Column::{Left, Right};
use super::screen::{PLAIN, Screen};
use crate::hall::Summary;
use crate::tournament::{Phase, Progress};

const MOST_LISTED: usize = 20;

pub(super) fn list(screen: &mut Screen, summaries: &[Summary]) {
    if summaries.is_empty() {
        screen.line("There are no tournaments yet. For a duel, type: challenge PLAYER");
    } else {
        table(screen, summaries);
        screen.line("Type \"join NAME\" to enter one, or \"standings NAME\" to see its places.");
    }
}

pub(super) fn table(screen: &mut Screen, summaries: &[Summary]) {
    let listed = &summaries[..summaries.len().min(MOST_LISTED)];
    let mut columns = vec![Left("Tournament"), Left("Format"), Right("Entrants"), Left("State")];
    if listed.iter().any(|summary| summary.season != listed[0].season) {
        columns.push(Left("Season"));
    }
    let mut rows = Vec::new();
    for Summary { title, season, progress, .. } in listed {
        let format = progress.format.to_string();
        let entrants = progress.entrants.to_string();
        let cells = vec![title.to_string(), format, entrants, stage(progress), season.to_string()];
        rows.push((PLAIN, cells));
    }
    screen.table(&columns, &rows);
    if summaries.len() > listed.len() {
        screen.line(format_args!("And {} more, not shown.", summaries.len() - listed.len()));
    }
}

pub(super) fn stage(progress: &Progress) -> String {
    let round = format!("round {} of {}", progress.round(), progress.total_rounds);
    match progress.phase {
        Phase::Break | Phase::Round if progress.pause.is_some() => format!("paused at {round}"),
        Phase::Round => round,
        Phase::Break => format!("before {round}"),
        Phase::Open | Phase::Finished | Phase::Cancelled => progress.phase.state().into(),
    }
}

//! A contest's standings, as text.

use super::screen::Column::{Left, Right};
use super::screen::{HEADING, NEWS, PLAIN, Screen};
use super::words::{contest_name, count, page_of, percent};
use crate::session::Table;
use crate::tournament::{Exit, Phase, Row};

/// The table, with its heading and its rule.
pub(super) fn standings(screen: &mut Screen, table: &Table) {
    let subject = contest_name(&table.contest);
    let pages = page_of(&table.page);
    let heading = match table.progress.phase {
        Phase::Finished => format!("FINAL STANDINGS: {subject}{pages}"),
        Phase::Open => format!("ENTRANTS: {subject}, not started{pages}"),
        _ => {
            format!("STANDINGS: {subject}, after {}{pages}", count(table.progress.closed, "round"))
        }
    };
    screen.styled(HEADING, heading);
    if table.page.rows.is_empty() {
        screen.line("Nobody has joined yet.");
        return;
    }
    rows(screen, table);
    screen.line(table.settings.ranking_rule());
    if let Some(seed) = &table.seed {
        screen.line(format_args!("Seed: {seed}"));
    }
}

/// The table alone, and the reader's place.
pub(super) fn rows(screen: &mut Screen, table: &Table) {
    let styled = |row: &Row| {
        let is_own = Some(row.player) == table.reader;
        (if is_own { NEWS } else { PLAIN }, cells(row, is_own))
    };
    let mut rows: Vec<_> = table.page.rows.iter().map(styled).collect();
    if let Some(own) = &table.page.own {
        rows.push((PLAIN, vec!["...".into()]));
        rows.push(styled(own));
    }
    let mut columns = vec![Left("Place"), Left("Name")];
    if table.settings.format.facts().uses_chips {
        columns.push(Right("Chips"));
    } else {
        columns.extend([Right("Wins"), Right("Given away"), Right("Time")]);
    }
    columns.push(Left(""));
    screen.table(&columns, &rows);

    if table.progress.closed > 0
        && let Some(own) = table.own_row()
    {
        screen.line(format_args!("Your place: {} of {}", own.place, table.page.total));
    }
}

fn cells(row: &Row, is_own: bool) -> Vec<String> {
    let mut cells = vec![format!("{}.", row.place), row.name.to_string()];
    match row.chips {
        Some(chips) => cells.push(chips.to_string()),
        None => cells.extend([
            row.score.wins.to_string(),
            percent(row.score.given_away),
            format!("{:.3}s", row.score.millis as f64 / 1e3),
        ]),
    }
    cells.push(notes(row, is_own));
    cells
}

fn notes(row: &Row, is_own: bool) -> String {
    let mut notes = Vec::new();
    if row.is_bot {
        notes.push("[bot]");
    }
    match row.exit {
        Some(Exit::Left) => notes.push("left"),
        Some(Exit::Removed) => notes.push("removed"),
        Some(Exit::Broke) => notes.push("broke"),
        Some(Exit::KnockedOut) => notes.push("out"),
        None => {}
    }
    if is_own {
        notes.push("<- you");
    }
    notes.join(" ")
}

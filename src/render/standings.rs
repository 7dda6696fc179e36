//! A contest's standings, as text.

use super::screen::Column::{Left, Right};
use super::screen::{HEADING, NEWS, PLAIN, Screen};
use super::words::{contest_name, count, page_of, percent};
use crate::model::{Millionths, Money};
use crate::session::{Label, Table};
use crate::tournament::{Exit, Measure, Phase, Rank, Row, SectionStandings, Settings};

/// A column of figures: its heading, and how to get its cell.
type Figure = (&'static str, fn(&Row) -> String);

const CHIPS: Figure =
    ("Chips", |row| row.standing.run.chips_held().unwrap_or_default().to_string());
const WINS: Figure = ("Wins", |row| halves(row.standing.score.half_wins()));
const GIVEN_AWAY: Figure = ("Given away", |row| percent(row.standing.score.given_away));
const TIME: Figure = ("Time", |row| seconds(row.standing.score.millis));
const TIME_PER_MOVE: Figure = ("Per move", |row| seconds(row.standing.score.millis_per_move()));
const ACCURACY: Figure =
    ("Accuracy", |row| row.standing.score.accuracy().map_or("-".into(), percent));

const POINTS: Figure = ("Points", |row| halves(row.standing.run.swiss.unwrap_or_default().own));
const OPPONENTS: Figure =
    ("Opponents'", |row| halves(row.standing.run.swiss.unwrap_or_default().opponents));

fn halves(halves: u32) -> String {
    (f64::from(halves) / 2.0).to_string()
}

/// Those that decide the places come first, in that order.
fn figures(settings: &Settings) -> Vec<Figure> {
    if settings.format.facts().uses_chips {
        return vec![CHIPS];
    } else if settings.is_for_two() {
        return if settings.format.facts().plays_matches {
            vec![WINS, ACCURACY]
        } else {
            vec![POINTS, OPPONENTS, ACCURACY]
        };
    }
    let (mut figures, time, for_interest) = match settings.rank {
        Rank::Wins => (vec![WINS, GIVEN_AWAY], TIME, ACCURACY),
        Rank::Skill => (vec![ACCURACY], TIME_PER_MOVE, WINS),
    };
    if settings.speed_counts {
        figures.push(time);
    }
    if settings.has_decisions() {
        figures.push(for_interest);
    }
    figures
}

fn seconds(millis: u64) -> String {
    format!("{:.3}s", millis as f64 / 1e3)
}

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
    if !table.page.rows.is_empty() {
        rows(screen, table);
        screen.line(table.settings.ranking_rule());
    } else if table.page.total == 0 {
        screen.line("Nobody has joined yet.");
    }
    if table.settings.counts.is_marked() {
        screen.line("It is marked, so each student sees only their own row.");
        screen.line(format_args!("Fairness hash: {}", table.fairness_hash));
    }
    if let Some(seed) = &table.seed {
        screen.line(format_args!("Seed: {seed}"));
    }
}

/// The table alone, and the reader's place.
pub(super) fn rows(screen: &mut Screen, table: &Table) {
    let figures = figures(&table.settings);
    let styled = |row: &Row| {
        let is_own = Some(row.standing.player) == table.reader;
        (if is_own { NEWS } else { PLAIN }, cells(row, &figures, is_own))
    };
    let mut rows: Vec<_> = table.page.rows.iter().map(styled).collect();
    if let Some(own) = &table.page.own {
        rows.push((PLAIN, vec!["...".into()]));
        rows.push(styled(own));
    }
    let mut columns = vec![Left("Place"), Left("Name")];
    columns.extend(figures.iter().map(|&(heading, _)| Right(heading)));
    columns.push(Left(""));
    screen.table(&columns, &rows);

    if table.progress.closed > 0
        && let Some(own) = table.own_row()
    {
        screen.line(format_args!("Your place: {} of {}", own.standing.place, table.page.total));
    }
}

pub(super) fn sections(screen: &mut Screen, contest: &Label, sections: &SectionStandings) {
    screen.styled(HEADING, format_args!("SECTIONS: {}", contest_name(contest)));
    let (heading, show): (_, fn(f64) -> String) = match sections.measure {
        Measure::Wins => ("Mean wins", |mean| format!("{mean:.2}")),
        Measure::Stages => ("Mean stages won", |mean| format!("{mean:.2}")),
        Measure::Accuracy => ("Mean accuracy", |mean| percent(Millionths(mean.round() as u64))),
        Measure::Chips => ("Mean chips", |mean| Money::from_cents(mean.round() as i64).to_string()),
    };
    let mut rows = Vec::new();
    for row in &sections.rows {
        let place = format!("{}.", row.place);
        rows.push((
            PLAIN,
            vec![place, row.section.to_string(), row.members.to_string(), show(row.mean())],
        ));
    }
    screen.table(&[Left("Place"), Left("Section"), Right("Entrants"), Right(heading)], &rows);
}

fn cells(row: &Row, figures: &[Figure], is_own: bool) -> Vec<String> {
    let mut cells = vec![format!("{}.", row.standing.place), row.standing.name.to_string()];
    cells.extend(figures.iter().map(|(_, cell)| cell(row)));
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
        None if row.is_absent => notes.push("absent"),
        None => {}
    }
    if is_own {
        notes.push("<- you");
    }
    notes.join(" ")
}

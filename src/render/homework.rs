//! Homework and attempts at it, as text.

use super::marks::score;
use super::screen::Column::{Left, Right};
use super::screen::{HEADING, NEWS, PLAIN, Screen};
use super::words::{count, list, percent};
use crate::coursework::{HomeworkStanding, Scoring};
use crate::hall::{Assignment, AttemptResult, ClassProgress};
use crate::session::AttemptStart;

/// With fewer, a nearly right program is too likely to get a perfect attempt by chance.
const ENOUGH_ROUNDS: u32 = 50;

pub(super) fn reminder(screen: &mut Screen, Assignment { name, due, .. }: &Assignment) {
    screen.prose(NEWS, &format!("Homework {name} is due {due}: type \"homework\"."));
}

pub(super) fn table(screen: &mut Screen, assignments: &[Assignment]) {
    if assignments.is_empty() {
        return screen.line("No homework is open.");
    }
    screen.styled(HEADING, "HOMEWORK:");
    let mut rows = Vec::new();
    for one in assignments {
        let state = if one.standing.is_closed {
            "closed"
        } else if one.standing.is_under_way {
            "under way"
        } else {
            ""
        };
        rows.push((
            PLAIN,
            vec![
                one.name.to_string(),
                one.due.to_string(),
                one.standing.attempts_left().to_string(),
                score(one.standing.best),
                state.into(),
            ],
        ));
    }
    screen.table(
        &[Left("Name"), Left("Due"), Right("Attempts left"), Right("Best"), Left("")],
        &rows,
    );
    for one in assignments.iter().filter(|one| !one.standing.is_closed) {
        screen.prose(PLAIN, &format!("{} is {}. {}", one.name, games(one), scoring(one)));
        one.handout.iter().for_each(|url| screen.line(format_args!("Its handout: {url}")));
    }
    if assignments.iter().any(|one| !one.needs_source) {
        screen.line("To play by hand, type: attempt NAME");
    }
    screen.line("For a program, in a terminal of its own:");
    screen.line("  gamehall run --server HOST:PORT --name ACCOUNT --attempt NAME bot.cpp");
}

fn games(Assignment { plan, .. }: &Assignment) -> String {
    format!("{} of {}", count(plan.rounds, "game"), list(&plan.games))
}

pub(crate) fn scoring(Assignment { plan, .. }: &Assignment) -> &'static str {
    match plan.scoring {
        Scoring::Flawless => {
            "The score is the share of games in which every move is a best one, win or lose."
        }
        Scoring::Accuracy => {
            "The score is the mean accuracy: how much of the best chance your moves keep, win or lose."
        }
    }
}

pub(super) fn set(assignment: &Assignment, counting: &str) -> String {
    let Assignment { name, due, plan, section, standing, .. } = assignment;
    let section = section.as_ref().map(|one| format!(", for section {one}")).unwrap_or_default();
    let mut text = format!(
        "Homework {name} is {}, with {}{section}.\nIt {} due {due}.\n{counting}",
        games(assignment),
        count(standing.attempts, "attempt"),
        if standing.is_closed { "was" } else { "is" }
    );
    if let Some(url) = &assignment.handout {
        text += &format!("\nIts handout: {url}");
    }
    if plan.rounds < ENOUGH_ROUNDS {
        text += &format!("\nWarning: with fewer than {ENOUGH_ROUNDS} rounds, retries reward luck.");
    }
    text
}

pub(super) fn class_progress(screen: &mut Screen, progress: &ClassProgress) {
    let ClassProgress { assignment, students, tried, solved, not_begun, stuck, extended } =
        progress;
    screen.styled(HEADING, format_args!("HOMEWORK: {}", assignment.name));
    screen.prose(PLAIN, &format!("{}, due {}", games(assignment), assignment.due));
    screen.line(format_args!("Of {}: {tried} tried, {solved} solved", count(*students, "student")));
    if !stuck.is_empty() {
        screen.line(format_args!("Tried and not solved ({}):", stuck.len()));
        let row = |(name, standing): &(String, HomeworkStanding)| {
            let state = if standing.is_under_way { "under way" } else { "" };
            (
                PLAIN,
                vec![
                    name.clone(),
                    score(standing.best),
                    standing.attempts_left().to_string(),
                    state.into(),
                ],
            )
        };
        screen.table(
            &[Left("Name"), Right("Best"), Right("Attempts left"), Left("")],
            &stuck.iter().map(row).collect::<Vec<_>>(),
        );
    }
    if !not_begun.is_empty() {
        screen.prose(PLAIN, &format!("Not begun ({}): {}", not_begun.len(), list(not_begun)));
    }
    for (name, due) in extended {
        screen.line(format_args!("Extended for {name}: due {due}"));
    }
}

pub(super) fn started(screen: &mut Screen, start: &AttemptStart) {
    let Assignment { name, standing: HomeworkStanding { used, attempts, .. }, .. } =
        &start.assignment;
    screen.styled(HEADING, format_args!("HOMEWORK {name}: attempt {used} of {attempts}"));
    screen.prose(
        PLAIN,
        &format!("{}, with no clock. \"menu\" puts it aside.", games(&start.assignment)),
    );
    if start.is_continued {
        screen.line(format_args!(
            "You are continuing it, and can still score {}.",
            percent(start.most_possible)
        ));
    }
    screen.line(format_args!("Fairness hash: {}", start.fairness_hash));
}

pub(super) fn over(screen: &mut Screen, AttemptResult { assignment, totals }: &AttemptResult) {
    let Assignment { name, standing: HomeworkStanding { used, best, .. }, .. } = assignment;
    screen.styled(
        HEADING,
        format_args!(
            "Attempt {used} at {name} scored {}.",
            percent(totals.score(&assignment.plan))
        ),
    );
    screen.line(format_args!(
        "{} of {} flawless.",
        totals.flawless,
        count(assignment.plan.rounds, "game")
    ));
    screen.line(format_args!(
        "Your best is {}, with {} left.",
        score(*best),
        count(assignment.standing.attempts_left(), "attempt")
    ));
}

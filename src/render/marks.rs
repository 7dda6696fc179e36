//! A student's marks and past rounds, as text.

use super::games::title;
use super::screen::Column::{Left, Right};
use super::screen::{HEADING, PLAIN, Screen};
use super::words::{count, percent};
use crate::coursework::ItemStatus;
use crate::coursework::RulingKind;
use crate::hall::{AttemptNote, CaseNotes, Marks, PastRounds, RulingNote};
use crate::model::Millionths;

pub(super) fn marks(screen: &mut Screen, marks: &Marks) {
    screen.styled(HEADING, format_args!("MARKS: {}", marks.name));
    if marks.items.is_empty() {
        screen.line("Nothing has been marked this season.");
        return case_notes(screen, &marks.notes);
    }
    let mut rows = Vec::new();
    for (item, status) in &marks.items {
        let word = <&str>::from(status).replace('_', " ");
        rows.push((PLAIN, vec![item.to_string(), word, score(status.score()), meaning(*status)]));
    }
    screen.table(&[Left("Item"), Left("Status"), Right("Score"), Left("")], &rows);
    screen.line("Your teacher decides how these add up. For the games: review ITEM");
    case_notes(screen, &marks.notes);
}

fn meaning(status: ItemStatus) -> String {
    match status {
        ItemStatus::Excused | ItemStatus::Withdrawn | ItemStatus::NotExpected => "left out".into(),
        ItemStatus::Open(None) => "not due yet".into(),
        ItemStatus::Open(Some(best)) => format!("best so far: {}", percent(best)),
        ItemStatus::Removed | ItemStatus::Played(_) | ItemStatus::Absent => String::new(),
    }
}

fn case_notes(screen: &mut Screen, CaseNotes { attempts, rulings }: &CaseNotes) {
    if !attempts.is_empty() {
        screen.styled(HEADING, "ATTEMPTS:");
    }
    for attempt in attempts {
        screen.prose(PLAIN, &attempt_note(attempt));
    }
    if !rulings.is_empty() {
        screen.styled(HEADING, "RULINGS:");
    }
    for ruling in rulings {
        screen.prose(PLAIN, &ruling_note(ruling));
    }
}

fn attempt_note(note: &AttemptNote) -> String {
    let AttemptNote { homework, number, score, is_under_way, began, ended } = note;
    let state = if *is_under_way { " so far" } else { "" };
    let mut text = format!("{homework}, attempt {number}: {}{state}", percent(*score));
    for (word, time) in [("Began", began), ("Ended", ended)] {
        if let Some(time) = time {
            text += &format!("\n  {word} {time}");
        }
    }
    text
}

fn ruling_note(RulingNote { kind, work, due, attempts, by, at }: &RulingNote) -> String {
    let mut text = match kind {
        RulingKind::Excused(_) => format!("Excused from {work}"),
        RulingKind::ExcuseEnded(_) => format!("No longer excused from {work}"),
        RulingKind::Extended(..) => format!("Extended in {work}"),
        RulingKind::Admitted(_) => format!("Admitted to {work}"),
        RulingKind::Removed(_) => format!("Removed from {work}"),
        RulingKind::Restored(_) => format!("Put back into {work}"),
    };
    text.extend(due.as_ref().map(|due| format!(", due {due}")));
    text.extend(attempts.map(|attempts| format!(", {}", count(attempts, "attempt"))));
    let by = by.as_ref().map_or("the admin key".to_owned(), ToString::to_string);
    text.extend(at.as_ref().map(|at| format!("\n  By {by}, {at}")));
    text
}

pub(super) fn rounds(screen: &mut Screen, past: &PastRounds) {
    screen.styled(HEADING, format_args!("REVIEW: {} in {}", past.player, past.title));
    if past.rounds.is_empty() {
        return screen.line("No round is over yet.");
    }
    let mut rows = Vec::new();
    for round in &past.rounds {
        let result = <&str>::from(round.result).into();
        rows.push((
            PLAIN,
            vec![round.number.to_string(), title(round.kind).into(), result, score(round.accuracy)],
        ));
    }
    screen.table(&[Right("Round"), Left("Game"), Left("Result"), Right("Accuracy")], &rows);
    screen.line(format_args!("For the moves: review {} ROUND {}", past.title, past.player));
}

pub(super) fn score(score: Option<Millionths>) -> String {
    score.map_or("-".into(), percent)
}

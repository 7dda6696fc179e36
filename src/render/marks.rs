//! A student's marks and past rounds, as text.

use super::games::title;
use super::screen::Column::{Left, Right};
use super::screen::{HEADING, PLAIN, Screen};
use super::words::percent;
use crate::hall::{Marks, PastRounds};
use crate::marking::Status;
use crate::model::Millionths;

pub(super) fn marks(screen: &mut Screen, marks: &Marks) {
    screen.styled(HEADING, format_args!("MARKS: {}", marks.name));
    if marks.items.is_empty() {
        return screen.line("Nothing has been marked this season.");
    }
    let mut rows = Vec::new();
    for (item, status) in &marks.items {
        let word = <&str>::from(status).replace('_', " ");
        rows.push((
            PLAIN,
            vec![item.to_string(), word, score(status.score()), meaning(*status).into()],
        ));
    }
    screen.table(&[Left("Item"), Left("Status"), Right("Score"), Left("")], &rows);
    screen.line("Your teacher decides how these add up. For the games: review ITEM");
}

fn meaning(status: Status) -> &'static str {
    match status {
        Status::Excused | Status::NotExpected => "left out",
        Status::Open => "not due yet",
        Status::Removed | Status::Played(_) | Status::Absent => "",
    }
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

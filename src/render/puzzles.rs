//! The list of puzzles, and a player's standing in them, as text.

use super::games::texts;
use super::screen::Column::{Left, Right};
use super::screen::{HEADING, PLAIN, Screen};
use super::words::{self, percent};
use crate::model::{GameKind, GameRecord, Millionths, RECENT_GAMES, RUN_THAT_SOLVES};

pub(super) fn list(screen: &mut Screen, records: &[(GameKind, GameRecord)]) {
    screen.styled(HEADING, "PUZZLES: each has a best strategy, which scores 100% win or lose");
    let mut rows = Vec::new();
    for (game, record) in records.iter().filter(|(game, _)| game.is_puzzle()) {
        // A script's own summary can be of any length.
        let about = if game.script().is_some() { texts(*game).title } else { texts(*game).summary };
        let score = record.puzzle_score();
        let run = if score.is_solved { "solved".into() } else { record.perfect_run().to_string() };
        rows.push((PLAIN, vec![game.to_string(), about.into(), percent(score.mean), run]));
    }
    screen.table(&[Left("Puzzle"), Left(""), Right("Accuracy"), Right("Perfect run")], &rows);
    screen.line(format_args!(
        "Accuracy is over your latest {RECENT_GAMES} games. \
         A perfect run of {RUN_THAT_SOLVES} solves a puzzle."
    ));
    screen.line("Type: play PUZZLE, rules PUZZLE or leaderboard puzzles");
    let for_two = records.iter().map(|(game, _)| game).filter(|game| game.is_for_two());
    screen.prose(PLAIN, &format!("For two players: {}", words::list(for_two)));
}

pub(super) fn accuracy(screen: &mut Screen, accuracy: Millionths) {
    let comment = if accuracy == Millionths::WHOLE {
        "Every move was a best one."
    } else {
        "\"review\" shows where it went."
    };
    screen.line(format_args!("Accuracy: {}. {comment}", percent(accuracy)));
}

//! A game beside best play, as text.

use super::games::{title, wording};
use super::screen::Column::{Left, Right};
use super::screen::{BAD, HEADING, PLAIN, Screen};
use super::words::{list, percent};
use crate::games::{Decision, Move};
use crate::hall::{PlayedIn, Review};

pub(super) fn review(screen: &mut Screen, Review { game, played_in }: &Review) {
    let cut_short =
        if *played_in == PlayedIn::RoundThatClosed { "out of time" } else { "given up" };
    let outcome = game.outcome().map_or(cut_short, <&str>::from);
    screen.styled(HEADING, format_args!("REVIEW: {}, {outcome}", title(game.kind())));
    let Some(accuracy) = game.accuracy() else {
        screen.line("No decision changes the odds of this game: it is all luck.");
        return;
    };
    let decisions = game.decisions();
    let meaning = if game.outcome().is_none() {
        "A game that is not finished scores nothing."
    } else if decisions.iter().any(Decision::is_a_mistake) {
        "That is how much of best play's chance your moves kept."
    } else {
        "Every move was a best move, so the rest was luck."
    };
    screen.line(format_args!("Accuracy: {}. {meaning}", percent(accuracy)));
    if decisions.is_empty() {
        return;
    }

    let mut rows = Vec::new();
    for decision in &decisions {
        rows.push((if decision.is_a_mistake() { BAD } else { PLAIN }, cells(decision)));
    }
    let columns = [
        Left("Facing"),
        Left("Your move"),
        Right("Chance"),
        Left("Best move"),
        Right("Chance"),
        Right("Kept"),
    ];
    screen.table(&columns, &rows);

    let mut ruled_out: Vec<Move> = Vec::new();
    for decision in decisions.iter().filter(|one| one.was_ruled_out()) {
        if !ruled_out.contains(&decision.made) {
            ruled_out.push(decision.made);
        }
    }
    if !ruled_out.is_empty() {
        screen.prose(
            PLAIN,
            &format!("Wasted, since the hints had already ruled it out: {}", list(ruled_out)),
        );
    }
    if let Some(decision) = Decision::index_to_explain(&decisions).and_then(|at| decisions.get(at))
    {
        let wording = wording(&decision.turn);
        if let Some(why) = wording.why_best() {
            screen.prose(PLAIN, &format!("Facing {}: {why}", wording.facing()));
        }
    }
}

fn cells(decision: &Decision) -> Vec<String> {
    vec![
        wording(&decision.turn).facing(),
        decision.made.to_string(),
        percent(decision.chance_after_made.millionths()),
        decision.best().to_string(),
        percent(decision.chance_after_best.millionths()),
        percent(decision.kept().millionths()),
    ]
}

//! A game beside best play, as text.

use super::games::{title, wording};
use super::screen::Column::{Left, Right};
use super::screen::{BAD, HEADING, PLAIN, Screen};
use super::words::{list, percent};
use crate::games::{Decision, Game, Move, Shape};
use crate::hall::{PlayedIn, Review};
use crate::model::Outcome;

pub(super) fn review(screen: &mut Screen, review: &Review) {
    let Review { game, played_in } = review;
    let cut_short =
        if *played_in == PlayedIn::RoundThatClosed { "out of time" } else { "given up" };
    let outcome = review.outcome().map_or(cut_short, <&str>::from);
    screen.styled(HEADING, format_args!("REVIEW: {}, {outcome}", title(game.kind())));
    let Some(accuracy) = review.accuracy() else {
        screen.line("No decision changes the odds of this game: it is all luck.");
        return;
    };
    let decisions = game.decisions();
    let meaning = if game.outcome().is_none()
        && review.outcome().is_none_or(|outcome| outcome == Outcome::Lost)
    {
        "A game that is not finished scores nothing."
    } else if decisions.iter().any(Decision::is_a_mistake) {
        "That is how much of best play's chance your moves kept."
    } else {
        "Every move was a best move, so the rest was luck."
    };
    screen.line(format_args!("Accuracy: {}. {meaning}", percent(accuracy)));
    if game.kind().is_for_two() {
        return both_sides(screen, game);
    } else if decisions.is_empty() {
        return;
    }

    let mut rows = Vec::new();
    for decision in &decisions {
        rows.push((if decision.is_a_mistake() { BAD } else { PLAIN }, cells(decision)));
    }
    let numbers = game
        .kind()
        .fields()
        .iter()
        .filter(|field| field.is_in_the_line && field.shape == Shape::Number);
    let mut columns: Vec<_> = numbers.map(|field| Right(field.name.as_str())).collect();
    columns.extend([
        Left("Your move"),
        Right("Chance"),
        Left("Best move"),
        Right("Chance"),
        Right("Kept"),
    ]);
    screen.table(&columns, &rows);
    lists(screen, &decisions);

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
        && let Some(why) = wording(&decision.turn).why_best()
    {
        screen.prose(PLAIN, &format!("Facing {}: {why}", decision.turn.with_names()));
    }
}

fn both_sides(screen: &mut Screen, game: &Game) {
    let chances = game.chances();
    screen.line(format_args!("Your chance at the start: {}", percent(chances[0].millionths())));
    let mut rows = Vec::new();
    for (number, (ply, chance)) in (1..).zip(game.plies().iter().zip(&chances[1..])) {
        let decision = ply.decision();
        let who = if ply.side == game.side() { "you" } else { "opponent" };
        let (style, best) = if decision.is_a_mistake() {
            (BAD, decision.best().to_string())
        } else {
            (PLAIN, String::new())
        };
        let (kept, chance) = (percent(decision.kept().millionths()), percent(chance.millionths()));
        rows.push((
            style,
            vec![format!("{number}."), who.into(), decision.made.to_string(), best, kept, chance],
        ));
    }
    screen.table(
        &[
            Right(""),
            Left("By"),
            Left("Move"),
            Left("Better"),
            Right("Kept"),
            Right("Your chance after"),
        ],
        &rows,
    );
}

/// A list is too long for a cell. It is shown at the first move, and where a mistake faced another.
fn lists(screen: &mut Screen, decisions: &[Decision]) {
    let mut shown = Vec::new();
    for (number, decision) in
        (1..).zip(decisions).filter(|(number, one)| *number == 1 || one.is_a_mistake())
    {
        for list in
            decision.turn.fields_in_the_line().filter(|(field, _)| field.shape != Shape::Number)
        {
            if !shown.contains(&list) {
                screen.prose(PLAIN, &format!("At move {number}, {}: {}", list.0.name, list.1));
                shown.push(list);
            }
        }
    }
}

fn cells(decision: &Decision) -> Vec<String> {
    let numbers =
        decision.turn.fields_in_the_line().filter(|(field, _)| field.shape == Shape::Number);
    let mut cells: Vec<String> = numbers.map(|(_, value)| value.to_string()).collect();
    cells.extend([
        decision.made.to_string(),
        percent(decision.chance_after_made.millionths()),
        decision.best().to_string(),
        percent(decision.chance_after_best.millionths()),
        percent(decision.kept().millionths()),
    ]);
    cells
}

//! Games for two, as text for their players and for those who watch.

use std::time::Duration;

use super::games::{title, wording};
use super::screen::Column::{Left, Right};
use super::screen::{BAD, GOOD, HEADING, NEWS, PLAIN, Screen};
use super::words::{percent, time};
use crate::games::script::Ply;
use crate::games::{Side, Turn};
use crate::model::{Name, Outcome};
use crate::tournament::{Finish, TableResult, TableView};

pub(super) fn paired(screen: &mut Screen, table: &TableView, clock: Duration) {
    let starter = if table.game.side() == Side::First {
        "You move".to_owned()
    } else {
        format!("{} moves", table.names[1])
    };
    screen.blank();
    screen.prose(
        NEWS,
        &format!(
            "{} against {}. {starter} first, and a move has {}.",
            title(table.game.kind()),
            table.names[1],
            time(clock)
        ),
    );
}

pub(super) fn waiting(screen: &mut Screen, opponent: &Name, theirs: Option<&Turn>) {
    let Some(Turn::Script(position)) = theirs else {
        return screen.line(format_args!("Waiting for {opponent}."));
    };
    position.picture().lines().for_each(|line| screen.line(line));
    screen.line(format_args!("It is {opponent}'s move."));
}

pub(super) fn over(screen: &mut Screen, table: &TableView, result: &TableResult, is_duel: bool) {
    let style = match result.outcome {
        _ if result.finish == Finish::Absence && is_duel => PLAIN,
        Outcome::Won => GOOD,
        Outcome::Drawn => PLAIN,
        Outcome::Lost => BAD,
    };
    screen.prose(style, &verdict(table, result, is_duel));
    screen.prose(PLAIN, &afterthoughts(table, result).join("\n"));
}

/// Who won, and how.
pub(crate) fn verdict(table: &TableView, result: &TableResult, is_duel: bool) -> String {
    let [own, other] = &table.names;
    let (winner, loser) = if result.outcome == Outcome::Won { (own, other) } else { (other, own) };
    match (result.finish, result.outcome) {
        (Finish::Absence, _) if is_duel => format!(
            "The game is void: {} did not begin.",
            if table.has_begun[0] { other } else { own }
        ),
        (Finish::Absence, Outcome::Lost) if !table.has_begun[0] => {
            format!("{own} did not begin, and scores nothing.")
        }
        (Finish::Absence, Outcome::Won) => format!("{winner} wins: {loser} did not begin."),
        (Finish::Absence | Finish::Forfeit, _) => format!("{winner} wins: {loser} gave up."),
        (Finish::TimeOut, _) => format!("{winner} wins: {loser} ran out of time."),
        (Finish::Stopped, _) => "The round was closed, so the game is a draw.".into(),
        (Finish::Played, Outcome::Drawn) => "It is a draw.".into(),
        (Finish::Played, _) => format!("{winner} wins!"),
    }
}

/// Both accuracies, and the move on which the game turned.
pub(crate) fn afterthoughts(table: &TableView, result: &TableResult) -> Vec<String> {
    if table.game.plies().is_empty() {
        return Vec::new();
    }
    let ([own, other], [own_accuracy, theirs]) =
        (&table.names, result.accuracies.map(|one| one.map_or("none".into(), percent)));
    let turn = table.turning_point().map(|(number, ply, chances)| {
        let [before, after] = chances.map(|chance| percent(chance.millionths()));
        format!("It turned on move {number}, {}'s {}: the winner's chance went from {before} to {after}.", table.name_of(ply.side), ply.judged.made)
    });
    [format!("Accuracy: {own} {own_accuracy}, {other} {theirs}.")].into_iter().chain(turn).collect()
}

pub(crate) fn move_in_words(table: &TableView, ply: &Ply) -> String {
    let said = ply.said.as_ref().map(|said| format!(" {said}")).unwrap_or_default();
    format!("{} plays {}.{said}", table.name_of(ply.side), ply.judged.made)
}

pub(super) fn watched(screen: &mut Screen, table: &TableView, moves_seen: Option<usize>) {
    let [own, other] = &table.names;
    match moves_seen {
        None => screen.prose(
            HEADING,
            &format!("{}: {own} against {other}. Enter stops watching.", title(table.game.kind())),
        ),
        Some(seen) => table
            .game
            .plies()
            .iter()
            .skip(seen)
            .for_each(|ply| screen.prose(NEWS, &move_in_words(table, ply))),
    }
    if let Some(result) = &table.result {
        screen.prose(HEADING, &verdict(table, result, false));
        screen.prose(PLAIN, &afterthoughts(table, result).join("\n"));
    } else if let Some((mover, position)) = table.game.position() {
        wording(&Turn::Script(position.clone()))
            .position()
            .iter()
            .for_each(|line| screen.line(line));
        screen.line(format_args!(
            "{} to move, with a chance of {}.",
            table.name_of(mover),
            chance_now(table, mover)
        ));
    }
}

pub(super) fn list(screen: &mut Screen, tables: &[TableView]) {
    if tables.is_empty() {
        return screen.line("Nobody is playing a game for two. To start one, type: play hog");
    }
    let row = |table: &TableView| {
        let [first, second] = table.names.each_ref().map(Name::to_string);
        (
            PLAIN,
            vec![
                table.game.kind().to_string(),
                first,
                chance_now(table, Side::First),
                second,
                table.game.plies().len().to_string(),
            ],
        )
    };
    screen.table(
        &[Left("Game"), Left("Player"), Right("Chance"), Left("Against"), Right("Moves")],
        &tables.iter().map(row).collect::<Vec<_>>(),
    );
    screen.line("Type: watch PLAYER");
}

fn chance_now(table: &TableView, side: Side) -> String {
    table.chances(side).last().map(|chance| percent(chance.millionths())).unwrap_or_default()
}

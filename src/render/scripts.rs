//! What `gamehall game` prints.

use super::screen::Column::{Left, Right};
use super::screen::{PLAIN, Screen};
use super::words::{count, percent};
use crate::games::script::{Check, Showing};
use crate::games::{Catalogue, Probability};
use crate::model::Script;

pub(crate) fn list_of_games(catalogue: &Catalogue) -> String {
    let mut rows = Vec::new();
    for game in catalogue.games() {
        let origin = match game.script() {
            Some(script) if catalogue.added.contains(&script) => "added",
            Some(_) => "built in",
            None => "compiled",
        };
        let version = game.script().map(|script| script.version.clone()).unwrap_or_default();
        let players = if game.is_for_two() { "2" } else { "1" };
        rows.push((
            PLAIN,
            vec![
                game.to_string(),
                super::games::title(game).into(),
                players.into(),
                origin.into(),
                version,
            ],
        ));
    }
    let mut screen = Screen::new(false);
    screen
        .table(&[Left("Name"), Left("Title"), Right("Players"), Left(""), Left("Version")], &rows);
    screen.into_text().replace('\r', "")
}

pub(crate) fn script_check(script: &Script, check: &Check) -> String {
    let mut screen = Screen::new(false);
    let against = if script.is_for_two { ", moving first against the house" } else { "" };
    screen.line(format_args!(
        "{}: no fault in {}{against}.",
        script.name,
        count(check.deals, "deal")
    ));

    let solves = check.solves.len().max(1) as f64;
    let positions = || check.solves.iter().map(|&(positions, _)| positions);
    let millis = || check.solves.iter().map(|(_, time)| time.as_secs_f64() * 1000.0);
    screen.line(format_args!(
        "Positions in a deal: {:.0} on average, {} at most",
        positions().sum::<usize>() as f64 / solves,
        positions().max().unwrap_or(0)
    ));
    screen.line(format_args!(
        "Time to solve one: {:.2} ms on average, {:.2} ms at most",
        millis().sum::<f64>() / solves,
        millis().fold(0.0, f64::max)
    ));
    let chance = Probability::mean(check.chances.iter().copied()).unwrap_or(Probability(0.0));
    screen.line(format_args!("Best play wins: {}", percent(chance.millionths())));
    if check.hopeless > 0 {
        screen.line(format_args!("Dealt again, since they could not be won: {}", check.hopeless));
    }

    let row = |name: &str, showing: &Showing| {
        let flawless = format!("{:.0}%", 100.0 * showing.flawless as f64 / f64::from(check.deals));
        (
            PLAIN,
            vec![name.to_owned(), percent(showing.accuracies.mean().unwrap_or_default()), flawless],
        )
    };
    screen.table(
        &[Left("Way of playing"), Right("Accuracy"), Right("Flawless games")],
        &[row("At random", &check.at_random), row("The first legal move", &check.first_move)],
    );

    // The earlier games fill the table, and the later ones test it.
    let (earlier, later) = check.was_all_seen.split_at(check.was_all_seen.len() * 2 / 3);
    let covered = 100 * later.iter().filter(|&&was_seen| was_seen).count() / later.len().max(1);
    let verdict = if covered >= 25 {
        "Questions repeat, so a table would do. For homework, vary the deals more."
    } else {
        "Questions seldom repeat."
    };
    screen.prose(
        PLAIN,
        &format!(
            "{verdict}\nThe best answers from {} games would cover {covered}% of later ones.",
            earlier.len()
        ),
    );
    screen.into_text().replace('\r', "")
}

//! The tables that commands print: boards, records, odds and help.

use super::games::title;
use super::screen::Column::{Left, Right};
use super::screen::{HEADING, NEWS, PLAIN, Screen};
use super::words::{count, default_options, list, page_of, percent, percent_won};
use crate::games::Probability;
use crate::hall::{Activity, BoardRow, PlayerStats, Presence};
use crate::model::{
    Board, Figure, GameKind, GameName, Name, Page, PuzzleScore, RATE_MINIMUM_GAMES, RECENT_GAMES,
    Record, SKILL_MINIMUM_GAMES, Tallies, Tally,
};
use crate::session::{Command, Right as CommandRight};
use crate::store::Placing;

pub(crate) fn tie_rule(board: Board) -> String {
    match board {
        Board::Rate => {
            format!("Best win rate, from {RATE_MINIMUM_GAMES} games on; more games break ties.")
        }
        Board::Bank => "Most profit: the bank less all that was granted. Ties share a rank.".into(),
        Board::Skill => {
            format!(
                "Mean accuracy in Guess and High Low, from {SKILL_MINIMUM_GAMES} games of each on."
            )
        }
        Board::Puzzles => {
            format!(
                "The sum, over the puzzles, of the accuracy in the latest {RECENT_GAMES} games."
            )
        }
        Board::Rating(_) => "Glicko-2 rating, from games between two accounts.".into(),
        Board::Wins | Board::Game(_) => "Most wins; fewer losses break ties.".into(),
    }
}

pub(super) fn leaderboard(
    screen: &mut Screen,
    board: Board,
    page: &Page<BoardRow>,
    reader: Option<&Name>,
) {
    let players = count(page.total, "player");
    screen.styled(HEADING, format_args!("LEADERBOARD: {board} ({players}{})", page_of(page)));
    let cells = |row: &BoardRow| {
        let mut cells = vec![format!("{}.", row.rank), row.name.to_string()];
        match row.figure {
            Figure::Games(tally) => cells.extend(tally_cells(tally)),
            Figure::Skill { accuracy, games } => {
                cells.extend([percent(accuracy), games.to_string()])
            }
            Figure::Puzzles(ref scores) => {
                let solved = scores.iter().filter(|score| score.is_solved).count();
                cells.extend([PuzzleScore::sum(scores).out_of_100(), solved.to_string()]);
            }
            Figure::Rating { rating, games } => {
                cells.extend([rating.to_string(), games.to_string()])
            }
            Figure::Profit(profit) => cells.push(profit.to_string()),
        }
        let is_own = Some(&row.name) == reader;
        if is_own {
            cells.push("<- you".into());
        }
        (if is_own { NEWS } else { PLAIN }, cells)
    };
    let mut rows: Vec<_> = page.rows.iter().map(cells).collect();
    if let Some(own) = &page.own {
        rows.push((PLAIN, vec!["...".into()]));
        rows.push(cells(own));
    }
    let mut columns = vec![Left("Rank"), Left("Name")];
    match board {
        Board::Puzzles => columns.extend([Right("Sum"), Right("Solved")]),
        Board::Rating(_) => columns.extend([Right("Rating"), Right("Games")]),
        Board::Bank => columns.push(Right("Profit")),
        Board::Skill => columns.extend([Right("Accuracy"), Right("Games")]),
        Board::Wins | Board::Rate | Board::Game(_) => {
            columns.extend([Right("Wins"), Right("Losses"), Right("Won")]);
        }
    }
    columns.push(Left(""));
    if rows.is_empty() {
        screen.line("Nobody is on this board yet.");
    } else {
        screen.table(&columns, &rows);
    }
    screen.line(tie_rule(board));
    screen.prose(PLAIN, &board_words());
}

pub(super) fn board_words() -> String {
    format!("Boards: {}, and each game for two", list(Board::all()))
}

fn tally_cells(tally: Tally) -> [String; 3] {
    [tally.wins.to_string(), tally.losses.to_string(), percent_won(tally).to_string()]
}

pub(super) fn stats(screen: &mut Screen, stats: &PlayerStats) {
    let PlayerStats { name, season, record, ranks, places, signup_answer } = stats;
    screen.styled(HEADING, format_args!("STATS: {name} (season: {season})"));
    let games =
        GameKind::WORKSHEET.into_iter().map(|game| (title(game), record.of(game.name()).played));
    let rows = games.chain([("All games", record.played())]).map(|(game, tally)| {
        (PLAIN, [game.to_owned()].into_iter().chain(tally_cells(tally)).collect())
    });
    screen.table(
        &[Left("Game"), Right("Wins"), Right("Losses"), Right("Won")],
        &rows.collect::<Vec<_>>(),
    );
    screen.line(format_args!("Bank: {} Profit: {}", record.bank, record.profit()));
    screen.prose(PLAIN, &skill(record));
    // With no wins there is nothing to be first in.
    let is_worth_showing = |(board, _): &&(Board, usize)| {
        !matches!(board.figure(record), Some(Figure::Games(Tally { wins: 0, .. })))
    };
    let ranks =
        list(ranks.iter().filter(is_worth_showing).map(|(board, rank)| format!("{board} #{rank}")));
    screen.prose(PLAIN, &format!("Ranks: {}", if ranks.is_empty() { "none" } else { &ranks }));
    for Placing { tournament, place, entrants, .. } in places {
        screen.line(format_args!("Tournament {tournament}: place {place} of {entrants}"));
    }
    if let Some(answer) = signup_answer {
        screen.line(format_args!("Sign-up answer: {answer}"));
    }
}

fn skill(record: &Record) -> String {
    let in_one_game = |game: GameKind| {
        let accuracies = record.of(game.name()).accuracy;
        match accuracies.mean() {
            Some(mean) => {
                format!("{game} {} in {}", percent(mean), count(accuracies.games, "game"))
            }
            None => format!("{game}: none"),
        }
    };
    let parts = list(GameKind::OF_SKILL.map(in_one_game));
    match record.skill() {
        Some(skill) => format!("Skill: {} ({parts})", percent(skill)),
        None => format!("Skill: after {SKILL_MINIMUM_GAMES} casual games of each ({parts})"),
    }
}

pub(crate) fn activity(activity: &Activity) -> String {
    match activity {
        Activity::Menu => "at the menu".into(),
        Activity::Playing(game) => format!("playing {}", title(*game)),
        Activity::Tournament(title) => format!("in tournament {title}"),
        Activity::Duel => "in a duel".into(),
        Activity::Homework => "doing homework".into(),
    }
}

pub(super) fn who(screen: &mut Screen, page: &Page<Presence>) {
    screen
        .styled(HEADING, format_args!("ONLINE: {}{}", count(page.total, "player"), page_of(page)));
    let row = |one: &Presence| (PLAIN, vec![one.name.to_string(), activity(&one.activity)]);
    screen.table(&[Left(""), Left("")], &page.rows.iter().map(row).collect::<Vec<_>>());
}

pub(super) fn odds(screen: &mut Screen, seen: &Tallies) {
    screen.styled(HEADING, "ODDS: the exact chance of a win, and this season's casual games");
    let row = |&(game, tally): &(GameKind, Tally)| {
        let Probability(exact) = game.best_odds()?;
        let rate = if tally.games() == 0 { "-".into() } else { percent_won(tally).to_string() };
        Some((
            PLAIN,
            vec![
                title(game).into(),
                format!("{:.3}%", exact * 100.0),
                rate,
                tally.games().to_string(),
            ],
        ))
    };
    let rows: Vec<_> = seen.iter().filter_map(row).collect();
    screen.table(&[Left("Game"), Right("Best play"), Right("Seen here"), Right("Games")], &rows);
}

pub(super) fn help(screen: &mut Screen, commands: &[&Command], games: &[GameName]) {
    let (admin, player): (Vec<&Command>, _) =
        commands.iter().partition(|one| one.right == CommandRight::Admin);
    for (title, group) in [("COMMANDS:", player), ("ADMIN COMMANDS:", admin)] {
        if !group.is_empty() {
            screen.styled(HEADING, title);
            let row = |one: &&Command| (PLAIN, vec![one.usage.into(), one.summary.into()]);
            screen.table(&[Left(""), Left("")], &group.iter().map(row).collect::<Vec<_>>());
        }
    }
    let is_listed = |name| commands.iter().any(|command| command.name() == name);
    if is_listed("tournament create") || is_listed("tournament set") {
        screen.line("Options of \"tournament create\", with their defaults:");
        for line in default_options().lines() {
            screen.line(format_args!("  {line}"));
        }
    }
    if let [only] = commands {
        if !only.aliases.is_empty() {
            screen.line(format_args!("Also: {}", list(only.aliases)));
        }
        if is_listed("leaderboard") {
            screen.prose(PLAIN, &board_words());
        } else if ["challenge", "play", "rules"].into_iter().any(is_listed) {
            screen.prose(PLAIN, &format!("Games: {}", list(games)));
        }
    }
}

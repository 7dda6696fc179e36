//! The tables that commands print: boards, records, reviews and help.

use strum::VariantArray;

use super::screen::Column::{Left, Right};
use super::screen::{BAD, HEADING, NEWS, PLAIN, Screen};
use super::words::{count, list, page_of, percent, percent_won};
use crate::games::{BestMove, Decision, Game, Probability, Turn};
use crate::hall::{Activity, BoardRow, PlayerStats, Presence};
use crate::model::{Board, Figure, GameKind, Name, Page, RATE_MINIMUM_GAMES, Tallies, Tally};
use crate::session::{Command, Right as CommandRight};
use crate::tournament::Settings;

pub(crate) fn tie_rule(board: Board) -> String {
    match board {
        Board::Rate => {
            format!("Best win rate, from {RATE_MINIMUM_GAMES} games on; more games break ties.")
        }
        Board::Bank => "Most profit: the bank less all that was granted. Ties share a rank.".into(),
        _ => "Most wins; fewer losses break ties.".into(),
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
    match board {
        _ if rows.is_empty() => screen.line("Nobody is on this board yet."),
        Board::Bank => {
            screen.table(&[Left("Rank"), Left("Name"), Right("Profit"), Left("")], &rows)
        }
        _ => {
            let columns = [
                Left("Rank"),
                Left("Name"),
                Right("Wins"),
                Right("Losses"),
                Right("Won"),
                Left(""),
            ];
            screen.table(&columns, &rows);
        }
    }
    screen.line(tie_rule(board));
    screen.line(format_args!("Boards: {}", list(Board::all())));
}

fn tally_cells(tally: Tally) -> [String; 3] {
    [tally.wins.to_string(), tally.losses.to_string(), percent_won(tally).to_string()]
}

pub(super) fn stats(screen: &mut Screen, stats: &PlayerStats) {
    let PlayerStats { name, season, record, ranks, places, signup_answer } = stats;
    screen.styled(HEADING, format_args!("STATS: {name} (season: {season})"));
    let games = GameKind::VARIANTS.iter().map(|&game| (game.title(), record.played[game]));
    let rows = games.chain([("All games", record.played.total())]).map(|(game, tally)| {
        (PLAIN, [game.to_owned()].into_iter().chain(tally_cells(tally)).collect())
    });
    screen.table(
        &[Left("Game"), Right("Wins"), Right("Losses"), Right("Won")],
        &rows.collect::<Vec<_>>(),
    );
    screen.line(format_args!("Bank: {} Profit: {}", record.bank, record.profit()));
    let ranks = list(ranks.iter().map(|(board, rank)| format!("{board} #{rank}")));
    screen.prose(PLAIN, &format!("Ranks: {}", if ranks.is_empty() { "none" } else { &ranks }));
    for (title, place, entrants) in places {
        screen.line(format_args!("Tournament {title}: place {place} of {entrants}"));
    }
    if let Some(answer) = signup_answer {
        screen.line(format_args!("Sign-up answer: {answer}"));
    }
}

pub(crate) fn activity(activity: &Activity) -> String {
    match activity {
        Activity::Menu => "at the menu".into(),
        Activity::Playing(game) => format!("playing {}", game.title()),
        Activity::Tournament(title) => format!("in tournament {title}"),
        Activity::Duel => "in a duel".into(),
    }
}

pub(super) fn who(screen: &mut Screen, page: &Page<Presence>) {
    screen
        .styled(HEADING, format_args!("ONLINE: {}{}", count(page.total, "player"), page_of(page)));
    let row = |one: &Presence| (PLAIN, vec![one.name.to_string(), activity(&one.activity)]);
    screen.table(&[Left(""), Left("")], &page.rows.iter().map(row).collect::<Vec<_>>());
}

pub(super) fn review(screen: &mut Screen, game: &Game) {
    let outcome = game.outcome().map_or("given up", <&str>::from);
    screen.styled(HEADING, format_args!("REVIEW: {}, {outcome}", game.kind().title()));
    let row = |decision: &Decision| {
        let facing = match decision.turn {
            Turn::Guess { low, high, .. } => format!("{low}-{high}"),
            Turn::Call { number, .. } => number.to_string(),
            Turn::Point => String::new(),
        };
        let best = match &decision.best {
            BestMove::AnyGuess(any) if any.len() == 1 => any.start().to_string(),
            BestMove::AnyGuess(any) => format!("{}-{}", any.start(), any.end()),
            BestMove::Call(call) => <&str>::from(call).into(),
        };
        let [after_made, after_best] = [decision.chance_after_made, decision.chance_after_best]
            .map(|chance| percent(chance.millionths()));
        let lost = decision.given_away();
        let style = if lost.0 > 0 { BAD } else { PLAIN };
        (
            style,
            vec![facing, decision.made.to_string(), after_made, best, after_best, percent(lost)],
        )
    };
    let rows: Vec<_> = game.decisions().iter().map(row).collect();
    if !game.kind().facts().has_decisions {
        screen.line("No decision changes the odds of this game: it is all luck.");
    } else if !rows.is_empty() {
        let columns = [
            Left("Facing"),
            Left("Your move"),
            Right("Chance"),
            Left("Best move"),
            Right("Chance"),
            Right("Given away"),
        ];
        screen.table(&columns, &rows);
    }
    if game.outcome().is_none() {
        screen.line(format_args!("Left unplayed: {}", percent(game.chance_left())));
    }
    screen.line(format_args!("Chance given away: {}", percent(game.given_away())));
}

pub(super) fn odds(screen: &mut Screen, seen: &Tallies) {
    screen.styled(HEADING, "ODDS: the exact chance of a win, and this season's casual games");
    let row = |&game: &GameKind| {
        let Probability(exact) = game.best_odds();
        let tally = seen[game];
        let rate = if tally.games() == 0 { "-".into() } else { percent_won(tally).to_string() };
        (
            PLAIN,
            vec![
                game.title().into(),
                format!("{:.3}%", exact * 100.0),
                rate,
                tally.games().to_string(),
            ],
        )
    };
    let rows: Vec<_> = GameKind::VARIANTS.iter().map(row).collect();
    screen.table(&[Left("Game"), Right("Best play"), Right("Seen here"), Right("Games")], &rows);
}

pub(super) fn help(screen: &mut Screen, commands: &[&Command]) {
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
    if is_listed("tournament create") {
        screen.line("Options of \"tournament create\", with their defaults:");
        screen.line(format_args!("  {}", Settings::default().options()));
    }
    if let [only] = commands {
        if !only.aliases.is_empty() {
            screen.line(format_args!("Also: {}", list(only.aliases)));
        }
        if is_listed("leaderboard") {
            screen.line(format_args!("Boards: {}", list(Board::all())));
        } else if is_listed("challenge") {
            screen.line(format_args!("Games: {}", list(GameKind::VARIANTS)));
        }
    }
}

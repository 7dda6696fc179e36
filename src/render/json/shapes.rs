//! The JSON objects that events and the web API share.

use std::time::Duration;

use serde_json::{Value, json};

use super::merge;
use crate::games::{BestMove, Decision};
use crate::hall::{Activity, BoardRow, Presence, Summary};
use crate::model::{Board, Figure, Money, Page, Tally};
use crate::tournament::{Match, Phase, Progress, Row, Tournament};

/// The published word for an enum's variant.
pub(super) fn word(variant: impl Into<&'static str>) -> &'static str {
    variant.into()
}

pub(super) fn millis(time: Duration) -> u64 {
    time.as_millis() as u64
}

pub(super) fn tally(tally: Tally) -> Value {
    json!({ "wins": tally.wins, "losses": tally.losses })
}

pub(super) fn page<T>(page: &Page<T>, row: impl Fn(&T) -> Value) -> Value {
    json!({
        "page": page.number,
        "pages": page.pages,
        "total": page.total,
        "rows": Value::from_iter(page.rows.iter().map(&row)),
        "own": page.own.as_ref().map(&row),
    })
}

pub(crate) fn board_page(board: Board, rows: &Page<BoardRow>) -> Value {
    let row = |row: &BoardRow| {
        let figure = match row.figure {
            Figure::Games(games) => tally(games),
            Figure::Profit(profit) => json!({ "profit": profit.cents() }),
        };
        merge(json!({ "rank": row.rank, "name": row.name.as_str() }), figure)
    };
    merge(json!({ "board": board.word() }), page(rows, row))
}

pub(super) fn presence(presence: &Presence) -> Value {
    let doing = match presence.activity {
        Activity::Menu => "menu",
        Activity::Playing(game) => word(game),
        Activity::Tournament(_) => "tournament",
        Activity::Duel => "duel",
    };
    json!({ "name": presence.name.as_str(), "activity": doing })
}

pub(super) fn progress(progress: &Progress) -> Value {
    let is_running = progress.phase.is_running();
    json!({
        "format": word(progress.format),
        "state": progress.phase.state(),
        "paused": progress.pause.map(word),
        "entrants": progress.entrants,
        "round": is_running.then(|| progress.round()),
        "round_open": progress.phase == Phase::Round,
        "rounds_closed": progress.closed,
        "rounds": progress.total_rounds,
        "remaining_ms": is_running.then(|| millis(progress.remaining)),
    })
}

pub(crate) fn summary(summary: &Summary) -> Value {
    let settings = &summary.settings;
    let options = json!({
        "games": Value::from_iter(settings.games.iter().map(word)),
        "clock_ms": millis(settings.clock),
        "break_ms": millis(settings.break_time),
    });
    merge(merge(json!({ "name": summary.title.as_str() }), progress(&summary.progress)), options)
}

pub(super) fn standing(Row { standing, is_bot, exit }: &Row) -> Value {
    json!({
        "place": standing.place,
        "name": standing.name.as_str(),
        "wins": standing.score.wins,
        "given_away": standing.score.given_away.0,
        "time_ms": standing.score.millis,
        "chips": standing.chips.map(Money::cents),
        "bot": is_bot,
        "out": exit.map(word),
    })
}

pub(super) fn decision(decision: &Decision) -> Value {
    let best = match &decision.best {
        BestMove::AnyGuess(any) => json!({ "low": any.start(), "high": any.end() }),
        BestMove::Call(call) => json!({ "call": word(call) }),
    };
    json!({
        "move": decision.made.to_string(),
        "best": best,
        "chance": decision.chance_after_made.millionths().0,
        "best_chance": decision.chance_after_best.millionths().0,
        "given_away": decision.given_away().0,
    })
}

/// A tournament's first `most_rows` standings, and its stages of at most `most_matches`.
pub(crate) fn results(tournament: &Tournament, most_rows: usize, most_matches: usize) -> Value {
    let row = |row: &Row| {
        let this_round = tournament.round_state(row.standing.player).map(word);
        merge(standing(row), json!({ "this_round": this_round }))
    };
    let name = |player| tournament.entrant(player).map(|entrant| entrant.name.as_str());
    let pairing = |one: &Match| {
        let (second, winner) = (one.second.and_then(name), one.winner.and_then(name));
        json!({ "first": name(one.first), "second": second, "winner": winner })
    };
    let stages = tournament.bracket().iter().filter(|stage| stage.len() <= most_matches);
    let stages = stages.map(|stage| Value::from_iter(stage.iter().map(pairing)));
    json!({
        "fairness_hash": tournament.fairness_hash(),
        "seed": tournament.revealed_seed(),
        "standings": Value::from_iter(tournament.rows(0..most_rows).iter().map(row)),
        "bracket": Value::from_iter(stages),
    })
}

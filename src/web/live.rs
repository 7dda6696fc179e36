//! What the pages poll for. These routes serve the built-in scripts only, and may change.

use axum::extract::Path;
use axum::response::Response;
use serde_json::{Value, json};

use super::{Problem, State};
use crate::hall::{Hall, now};
use crate::model::{Board, Money, PageRequest};
use crate::render::{self, json as shapes};
use crate::tournament::{Entrant, Format, RoundState, Tournament};

/// As much as can be read from the back of a room.
const ROWS_ON_THE_WALL: usize = 8;
const MATCHES_ON_THE_WALL: usize = 8;
const LINES_ON_THE_CHART: usize = 6;
const NAMES_ON_THE_WALL: usize = 600;
const PAGES_OF_PLAYERS: usize = 2;
const TOURNAMENTS_LISTED: usize = 8;

pub(super) async fn hall(site: State) -> Response {
    let hall = &site.services.hall;
    site.cache.hall(|| {
        let tournaments = hall.tournaments();
        let tournaments = tournaments.iter().take(TOURNAMENTS_LISTED).map(shapes::summary);
        json!({
            "season": hall.season().name.as_str(),
            "online": hall.online_count(),
            "players": players(hall),
            "boards": Value::from_iter(Board::all().iter().map(|&one| board(hall, one))),
            "tournaments": Value::from_iter(tournaments),
        })
    })
}

pub(super) async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name)?;
    let build = || shapes::merge(shapes::summary(&contest.summary()), contest.read(wall));
    Ok(site.cache.projector(&contest, build))
}

fn board(hall: &Hall, board: Board) -> Option<Value> {
    let top = hall.leaderboard(board, PageRequest::Number(1), None).ok()?;
    Some(shapes::merge(shapes::board_page(board, &top), json!({ "rule": render::tie_rule(board) })))
}

fn players(hall: &Hall) -> Value {
    let page = |number| hall.who(PageRequest::Number(number), None).ok();
    let online = (1..=PAGES_OF_PLAYERS).map_while(page).flat_map(|page| page.rows);
    online.map(|one| json!([one.name.as_str(), render::activity(&one.activity)])).collect()
}

fn wall(tournament: &Tournament) -> Value {
    let progress = tournament.progress(now());
    let sharing =
        |place| tournament.standings().rows.iter().filter(|row| row.place == place).count();
    let extras = json!({
        "game": tournament.settings().game_of(progress.round()).title(),
        "rule": render::ranking_rule(progress.format),
        "pause_reason": progress.pause.map(render::pause_reason),
        "takes_entries": tournament.takes_entries(),
        "sharing_places": [sharing(1), sharing(2), sharing(3)],
        "chart": (progress.format == Format::Bankroll).then(|| chart(tournament)),
    });
    let results = shapes::results(tournament, ROWS_ON_THE_WALL, MATCHES_ON_THE_WALL);
    shapes::merge(shapes::merge(results, field(tournament)), extras)
}

/// Who is still in, and how far each has got with the open round.
fn field(tournament: &Tournament) -> Value {
    let states = tournament.players().filter_map(|player| tournament.round_state(player));
    let states: Vec<RoundState> = states.filter(|&state| state != RoundState::Bye).collect();
    let finished =
        states.iter().filter(|state| matches!(state, RoundState::Won | RoundState::Lost));
    let still_in = tournament.players().filter(|&player| tournament.holds(player));
    let still_in: Vec<&Entrant> =
        still_in.filter_map(|player| tournament.entrant(player)).collect();
    let named = |one: &&Entrant| {
        json!([one.name.as_str(), tournament.round_state(one.player).map(<&str>::from)])
    };
    json!({
        "still_in": still_in.len(),
        "names": Value::from_iter(still_in.iter().take(NAMES_ON_THE_WALL).map(named)),
        "playing": states.len(),
        "finished": finished.count(),
    })
}

fn chart(tournament: &Tournament) -> Value {
    let line = |one: &Entrant| {
        let after_rounds = one.chips_by_round(tournament.closed_rounds());
        let chips = [one.chips_after(0)].into_iter().chain(after_rounds).map(Money::cents);
        json!({ "name": one.name.as_str(), "chips": Value::from_iter(chips) })
    };
    let leaders = tournament.standings().rows.iter().take(LINES_ON_THE_CHART);
    leaders.filter_map(|row| tournament.entrant(row.player)).map(line).collect()
}

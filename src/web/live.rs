//! What the pages poll for. These routes serve the built-in scripts only, and may change.

use std::time::Instant;

use axum::extract::Path;
use axum::response::Response;
use serde_json::{Value, json};
use strum::VariantArray;

use super::{Problem, State, api};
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

pub async fn hall(site: State) -> Response {
    let hall = &site.services.hall;
    site.cache.hall(|| {
        let boards = Board::VARIANTS.iter().filter_map(|&board| {
            Some(shapes::board_page(board, &hall.leaderboard(board, PageRequest::Number(1), None).ok()?))
        });
        let pages = (1..=PAGES_OF_PLAYERS).map_while(|number| hall.who(PageRequest::Number(number), None).ok());
        let players = pages.flat_map(|page| page.rows).map(|one| json!([one.name.as_str(), render::activity(&one.activity)]));
        json!({
            "season": hall.season().name.as_str(),
            "online": hall.online_count(),
            "players": Value::from_iter(players),
            "boards": Value::from_iter(boards),
            "tournaments": Value::from_iter(hall.tournaments().iter().take(TOURNAMENTS_LISTED).map(shapes::summary)),
        })
    })
}

pub async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name)?;
    Ok(site.cache.projector(&contest, || {
        shapes::merge(shapes::summary(&contest.summary()), contest.read(wall))
    }))
}

fn wall(tournament: &Tournament) -> Value {
    let progress = tournament.progress(Instant::now());
    let entrants = || tournament.players().filter_map(|player| tournament.entrant(player));
    let state = |entrant: &Entrant| tournament.round_state(entrant.player);
    let still_in =
        || entrants().filter(|one| progress.phase.is_over() || tournament.holds(one.player));
    let names = still_in()
        .take(NAMES_ON_THE_WALL)
        .map(|one| json!([one.name.as_str(), state(one).map(<&str>::from)]));
    let states: Vec<RoundState> =
        entrants().filter_map(state).filter(|&s| s != RoundState::Bye).collect();

    let rows = &tournament.standings().rows;
    let leaders = rows.iter().take(LINES_ON_THE_CHART);
    let leaders = leaders
        .filter(|_| progress.format == Format::Bankroll)
        .filter_map(|row| tournament.entrant(row.player));
    let line = |one: &Entrant| {
        let chips = [one.chips_after(0)].into_iter().chain(one.chips_by_round(progress.closed));
        json!({ "name": one.name.as_str(), "chips": Value::from_iter(chips.map(Money::cents)) })
    };
    let extras = json!({
        "game": render::game_name(tournament.settings().game_of(progress.round())),
        "rule": render::ranking_rule(progress.format),
        "pause_reason": progress.pause.map(render::pause_reason),
        "takes_entries": tournament.takes_entries(),
        "still_in": still_in().count(),
        "names": Value::from_iter(names),
        "playing": states.len(),
        "finished": states.iter().filter(|state| matches!(state, RoundState::Won | RoundState::Lost)).count(),
        "sharing_places": ([1, 2, 3].map(|place| rows.iter().filter(|row| row.place == place).count())),
        "chart": Value::from_iter(leaders.map(line)),
    });
    shapes::merge(api::details(tournament, ROWS_ON_THE_WALL, MATCHES_ON_THE_WALL), extras)
}

//! The routes that programs use. Their shapes are a promise.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Problem, State};
use crate::model::{Board, PageRequest, Refusal};
use crate::render::{self, json as shapes};
use crate::tournament::{Match, Row, Tournament};

#[derive(Deserialize)]
pub struct LeaderboardQuery {
    board: Option<String>,
    page: Option<String>,
}

pub async fn leaderboard(
    site: State,
    query: Result<Query<LeaderboardQuery>, QueryRejection>,
) -> Result<Json<Value>, Problem> {
    let refuse = |refusal: Refusal| {
        Problem(StatusCode::BAD_REQUEST, (&refusal).into(), render::refusal(&refusal))
    };
    let Query(query) =
        query.map_err(|cause| Problem(StatusCode::BAD_REQUEST, "bad_query", cause.body_text()))?;
    // An empty value, as in `?board=&page=`, is one left out.
    let [board, page] =
        [query.board, query.page].map(|value| value.filter(|value| !value.is_empty()));
    let board = board
        .map_or(Ok(Board::default()), |name| name.parse())
        .map_err(|_| refuse(Refusal::UnknownBoard))?;
    let number = page.map_or(1, |number| number.parse().unwrap_or(0));
    let page =
        site.services.hall.leaderboard(board, PageRequest::Number(number), None).map_err(refuse)?;
    Ok(Json(shapes::board_page(board, &page)))
}

pub async fn tournaments(site: State) -> Json<Value> {
    let summaries = site.services.hall.tournaments();
    Json(json!({ "tournaments": Value::from_iter(summaries.iter().map(shapes::summary)) }))
}

pub async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name)?;
    Ok(site.cache.api(&contest, || {
        shapes::merge(
            shapes::summary(&contest.summary()),
            contest.read(|t| details(t, usize::MAX, usize::MAX)),
        )
    }))
}

/// The first `most_rows` standings, and the stages that have at most `most_matches`.
pub fn details(tournament: &Tournament, most_rows: usize, most_matches: usize) -> Value {
    let row = |row: &Row| {
        let this_round = tournament.round_state(row.standing.player).map(<&str>::from);
        shapes::merge(shapes::standing(row), json!({ "this_round": this_round }))
    };
    let name = |player| tournament.entrant(player).map(|entrant| entrant.name.as_str());
    let pairing = |one: &Match| json!({ "first": name(one.first), "second": one.second.and_then(name), "winner": one.winner.and_then(name) });
    let stages = tournament.bracket().iter().filter(|stage| stage.len() <= most_matches);
    json!({
        "fairness_hash": tournament.fairness_hash(),
        "seed": tournament.revealed_seed(),
        "standings": Value::from_iter(tournament.rows(0..most_rows).iter().map(row)),
        "bracket": Value::from_iter(stages.map(|stage| Value::from_iter(stage.iter().map(pairing)))),
    })
}

pub async fn metrics(site: State) -> Result<Response, StatusCode> {
    let text =
        site.services.hall.metrics.encode().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

pub async fn health(site: State) -> (StatusCode, &'static str) {
    if site.services.hall.can_save() {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "results cannot be saved\n")
    }
}

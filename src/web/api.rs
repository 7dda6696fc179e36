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

#[derive(Deserialize)]
pub(super) struct LeaderboardQuery {
    board: Option<String>,
    page: Option<String>,
}

pub(super) async fn leaderboard(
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

pub(super) async fn tournaments(site: State) -> Json<Value> {
    let summaries = site.services.hall.tournaments();
    Json(json!({ "tournaments": Value::from_iter(summaries.iter().map(shapes::summary)) }))
}

pub(super) async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name)?;
    Ok(site.cache.api(&contest, || {
        shapes::merge(
            shapes::summary(&contest.summary()),
            contest.read(|t| shapes::results(t, usize::MAX, usize::MAX)),
        )
    }))
}

pub(super) async fn metrics(site: State) -> Result<Response, StatusCode> {
    let text =
        site.services.hall.metrics.encode().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let kind = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

pub(super) async fn health(site: State) -> (StatusCode, &'static str) {
    if site.services.hall.can_save() {
        (StatusCode::OK, "ok\n")
    } else {
        (StatusCode::SERVICE_UNAVAILABLE, "results cannot be saved\n")
    }
}

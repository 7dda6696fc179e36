//! The routes that programs use. Their shapes are a promise.

use axum::Json;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Path, Query};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};

use super::{Problem, State};
use crate::hall::Contest;
use crate::model::{Board, PageRequest, Reader, Refusal};
use crate::render;
use crate::render::json::{LeaderboardShape, ResultsShape, SummaryShape, TournamentList};

#[derive(Deserialize)]
pub(super) struct LeaderboardQuery {
    board: Option<String>,
    page: Option<String>,
}

pub(super) async fn leaderboard(
    site: State,
    query: Result<Query<LeaderboardQuery>, QueryRejection>,
) -> Result<Json<LeaderboardShape>, Problem> {
    let refuse = |refusal: Refusal| {
        Problem::new(StatusCode::BAD_REQUEST, (&refusal).into(), render::refusal(&refusal))
    };
    let Query(query) = query
        .map_err(|cause| Problem::new(StatusCode::BAD_REQUEST, "bad_query", cause.body_text()))?;
    // An empty value, as in `?board=&page=`, is one left out.
    let board = match query.board.as_deref() {
        None | Some("") => Board::default(),
        Some(word) => site.services.hall.board_named(word).map_err(refuse)?,
    };
    let number = match query.page.as_deref() {
        None | Some("") => 1,
        // No board has a page 0, so this is refused with the range of pages.
        Some(digits) => digits.parse().unwrap_or(0),
    };
    let page = site.services.hall.leaderboard(board, PageRequest::Number(number), None);
    Ok(Json(LeaderboardShape::new(board, &page.map_err(refuse)?)))
}

pub(super) async fn tournaments(site: State) -> Response {
    Json(TournamentList::new(&site.services.hall.contests.newest_first(Reader::Public)))
        .into_response()
}

#[derive(Serialize)]
struct TournamentShape {
    #[serde(flatten)]
    summary: SummaryShape,
    #[serde(flatten)]
    results: ResultsShape,
}

pub(super) async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name).await?;
    let copy = |contest: &Contest| TournamentShape {
        summary: SummaryShape::from(&contest.summary()),
        results: contest.read(ResultsShape::new),
    };
    Ok(site.cache.api(&contest, copy).await)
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

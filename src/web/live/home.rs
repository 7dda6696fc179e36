//! What the home page shows: the hall as a whole, and one page of one board.

use axum::Json;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;
use serde::{Deserialize, Serialize};

use crate::hall::{BoardRow, Bookmark, Hall};
use crate::model::{Name, Page, PageRequest, Reader, Refusal};
use crate::render;
use crate::render::json::{GameInPlayShape, LeaderboardShape, SummaryShape};
use crate::web::{Problem, State};

const PAGES_OF_PLAYERS: usize = 2;
const FINISHED_TOURNAMENTS_LISTED: usize = 12;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HomeShape {
    season: String,
    online: usize,
    /// Each is a name, and what that player is doing.
    players: Vec<(String, String)>,
    /// All that are unfinished, and then the latest of the others.
    tournaments: Vec<SummaryShape>,
    unlisted_tournaments: usize,
    /// Newest first.
    news: Vec<String>,
    live_game: Option<GameInPlayShape>,
}

#[derive(Deserialize)]
pub(super) struct BoardQuery {
    board: String,
    page: usize,
    /// Part of a name, or nothing for the whole board.
    name: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BoardPage {
    #[serde(flatten)]
    page: LeaderboardShape,
    rule: String,
}

pub(super) async fn hall(site: State) -> Response {
    let hall = site.services.hall.clone();
    site.cache.hall(move || home(&hall)).await
}

fn home(hall: &Hall) -> HomeShape {
    let summaries = hall.contests.summaries(Reader::Public);
    let (finished, mut listed): (Vec<_>, Vec<_>) =
        summaries.iter().partition(|summary| summary.progress.phase.is_over());
    listed.extend(finished.iter().take(FINISHED_TOURNAMENTS_LISTED));
    HomeShape {
        season: hall.players.season().name.to_string(),
        online: hall.room.online(),
        players: players(hall),
        news: hall
            .players
            .news_since(&mut Bookmark::default())
            .iter()
            .rev()
            .map(render::headline)
            .collect(),
        live_game: hall.contests.games_in_play(1).first().map(Into::into),
        unlisted_tournaments: summaries.len() - listed.len(),
        tournaments: listed.into_iter().map(Into::into).collect(),
    }
}

fn players(hall: &Hall) -> Vec<(String, String)> {
    let page = |number| hall.who(PageRequest::Number(number), Reader::Public).ok();
    let online = (1..=PAGES_OF_PLAYERS).map_while(page).flat_map(|page| page.rows);
    online.map(|one| (one.name.to_string(), render::activity(&one.activity))).collect()
}

pub(super) async fn board(
    site: State,
    Query(query): Query<BoardQuery>,
) -> Result<Json<BoardPage>, Problem> {
    let refuse = |refusal: Refusal| {
        Problem::new(StatusCode::BAD_REQUEST, (&refusal).into(), render::refusal(&refusal))
    };
    let hall = &site.services.hall;
    let board = hall.board_named(&query.board).map_err(refuse)?;
    // People type a space where a name has `_`.
    let part = query.name.split_whitespace().collect::<Vec<_>>().join("_");
    let page = if part.is_empty() {
        nearest_page(query.page, |request| hall.leaderboard(board, request, None))
    } else {
        let found = hall.search_board(board, &Name::unchecked(&part)).await;
        nearest_page(query.page, |request| {
            Page::cut(request, found.len(), None, |range| found[range].to_vec())
        })
    };
    let page = LeaderboardShape::new(board, &page.map_err(refuse)?);
    Ok(Json(BoardPage { page, rule: render::tie_rule(board) }))
}

/// A board can get shorter under a reader, as it does at a new season.
fn nearest_page(
    number: usize,
    cut: impl Fn(PageRequest) -> Result<Page<BoardRow>, Refusal>,
) -> Result<Page<BoardRow>, Refusal> {
    match cut(PageRequest::Number(number.max(1))) {
        Err(Refusal::BadPage { pages }) => cut(PageRequest::Number(pages)),
        page => page,
    }
}

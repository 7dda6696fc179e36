//! The HTML pages.

use std::hash::{DefaultHasher, Hash, Hasher};

use askama::Template;
use axum::extract::Path;
use axum::http::{StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::{Site, State, assets};
use crate::model::{Board, Title};
use crate::net::Services;
use crate::render;

/// What every page shows. Askama escapes it.
pub(super) struct Masthead<'a> {
    pub name: &'a str,
    /// The ways in from a terminal, the best first.
    pub commands: Vec<String>,
    /// What `gamehall connect` takes.
    pub game_address: &'a str,
    pub ssh_fingerprint: Option<&'a str>,
    /// `None` when nobody can play in a browser.
    pub play_url: Option<String>,
    pub page_version: u64,
}

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    hall: Masthead<'a>,
    /// Each board's word and title.
    boards: Vec<(String, String)>,
}

#[derive(Template)]
#[template(path = "wall.html")]
struct Wall<'a> {
    hall: Masthead<'a>,
    title: &'a str,
    url: String,
}

#[derive(Template)]
#[template(path = "debrief.html")]
struct Debrief<'a> {
    hall: Masthead<'a>,
    title: &'a str,
}

#[derive(Template)]
#[template(path = "odds.html")]
struct Odds<'a> {
    hall: Masthead<'a>,
}

#[derive(Template)]
#[template(path = "missing.html")]
struct Missing<'a> {
    hall: Masthead<'a>,
    message: &'a str,
}

pub(super) async fn home(site: State) -> Response {
    let boards = site
        .services
        .hall
        .boards()
        .into_iter()
        .map(|board| (board.to_string(), board_title(board)))
        .collect();
    page(StatusCode::OK, &Home { hall: masthead(&site), boards })
}

fn board_title(board: Board) -> String {
    match board {
        Board::Rate => "Win rate".into(),
        Board::Game(_) if let Ok(game) = board.word().parse() => render::games::title(game).into(),
        _ => {
            let (initial, rest) = board.word().split_at(1);
            initial.to_uppercase() + rest
        }
    }
}

pub(super) async fn wall(site: State, Path(name): Path<String>) -> Response {
    tournament_page(&site, &name, |status, title| {
        let url = site.url_of(&format!("/tournament/{title}"));
        page(status, &Wall { hall: masthead(&site), title, url })
    })
    .await
}

pub(super) async fn debrief(site: State, Path(name): Path<String>) -> Response {
    tournament_page(&site, &name, |status, title| {
        page(status, &Debrief { hall: masthead(&site), title })
    })
    .await
}

/// A name that could yet be given to a tournament gets the real page, which waits for it.
async fn tournament_page(
    site: &Site,
    name: &str,
    render: impl FnOnce(StatusCode, &str) -> Response,
) -> Response {
    match site.tournament(name).await {
        Ok(contest) => render(StatusCode::OK, contest.title.as_str()),
        Err(problem) if Title::parse(name).is_ok() => render(problem.status, name),
        Err(problem) => missing(site, &problem.message),
    }
}

pub(super) async fn odds(site: State) -> Response {
    page(StatusCode::OK, &Odds { hall: masthead(&site) })
}

pub(super) async fn asset(site: State, Path(name): Path<String>) -> Response {
    match assets::find(&name) {
        Some((kind, contents)) => ([(header::CONTENT_TYPE, kind)], contents).into_response(),
        None => missing(&site, "There is no such file."),
    }
}

pub(super) async fn not_found(site: State, uri: Uri) -> Response {
    let path = uri.path().trim_end_matches('/');
    // Only towards our own pages: a browser takes a path such as `//example.com` for another site.
    let is_a_page = ["/odds", "/play"].contains(&path)
        || path.starts_with("/tournament/")
        || path.starts_with("/homework/");
    if is_a_page && path != uri.path() {
        let query = uri.query().map(|query| format!("?{query}")).unwrap_or_default();
        return Redirect::temporary(&format!("{path}{query}")).into_response();
    }
    missing(&site, "There is no such page.")
}

/// A number that differs if an open page would be out of date: if the server's name, its addresses
/// or its scripts have changed. Every response carries it, and a page that sees another reloads.
pub(super) fn page_version(services: &Services) -> u64 {
    let addresses = &services.addresses;
    let mut hasher = DefaultHasher::new();
    services.hall.config.server.name.as_str().hash(&mut hasher);
    addresses.terminal_commands().hash(&mut hasher);
    addresses.ssh_fingerprint.hash(&mut hasher);
    addresses.url.hash(&mut hasher);
    addresses.play_url().hash(&mut hasher);
    for file in assets::all() {
        file.contents().hash(&mut hasher);
    }
    hasher.finish()
}

pub(super) fn masthead(site: &Site) -> Masthead<'_> {
    let addresses = &site.services.addresses;
    Masthead {
        name: site.services.hall.config.server.name.as_str(),
        commands: addresses.terminal_commands(),
        game_address: &addresses.game,
        ssh_fingerprint: addresses.ssh_fingerprint.as_deref(),
        play_url: addresses.play_url(),
        page_version: site.page_version,
    }
}

pub(super) fn missing(site: &Site, message: &str) -> Response {
    page(StatusCode::NOT_FOUND, &Missing { hall: masthead(site), message })
}

pub(super) fn page(status: StatusCode, template: &impl Template) -> Response {
    let html = template.render().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    html.map(|html| (status, Html(html))).into_response()
}

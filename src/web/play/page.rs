//! The play page's HTML, with the facts about this hall that its scripts need before any login.

use askama::Template;
use axum::extract::Query;
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::response::Response;
use serde::{Deserialize, Serialize};

use crate::games::{chance, deck, guess, high_low, loaded, target};
use crate::model::{Board, GameKind, Password, Title};
use crate::net::Services;
use crate::render::games::texts;
use crate::render::{self, json};
use crate::session::MenuChoice;
use crate::web::{Site, assets, pages};

#[derive(Template)]
#[template(path = "play.html")]
struct PlayPage<'a> {
    name: &'a str,
    /// [`HallFacts`], as JSON.
    facts: String,
    scripts: Vec<&'static str>,
    /// For a browser with no JavaScript. The best comes first.
    terminal_commands: Vec<String>,
}

/// `assets/play/hall.js` reads this, so that the page repeats no title, rules text or menu number.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct HallFacts {
    page_version: String,
    guess_highest: u16,
    high_low_highest: u16,
    chance_rolls: usize,
    deck_calls: usize,
    loaded_tries: u8,
    target_goal: u16,
    games: Vec<GameFacts>,
    boards: Vec<BoardFacts>,
    guess_attempts: u8,
    high_low_rounds: usize,
    statistics_choice: u8,
    reset_choice: u8,
    takes_signups: bool,
    shortest_password: usize,
    /// What `gamehall run --server` takes.
    server: String,
    /// The tournament that the link or QR code was for, if it is not over.
    invitation: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct GameFacts {
    word: &'static str,
    title: &'static str,
    summary: &'static str,
    /// Its number on the menu.
    choice: Option<u8>,
    rules: &'static str,
    has_decisions: bool,
    is_for_two: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BoardFacts {
    word: String,
    rule: String,
}

#[derive(Deserialize)]
struct Invitation {
    join: String,
}

pub(super) fn respond(site: &Site, uri: &Uri, headers: &HeaderMap) -> Response {
    let services = &site.services;
    let config = &services.hall.config;
    let games = services.hall.scripts.catalogue().games();
    let rated =
        games.iter().filter(|game| game.is_for_two()).map(|game| Board::Rating(game.name()));
    let facts = HallFacts {
        page_version: site.page_version.to_string(),
        guess_highest: guess::HIGHEST,
        high_low_highest: high_low::HIGHEST,
        chance_rolls: chance::ROLLS,
        deck_calls: deck::CALLS,
        loaded_tries: loaded::TRIES,
        target_goal: target::GOAL,
        games: crate::games::Catalogue::default().games().into_iter().map(game_facts).collect(),
        boards: Board::all().iter().copied().chain(rated).map(board_facts).collect(),
        guess_attempts: guess::TRIES,
        high_low_rounds: high_low::ROUNDS,
        statistics_choice: MenuChoice::VIEW_STATISTICS,
        reset_choice: MenuChoice::RESET_STATISTICS,
        takes_signups: services.hall.players.may_sign_up(),
        shortest_password: *Password::LENGTH.start(),
        server: services.addresses.game.clone(),
        invitation: invitation(services, uri),
    };
    let page = PlayPage {
        name: config.server.name.as_str(),
        facts: json::to_text(&facts),
        scripts: assets::play_scripts(),
        terminal_commands: services.addresses.terminal_commands(),
    };
    let mut response = pages::page(StatusCode::OK, &page);
    if let Some(policy) = content_security_policy(headers) {
        response.headers_mut().insert(header::CONTENT_SECURITY_POLICY, policy);
    }
    response
}

/// The first line of a compiled game's rules is its title.
pub(super) fn rules_without_the_title(game: GameKind) -> &'static str {
    let rules = texts(game).rules;
    rules.split_once('\n').filter(|_| game.script().is_none()).map_or(rules, |(_, rest)| rest)
}

pub(super) fn game_facts(game: GameKind) -> GameFacts {
    let texts = texts(game);
    GameFacts {
        word: game.word(),
        title: texts.title,
        summary: texts.summary,
        choice: MenuChoice::Play(game).number(),
        rules: rules_without_the_title(game),
        is_for_two: game.is_for_two(),
        has_decisions: game.has_decisions(),
    }
}

fn board_facts(board: Board) -> BoardFacts {
    BoardFacts { word: board.to_string(), rule: render::tie_rule(board) }
}

fn invitation(services: &Services, uri: &Uri) -> Option<String> {
    let Query(Invitation { join }) = Query::try_from_uri(uri).ok()?;
    let mut titles = services.hall.contests.unfinished().into_iter().map(|summary| summary.title);
    titles.find(|title| *title == Title::unchecked(&join)).map(|title| title.to_string())
}

/// Safari before 15.4 does not count a WebSocket as `'self'`, so this page's policy names the host.
fn content_security_policy(headers: &HeaderMap) -> Option<HeaderValue> {
    let host: Authority = headers.get(header::HOST)?.to_str().ok()?.parse().ok()?;
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
         connect-src 'self' ws://{host} wss://{host}"
    );
    policy.try_into().ok()
}

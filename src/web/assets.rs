//! The files that the pages load, all built into the binary, and the QR codes.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use super::{Site, State, pages};
use crate::model::Title;

/// Pairs each name with the text of that file in the `assets` folder.
macro_rules! files {
    ($($name:literal,)*) => {
        &[$(($name, include_str!(concat!("assets/", $name))),)*]
    };
}

pub(super) const FILES: &[(&str, &str)] = files![
    "base.css",
    "common.js",
    "drawing.js",
    "home.css",
    "home.js",
    "home-board.js",
    "icon.svg",
    "poll.js",
    "screen.css",
    "slides/debrief.js",
    "slides/debrief-pictures.js",
    "slides/deck.js",
    "slides/luck.js",
    "slides/odds.js",
    "slides/odds-pictures.js",
    "slides/slides.css",
    "wall/chips.js",
    "wall/clock.js",
    "wall/entrants.js",
    "wall/fit.js",
    "wall/frame.css",
    "wall/frame.js",
    "wall/knockout.js",
    "wall/main.js",
    "wall/panels.css",
    "wall/panels.js",
    "wall/phone.css",
    "wall/phone.js",
    "wall/podium.js",
    "wall/standings.js",
    "wall/turns.js",
];

pub(super) async fn file(site: State, Path(name): Path<String>) -> Response {
    let Some(&(_, body)) = FILES.iter().find(|(listed, _)| *listed == name) else {
        return pages::missing(&site, "There is no such file.");
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    ([(header::CONTENT_TYPE, kind)], body).into_response()
}

pub(super) async fn play_code(site: State) -> Response {
    qr_code(&site, "/play")
}

/// A wall can be opened before its tournament is created, so any well-formed name has its codes.
pub(super) async fn join_code(site: State, Path(name): Path<String>) -> Response {
    match Title::parse(&name) {
        Ok(title) => qr_code(&site, &format!("/play?join={title}")),
        Err(_) => pages::missing(&site, "There is no such file."),
    }
}

pub(super) async fn results_code(site: State, Path(name): Path<String>) -> Response {
    match Title::parse(&name) {
        Ok(title) => qr_code(&site, &format!("/tournament/{title}")),
        Err(_) => pages::missing(&site, "There is no such file."),
    }
}

/// Empty for an address too long to encode. The lowest error correction gives the largest squares.
fn qr_code(site: &Site, path: &str) -> Response {
    let code = QrCode::with_error_correction_level(site.url_of(path), EcLevel::L);
    let picture = code.map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
    ([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response()
}

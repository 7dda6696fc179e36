//! The HTML pages and their assets, all built into the binary.

use askama::Template;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use super::{Site, State};

/// What every page shows. Askama escapes it.
pub(super) struct Masthead<'a> {
    pub name: &'a str,
    /// The ways in from a terminal, the best first.
    pub commands: Vec<String>,
    pub ssh_fingerprint: Option<&'a str>,
    pub play_url: String,
}

#[derive(Template)]
#[template(path = "home.html")]
struct Home<'a> {
    hall: Masthead<'a>,
}

#[derive(Template)]
#[template(path = "projector.html")]
struct Projector<'a> {
    hall: Masthead<'a>,
    title: &'a str,
}

#[derive(Template)]
#[template(path = "missing.html")]
struct Missing<'a> {
    hall: Masthead<'a>,
    message: &'a str,
}

pub(super) async fn home(site: State) -> Response {
    page(StatusCode::OK, &Home { hall: masthead(&site) })
}

pub(super) async fn projector(site: State, Path(name): Path<String>) -> Response {
    match site.tournament(&name).await {
        Ok(contest) => page(
            StatusCode::OK,
            &Projector { hall: masthead(&site), title: contest.title.as_str() },
        ),
        Err(problem) => missing(&site, &problem.message),
    }
}

pub(super) async fn not_found(site: State) -> Response {
    missing(&site, "There is no such page.")
}

pub(super) async fn asset(site: State, Path(name): Path<String>) -> Response {
    let body = match name.as_str() {
        "base.css" => include_str!("assets/base.css"),
        "home.css" => include_str!("assets/home.css"),
        "projector.css" => include_str!("assets/projector.css"),
        "common.js" => include_str!("assets/common.js"),
        "home.js" => include_str!("assets/home.js"),
        "projector.js" => include_str!("assets/projector.js"),
        "panels.js" => include_str!("assets/panels.js"),
        "icon.svg" => include_str!("assets/icon.svg"),
        "qr.svg" => site.qr_code.as_str(),
        _ => return missing(&site, "There is no such file."),
    };
    let kind = match name.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        _ => "image/svg+xml",
    };
    ([(header::CONTENT_TYPE, kind)], body.to_owned()).into_response()
}

/// Empty for an address too long to encode. The lowest error correction gives the largest squares.
pub(super) fn qr_code(url: &str) -> String {
    let code = QrCode::with_error_correction_level(url, EcLevel::L);
    code.map(|code| code.render::<svg::Color>().build()).unwrap_or_default()
}

pub(super) fn masthead(site: &Site) -> Masthead<'_> {
    let addresses = &site.services.addresses;
    Masthead {
        name: site.services.hall.config.server.name.as_str(),
        commands: addresses.terminal_commands(),
        ssh_fingerprint: addresses.ssh_fingerprint.as_deref(),
        play_url: addresses.play_url().unwrap_or_default(),
    }
}

fn missing(site: &Site, message: &str) -> Response {
    page(StatusCode::NOT_FOUND, &Missing { hall: masthead(site), message })
}

pub(super) fn page(status: StatusCode, template: &impl Template) -> Response {
    let html = template.render().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    html.map(|html| (status, Html(html))).into_response()
}

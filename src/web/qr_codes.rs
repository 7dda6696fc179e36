//! The QR codes that the pages show.

use axum::extract::Path;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use super::{Site, State, pages};
use crate::model::Title;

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

//! How a program is told that its request was refused: always with `code` and `message`.

use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

/// A refused request.
#[derive(Serialize)]
pub(super) struct Problem {
    #[serde(skip)]
    pub status: StatusCode,
    code: &'static str,
    pub message: String,
}

impl Problem {
    pub(super) fn new(status: StatusCode, code: &'static str, message: impl Into<String>) -> Self {
        Self { status, code, message: message.into() }
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        (self.status, axum::Json(self)).into_response()
    }
}

/// The router refuses some requests before any handler sees them, in plain text, in HTML or with
/// no body. Under `/api`, this puts a [`Problem`] in the place of each such answer.
pub(super) async fn explain_api_failures(request: Request, next: Next) -> Response {
    let is_for_the_api = request.uri().path().split('/').nth(1) == Some("api");
    let response = next.run(request).await;
    let status = response.status();
    let has_failed = status.is_client_error() || status.is_server_error();
    let kind = response.headers().get(header::CONTENT_TYPE);
    if !is_for_the_api || !has_failed || kind.is_some_and(|kind| kind == "application/json") {
        return response;
    }
    let (code, message) = match status {
        StatusCode::NOT_FOUND => (
            "unknown_path",
            "The API has /api/leaderboard, /api/tournaments and /api/tournaments/NAME.",
        ),
        StatusCode::METHOD_NOT_ALLOWED => ("bad_method", "The API only reads. Use GET."),
        StatusCode::BAD_REQUEST => ("bad_path", "The escapes in the path do not spell UTF-8 text."),
        _ => ("failed", "The server could not answer that request."),
    };
    Problem::new(status, code, message).into_response()
}

//! Play in a browser: the page, and the session behind it, over a WebSocket.

mod messages;
mod overview;
mod page;
mod questions;
mod scene;
mod transport;

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::http::{HeaderMap, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};

use self::transport::Browser;
use super::{Site, State, admission};
use crate::model::MAX_LINE_BYTES;
use crate::net::{self, Peer, Services, Transport};
use crate::render::Frame;

/// Room for a line that is too long to get its usual refusal. Anything longer closes the socket.
const LARGEST_MESSAGE_BYTES: usize = 4 * MAX_LINE_BYTES;

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new().route("/play", get(page_or_socket))
}

async fn page_or_socket(
    site: State,
    Extension(peer): Extension<Peer>,
    uri: Uri,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let services = site.services.clone();
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(rejection) if headers.contains_key(header::SEC_WEBSOCKET_KEY) => {
            return rejection.into_response();
        }
        Err(_) => return page::respond(&site, &uri, &headers),
    };
    if let Err(problem) = admission::check(&services, peer, &headers) {
        return problem.into_response();
    }
    let tasks = services.hall.tasks.clone();
    upgrade
        .read_buffer_size(MAX_LINE_BYTES)
        .write_buffer_size(0)
        .max_frame_size(LARGEST_MESSAGE_BYTES)
        .max_message_size(LARGEST_MESSAGE_BYTES)
        .on_upgrade(move |socket| {
            tasks.track_future(play(services, site.page_version, socket, peer))
        })
}

async fn play(services: Arc<Services>, page_version: u64, socket: WebSocket, peer: Peer) {
    let mut browser = Browser::new(socket, page_version);
    match services.limiter.admit(peer) {
        Ok(permit) => {
            net::converse(&services, &permit, &mut browser).await;
        }
        Err(reason) => drop(browser.send(Frame::goodbye(services.reject(reason))).await),
    }
}

/// Shows the visitor all that the page is given, and all that it may send.
#[cfg(test)]
pub(super) fn visit_shapes(visitor: &mut impl ts_rs::TypeVisitor) {
    visitor.visit::<page::HallFacts>();
    visitor.visit::<crate::render::json::ProgressShape>();
    visitor.visit::<messages::ToPage>();
    visitor.visit::<messages::FromPage>();
}

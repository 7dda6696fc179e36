//! The menu session over a WebSocket: each message in is a line, and each one out is a frame.

use std::collections::VecDeque;
use std::io;

use std::sync::Arc;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::{HeaderMap, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Router};
use futures_util::SinkExt;
use serde_json::json;

use super::{Site, State, admission, pages};
use crate::model::MAX_LINE_BYTES;
use crate::net::{self, LineEditor, Peer, Received, Services, Transport};
use crate::render::Frame;
use crate::session::{Input, Interface};

/// Room for a line that is too long to get its usual refusal. Anything longer closes the socket.
const LARGEST_MESSAGE_BYTES: usize = 4 * MAX_LINE_BYTES;

#[derive(askama::Template)]
#[template(path = "play.html")]
struct PlayPage<'a> {
    hall: pages::Masthead<'a>,
}

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new().route("/play", get(page_or_socket))
}

async fn page_or_socket(
    site: State,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let services = site.services.clone();
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(rejection) if headers.contains_key(header::SEC_WEBSOCKET_KEY) => {
            return rejection.into_response();
        }
        Err(_) => {
            return pages::page(
                axum::http::StatusCode::OK,
                &PlayPage { hall: pages::masthead(&site) },
            );
        }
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
        .on_upgrade(move |socket| tasks.track_future(play(services, socket, peer)))
}

async fn play(services: Arc<Services>, socket: WebSocket, peer: Peer) {
    let mut browser =
        Browser { socket, editor: LineEditor::default(), inputs: VecDeque::new(), fault: None };
    match services.limiter.admit(peer) {
        Ok(permit) => net::converse(&services, &permit, &mut browser).await,
        Err(reason) => drop(browser.send(Frame::goodbye(services.reject(reason))).await),
    }
}

struct Browser {
    socket: WebSocket,
    /// The same as a terminal's, so that the same text gives the same lines.
    editor: LineEditor,
    inputs: VecDeque<Input>,
    fault: Option<CloseFrame>,
}

impl Transport for Browser {
    const INTERFACE: Interface = Interface::Lines;

    async fn receive(&mut self) -> Option<Received> {
        while self.inputs.is_empty() {
            let (code, reason) = match self.socket.recv().await? {
                Ok(Message::Text(text)) => {
                    let line = text.as_str().trim_end_matches(['\r', '\n']).bytes().chain([b'\n']);
                    self.inputs.extend(line.filter_map(|byte| self.editor.push(byte)));
                    continue;
                }
                Ok(Message::Ping(_) | Message::Pong(_)) => return Some(Received::Housekeeping),
                Ok(Message::Close(_)) => return None,
                Ok(Message::Binary(_)) => {
                    (close_code::UNSUPPORTED, "Send each line as a text message.")
                }
                Err(_) => (close_code::SIZE, "That message is too large, or malformed."),
            };
            self.fault = Some(CloseFrame { code, reason: reason.into() });
            return None;
        }
        self.inputs.pop_front().map(Received::Input)
    }

    async fn send(&mut self, frame: Frame) -> io::Result<()> {
        if frame.text.is_empty() {
            // Pongs, which would otherwise pile up for a client that pings and does not read.
            return self.socket.flush().await.map_err(io::Error::other);
        }
        let (text, prompt) = frame.text.split_at(frame.prompt_start);
        let secret = frame.asking.map(|asking| asking.prompt.is_secret());
        let message = json!({ "text": text, "prompt": prompt, "secret": secret });
        self.socket.send(Message::text(message.to_string())).await.map_err(io::Error::other)
    }

    async fn close(&mut self) {
        let _ = self.socket.send(Message::Close(self.fault.take())).await;
        while let Some(Ok(_)) = self.socket.recv().await {}
    }
}

//! The menu session over a WebSocket: each message in is a line, and each one out is a frame.

use std::collections::VecDeque;
use std::io;
use std::net::IpAddr;
use std::sync::Arc;

use axum::Extension;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::SinkExt;
use serde_json::json;

use super::{Problem, State, pages};
use crate::model::MAX_LINE_BYTES;
use crate::net::{self, LineEditor, Received, Services, Transport};
use crate::render::Frame;
use crate::session::Input;

/// Room for a line that is too long to get its usual refusal. Anything longer closes the socket.
const LARGEST_MESSAGE_BYTES: usize = 4 * MAX_LINE_BYTES;

pub(super) async fn page_or_socket(
    site: State,
    Extension(address): Extension<IpAddr>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Response {
    let services = site.services.clone();
    let upgrade = match upgrade {
        Ok(upgrade) => upgrade,
        Err(rejection) if headers.contains_key(header::SEC_WEBSOCKET_KEY) => {
            return rejection.into_response();
        }
        Err(_) => return pages::play(&site),
    };
    if !is_own_origin(&headers, services.addresses.url.as_deref()) {
        services.hall.metrics.refusal("foreign_origin");
        let message = "Only this server's own pages may open a session.".to_owned();
        return Problem::new(StatusCode::FORBIDDEN, "foreign_origin", message).into_response();
    }
    let tasks = services.hall.tasks.clone();
    upgrade
        .read_buffer_size(MAX_LINE_BYTES)
        .write_buffer_size(0)
        .max_frame_size(LARGEST_MESSAGE_BYTES)
        .max_message_size(LARGEST_MESSAGE_BYTES)
        .on_upgrade(move |socket| tasks.track_future(play(services, socket, address)))
}

/// Any page can open a WebSocket to any host, but a browser always says which page did.
fn is_own_origin(headers: &HeaderMap, public_url: Option<&str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let is_same_host =
        origin.split_once("://").zip(host).is_some_and(|((_, a), b)| a.eq_ignore_ascii_case(b));
    is_same_host || public_url.is_some_and(|url| url.eq_ignore_ascii_case(origin))
}

async fn play(services: Arc<Services>, socket: WebSocket, address: IpAddr) {
    let mut browser =
        Browser { socket, editor: LineEditor::default(), inputs: VecDeque::new(), fault: None };
    match services.limiter.admit(address) {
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

//! What the page and the server say to each other, as one JSON object in each WebSocket message.
//!
//! Only the built-in page reads these, so they may change.
//! Every request gets one reply, and replies come in the order of the requests.

use serde::{Deserialize, Serialize};

use super::overview::OverviewShape;
use super::questions::QuestionNumber;
use crate::render::json::WireEvent;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum FromPage {
    /// A line that is meant for one question only, such as a move.
    Answer { question: QuestionNumber, text: String },
    /// A line that means the same whatever is being asked, such as `say hello`.
    Command { text: String },
    /// Asks whether this connection may carry the password of the account with this name.
    Name { text: String },
    /// Comes back to a remembered login.
    Resume { token: String },
    /// Ends the session and its remembered login, even in the middle of a form.
    LogOut,
    /// A script cannot see the WebSocket's own pings, so it tests the link with this.
    Ping,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum ToPage<'a> {
    Frame {
        /// False for the greeting and for news.
        is_reply: bool,
        said: Vec<Said<'a>>,
        /// `None` when the session is closing.
        question: Option<&'a Question<'a>>,
        /// After a login, what `Resume` takes.
        token: Option<&'a str>,
        /// After a login, and whenever it has changed.
        overview: Option<Box<OverviewShape>>,
        /// With every question, once there is a player.
        scene: Option<Box<super::scene::SceneShape>>,
        /// In the greeting. A page that was served with another version reloads itself.
        page_version: Option<String>,
    },
    /// The reply to a line that came too late for its question. The session never saw it.
    Stale,
    Pong,
    /// There is no session, and this says why.
    TurnedAway {
        message: &'a str,
    },
}

/// One event, and the words that a terminal would get for it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Said<'a> {
    pub event: WireEvent<'a>,
    pub text: &'a str,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Question<'a> {
    pub number: QuestionNumber,
    /// The `prompt` event.
    #[cfg_attr(test, ts(type = r#"Extract<WireEvent, { type: "prompt" }>"#))]
    pub event: WireEvent<'a>,
    pub text: &'a str,
    /// The lines that a terminal gets above the prompt of a puzzle.
    pub position: Vec<String>,
    /// Whether this is a step of a login or the like, where commands are not read.
    pub is_form: bool,
    pub is_secret: bool,
}

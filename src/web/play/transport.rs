//! The page's WebSocket as a session's transport: requests in, frames out, and a heartbeat.

use std::io;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::SinkExt;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};

use super::messages::{FromPage, Question, Said, ToPage};
use super::overview::OverviewShape;
use super::questions::Questions;
use super::scene::SceneShape;
use crate::model::{LoginToken, PlainText};
use crate::net::{LineEditor, Received, Transport};
use crate::render::games::wording;
use crate::render::{Frame, Renderer, json};
use crate::session::{Event, Input, Interface, Prompt, is_command};

/// Proxies close a socket that stays silent, and nginx does so after a minute.
const HEARTBEAT: Duration = Duration::from_secs(20);
/// Beats are counted rather than seconds, because nothing is read while a slow line is handled.
const MOST_UNANSWERED_BEATS: u8 = 3;

pub(super) struct Browser {
    socket: WebSocket,
    /// Words each event by itself, so that the page can show some as pictures and the rest as text.
    renderer: Renderer,
    questions: Questions,
    owed: Option<Owed>,
    heartbeat: Interval,
    unanswered_beats: u8,
    fault: Option<CloseFrame>,
    /// Until the greeting has carried it.
    page_version: Option<u64>,
}

/// What the next `send` is for. The conversation calls it once after each `receive`.
enum Owed {
    Reply,
    Stale,
    Pong,
    Heartbeat,
}

impl Browser {
    pub(super) fn new(socket: WebSocket, page_version: u64) -> Self {
        let mut heartbeat = interval_at(Instant::now() + HEARTBEAT, HEARTBEAT);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        Self {
            socket,
            renderer: Renderer::default(),
            questions: Questions::default(),
            owed: None,
            heartbeat,
            unanswered_beats: 0,
            fault: None,
            page_version: Some(page_version),
        }
    }

    /// `None` if the page has stopped answering.
    fn beat(&mut self) -> Option<Received> {
        if self.unanswered_beats == MOST_UNANSWERED_BEATS {
            return None;
        }
        self.unanswered_beats += 1;
        Some(self.keep_from_session(Owed::Heartbeat))
    }

    fn read_message(&mut self, message: Result<Message, axum::Error>) -> Option<Received> {
        self.unanswered_beats = 0;
        let (code, reason) = match message {
            Ok(Message::Text(text)) => match serde_json::from_str(&text) {
                Ok(request) => return Some(self.read_request(request)),
                Err(_) => (close_code::INVALID, "That is not a request of the play page."),
            },
            Ok(Message::Ping(_) | Message::Pong(_)) => return Some(Received::Housekeeping),
            Ok(Message::Close(_)) => return None,
            Ok(Message::Binary(_)) => (close_code::UNSUPPORTED, "Send requests as text messages."),
            Err(_) => (close_code::SIZE, "That message is too large, or malformed."),
        };
        self.fault = Some(CloseFrame { code, reason: reason.into() });
        None
    }

    fn read_request(&mut self, request: FromPage) -> Received {
        let input = match request {
            FromPage::Ping => return self.keep_from_session(Owed::Pong),
            FromPage::Resume { token } => Some(Input::Resume(LoginToken::from_text(&token))),
            FromPage::Answer { question, text } => {
                if self.questions.take_answer(question) {
                    read_line(&text)
                } else {
                    None
                }
            }
            FromPage::Name { text } => Some(Input::AboutToLogIn(PlainText::new(text))),
            FromPage::LogOut => Some(Input::Quit),
            FromPage::Command { text } => {
                // Anything else would be taken as a move, with no question named.
                if self.questions.allows_commands() && is_command(text.trim()) {
                    read_line(&text)
                } else {
                    None
                }
            }
        };
        let Some(input) = input else { return self.keep_from_session(Owed::Stale) };
        self.owed = Some(Owed::Reply);
        Received::Input(input)
    }

    fn keep_from_session(&mut self, owed: Owed) -> Received {
        self.owed = Some(owed);
        Received::Housekeeping
    }

    fn frame_message(&mut self, events: Vec<Event>, is_reply: bool) -> Message {
        let parts: Vec<Frame> =
            events.into_iter().map(|event| self.renderer.render(vec![event], false)).collect();
        let mut said = Vec::new();
        let mut question = None;
        let mut token = None;
        let (mut overview, mut scene) = (None, None);
        for part in &parts {
            for event in &part.events {
                if let Event::LoggedIn { token: Some(given), .. } = event {
                    token = Some(given.reveal());
                }
                if let Event::Prompt(asking) = event {
                    overview = asking.overview.as_deref().map(OverviewShape::new).map(Box::new);
                    scene = asking.scene.as_deref().map(SceneShape::new).map(Box::new);
                    question = Some(Question {
                        number: self.questions.ask(&asking.prompt),
                        event: event.into(),
                        text: &part.text[part.prompt_start..],
                        position: match &asking.prompt {
                            Prompt::Turn(turn) => wording(turn).position(),
                            _ => Vec::new(),
                        },
                        is_form: asking.prompt.is_in_dialog(),
                        is_secret: asking.prompt.is_secret(),
                    });
                } else {
                    said.push(Said { event: event.into(), text: &part.text });
                }
            }
        }
        let page_version = self.page_version.take().map(|version| version.to_string());
        encode(&ToPage::Frame {
            is_reply,
            said,
            question: question.as_ref(),
            token,
            overview,
            scene,
            page_version,
        })
    }
}

impl Transport for Browser {
    const INTERFACE: Interface = Interface::Page;

    async fn receive(&mut self) -> Option<Received> {
        tokio::select! {
            // An answer that is waiting to be read comes before giving up on it.
            biased;
            message = self.socket.recv() => self.read_message(message?),
            _ = self.heartbeat.tick() => self.beat(),
        }
    }

    async fn send(&mut self, frame: Frame) -> io::Result<()> {
        let message = match self.owed.take() {
            Some(Owed::Reply) => self.frame_message(frame.events, true),
            Some(Owed::Stale) => encode(&ToPage::Stale),
            Some(Owed::Pong) => encode(&ToPage::Pong),
            // A browser answers this by itself, even for a tab whose scripts it has put to sleep.
            Some(Owed::Heartbeat) => Message::Ping(Default::default()),
            None if !frame.events.is_empty() => self.frame_message(frame.events, false),
            None if frame.closes => encode(&ToPage::TurnedAway { message: frame.text.trim() }),
            // Pongs, which would otherwise pile up for a client that pings and does not read.
            None => return self.socket.flush().await.map_err(io::Error::other),
        };
        self.socket.send(message).await.map_err(io::Error::other)
    }

    async fn close(&mut self) {
        let _ = self.socket.send(Message::Close(self.fault.take())).await;
        while let Some(Ok(_)) = self.socket.recv().await {}
    }
}

/// Reads `text` as a terminal would, but as one line: a pasted line end cannot start a second move.
fn read_line(text: &str) -> Option<Input> {
    let mut editor = LineEditor::default();
    let line = text.replace(['\r', '\n'], " ");
    line.bytes().chain([b'\n']).find_map(|byte| editor.push(byte))
}

fn encode(message: &ToPage) -> Message {
    Message::text(json::to_text(message))
}

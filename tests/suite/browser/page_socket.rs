//! A client of the play page's WebSocket that sends what the page's scripts would.

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::support::{Lab, PASSWORD, soon};

pub(super) struct PageSocket {
    pub socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    /// The latest question.
    pub question: Value,
    /// The latest remembered login.
    pub token: String,
}

/// One message from the server.
#[derive(Debug)]
pub(super) struct Heard(pub Value);

impl Heard {
    pub(super) fn find(&self, kind: &str) -> Option<&Value> {
        let said = self.0["said"].as_array()?;
        said.iter().map(|one| &one["event"]).find(|event| event["type"] == kind)
    }

    #[track_caller]
    pub(super) fn the(&self, kind: &str) -> &Value {
        let Some(event) = self.find(kind) else { panic!("no {kind} in {}", self.0) };
        event
    }

    pub(super) fn is_stale(&self) -> bool {
        self.0["type"] == "stale"
    }
}

impl PageSocket {
    /// With the greeting still to be read.
    pub(super) async fn from_origin(lab: &Lab, origin: &str) -> Result<Self, Error> {
        Self::with_header(lab, "Origin", origin).await
    }

    /// At the name prompt, as if a proxy had passed it on in clear from another machine.
    pub(super) async fn from_elsewhere(lab: &Lab) -> Self {
        let mut page = Self::with_header(lab, "X-Forwarded-For", "192.0.2.7").await.unwrap();
        page.next().await.the("welcome");
        page
    }

    async fn with_header(lab: &Lab, name: &'static str, value: &str) -> Result<Self, Error> {
        let mut request = format!("ws://{}/play", lab.web()).into_client_request()?;
        request.headers_mut().insert(name, value.parse().unwrap());
        let (socket, _) = connect_async(request).await?;
        Ok(Self { socket, question: Value::Null, token: String::new() })
    }

    /// At the name prompt.
    pub(super) async fn open(lab: &Lab) -> Self {
        let mut page = Self::from_origin(lab, &format!("http://{}", lab.web())).await.unwrap();
        page.next().await.the("welcome");
        page
    }

    pub(super) async fn log_in(lab: &Lab, name: &str) -> Self {
        let mut page = Self::open(lab).await;
        page.answer(&format!("create {name} {PASSWORD}")).await.the("logged_in");
        page
    }

    pub(super) async fn resume(lab: &Lab, token: &str) -> (Self, Heard) {
        let mut page = Self::open(lab).await;
        let reply = page.request(json!({ "type": "resume", "token": token })).await;
        (page, reply)
    }

    pub(super) async fn next(&mut self) -> Heard {
        loop {
            let Message::Text(text) = soon(self.socket.next()).await.unwrap().unwrap() else {
                continue;
            };
            let message: Value = serde_json::from_str(&text).unwrap();
            if message["question"].is_object() {
                self.question = message["question"].clone();
            }
            if let Some(token) = message["token"].as_str() {
                self.token = token.to_owned();
            }
            return Heard(message);
        }
    }

    pub(super) async fn wait_for(&mut self, kind: &str) -> Value {
        loop {
            if let Some(event) = self.next().await.find(kind) {
                return event.clone();
            }
        }
    }

    /// Returns the reply, and skips any news before it.
    pub(super) async fn request(&mut self, request: Value) -> Heard {
        self.socket.send(Message::text(request.to_string())).await.unwrap();
        loop {
            let heard = self.next().await;
            if heard.0["is_reply"] != false {
                return heard;
            }
        }
    }

    pub(super) async fn answer(&mut self, text: &str) -> Heard {
        self.answer_question(self.question["number"].clone(), text).await
    }

    pub(super) async fn answer_question(&mut self, number: Value, text: &str) -> Heard {
        self.request(json!({ "type": "answer", "question": number, "text": text })).await
    }

    pub(super) async fn command(&mut self, text: &str) -> Heard {
        self.request(json!({ "type": "command", "text": text })).await
    }
}

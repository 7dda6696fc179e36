//! A player in text mode.

use std::net::SocketAddr;

use gamehall::Client;

use super::{PASSWORD, assert_has, soon};

pub(crate) struct Person {
    client: Client,
    /// The reply to the latest line, or the greeting.
    pub saw: String,
}

impl Person {
    pub(crate) async fn arrive(server: SocketAddr) -> Self {
        let mut client = Client::connect(server).await.unwrap();
        Self { saw: soon(client.read_prompt()).await.unwrap(), client }
    }

    pub(crate) async fn log_in(server: SocketAddr, name: &str) -> Self {
        let mut person = Self::arrive(server).await;
        person.expect(&format!("create {name} {PASSWORD}"), &format!(" {name}!")).await;
        person
    }

    pub(crate) async fn send(&mut self, line: &str) {
        self.client.send(line).await.unwrap();
    }

    pub(crate) async fn ask(&mut self, line: &str) -> String {
        self.saw = soon(self.client.ask(line)).await.unwrap();
        self.saw.clone()
    }

    pub(crate) async fn expect(&mut self, line: &str, part: &str) -> String {
        let reply = self.ask(line).await;
        assert_has(&reply, part);
        reply
    }

    /// Reads past `text`, up to the prompt that follows it or the close.
    pub(crate) async fn wait_for(&mut self, text: &str) -> String {
        let mut seen = soon(self.client.read_until(text)).await.unwrap();
        if !text.ends_with(": ") && !text.ends_with("> ") {
            seen += &soon(self.client.read_prompt()).await.unwrap();
        }
        seen
    }

    /// Reads past `text`, which must be in the server's last words.
    pub(crate) async fn expect_goodbye(mut self, text: &str) {
        let mut last_words = self.saw;
        while let Some(line) = soon(self.client.read_line()).await.unwrap() {
            last_words += &line;
        }
        assert_has(&last_words, text);
    }
}

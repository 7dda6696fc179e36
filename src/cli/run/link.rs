//! A connection to a server in JSON mode.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader, DuplexStream};

use crate::cli::address::Address;
use crate::cli::ssh;
use crate::model::PlainText;

const LONGEST_LINE_BYTES: u64 = 1 << 20;
/// Long enough for a queue of logins.
const LONGEST_WAIT: Duration = Duration::from_mins(2);

pub(super) struct Link(BufReader<DuplexStream>);

/// Events, of which the last is a prompt.
pub(super) struct Reply(pub Vec<Value>);

impl Reply {
    pub(super) fn find(&self, kind: &str) -> Option<&Value> {
        self.0.iter().find(|event| event["type"] == kind)
    }

    pub(super) fn prompt(&self) -> &Value {
        self.0.last().unwrap_or(&Value::Null)
    }

    pub(super) fn accepted(self) -> Result<Self> {
        match self.find("error") {
            Some(error) => bail!("the server says: {}", text_of(&error["message"])),
            None => Ok(self),
        }
    }
}

/// A server's words, made safe for the terminal.
pub(super) fn text_of(value: &Value) -> PlainText {
    PlainText::new(value.as_str().unwrap_or_default().replace('\n', " "))
}

pub(super) fn ends_a_tournament(event: &Value) -> bool {
    ["tournament_finished", "tournament_cancelled", "tournament_left"]
        .iter()
        .any(|kind| event["type"] == *kind)
}

impl Link {
    pub(super) async fn open(server: &Address) -> Result<Self> {
        Ok(Self(BufReader::new(ssh::connect(server).await?)))
    }

    /// Sends a line, and reads up to the prompt that answers it.
    pub(super) async fn ask(&mut self, line: &str) -> Result<Reply> {
        // If the server has closed, its last words say why, and this error would not.
        let _ = self.0.write_all(format!("{line}\n").as_bytes()).await;
        let answer = self.read_until(|event| event["unasked"] == false);
        tokio::time::timeout(LONGEST_WAIT, answer)
            .await
            .context("the server has stopped answering")?
    }

    /// Reads up to the next prompt, or to the end of a tournament, which may come without one.
    pub(super) async fn wait(&mut self) -> Result<Reply> {
        self.read_until(|event| event["type"] == "prompt" || ends_a_tournament(event)).await
    }

    async fn read_until(&mut self, is_last: fn(&Value) -> bool) -> Result<Reply> {
        let mut events = Vec::new();
        let mut last_text = PlainText::default();
        loop {
            let mut line = Vec::new();
            if (&mut self.0)
                .take(LONGEST_LINE_BYTES)
                .read_until(b'\n', &mut line)
                .await
                .unwrap_or(0)
                == 0
            {
                bail!("the connection to the server has closed. {last_text}");
            }
            let Ok(event @ Value::Object(_)) = serde_json::from_slice(&line) else {
                last_text = PlainText::new(String::from_utf8_lossy(&line));
                continue;
            };
            if event["reason"] == "taken_over" {
                bail!("your account has logged in somewhere else, which took over from this run");
            } else if event["type"] == "closed" {
                bail!("the server closed the connection: {}", text_of(&event["message"]));
            }
            let is_last = is_last(&event);
            events.push(event);
            if is_last {
                return Ok(Reply(events));
            }
        }
    }
}

//! A server as `gamehall run` and `gamehall bots` hear it: the events that they act on, with types.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

use super::address::Address;
use super::ssh;
use crate::client::Client;
use crate::model::PlainText;
use crate::render::json::QuestionShape;

/// Long enough for a queue of logins.
const LONGEST_WAIT: Duration = Duration::from_mins(2);

pub(super) struct Remote(Client);

/// What the server said, up to a prompt or the end of a tournament.
#[derive(Default)]
pub(super) struct Heard {
    pub events: Vec<Event>,
    /// `None` unless the prompt asks for a move.
    pub question: Option<QuestionShape>,
    pub prompt: Prompt,
}

#[derive(Default, Deserialize)]
#[serde(tag = "prompt", rename_all = "snake_case")]
pub(super) enum Prompt {
    SignupCode,
    SignupAnswer,
    Menu,
    Begin,
    Wager {
        balance: i64,
        minimum: i64,
    },
    Point,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Event {
    Error {
        message: String,
    },
    Closed {
        reason: String,
        message: String,
    },
    LoggedIn,
    Script {
        game: String,
        source: String,
    },
    Puzzles {
        puzzles: Vec<Puzzle>,
        for_two: Vec<String>,
    },
    GameOver {
        outcome: String,
        flawless: bool,
        accuracy: Option<u64>,
    },
    TableOver {
        outcome: Option<String>,
        accuracy: Option<u64>,
    },
    Review {
        moves: Vec<ReviewedMove>,
    },
    Homework {
        homework: Vec<Assignment>,
    },
    HomeworkProgress(Assignment),
    AttemptStarted {
        attempt: u32,
        attempts: u32,
        round: u32,
        rounds: u32,
        continued: bool,
        most_possible: u64,
    },
    AttemptOver {
        name: String,
        accuracy: u64,
        wins: u64,
        flawless: u64,
        best: u64,
        attempts_left: u32,
    },
    Tournaments {
        tournaments: Vec<Summary>,
    },
    Joined(Summary),
    TournamentStarting {
        name: String,
    },
    TournamentFinished {
        name: String,
    },
    TournamentCancelled {
        name: String,
    },
    TournamentLeft {
        name: String,
        reason: String,
    },
    #[serde(other)]
    Other,
}

#[derive(Clone, Deserialize)]
pub(super) struct ReviewedMove {
    #[serde(rename = "move")]
    pub made: String,
    pub question: String,
    pub facing: String,
    pub best_answer: String,
    pub kept: u64,
}

#[derive(Clone, Deserialize)]
pub(super) struct Assignment {
    pub games: Vec<String>,
    pub scripts: Vec<String>,
    pub under_way: bool,
    pub attempts_left: u32,
    pub source_required: bool,
}

#[derive(Clone, Deserialize)]
pub(super) struct Summary {
    pub name: String,
    pub games: Vec<String>,
    pub scripts: Vec<String>,
    pub state: String,
    pub rounds: u32,
    pub clock_ms: u64,
}

#[derive(Deserialize)]
pub(super) struct Puzzle {
    pub game: String,
}

impl Event {
    /// The tournament or duel in which this ends the player's part.
    pub(super) fn ends(&self) -> Option<&str> {
        match self {
            Self::TournamentFinished { name }
            | Self::TournamentCancelled { name }
            | Self::TournamentLeft { name, .. } => Some(name),
            _ => None,
        }
    }
}

impl Heard {
    pub(super) fn has(&self, is_wanted: impl Fn(&Event) -> bool) -> bool {
        self.events.iter().any(is_wanted)
    }

    pub(super) fn accepted(self) -> Result<Self> {
        for event in &self.events {
            if let Event::Error { message } = event {
                bail!("the server says: {}", shown_safely(message));
            }
        }
        Ok(self)
    }
}

/// A server's words, made safe for the terminal.
pub(super) fn shown_safely(text: &str) -> PlainText {
    PlainText::new(text.replace('\n', " "))
}

impl Remote {
    pub(super) async fn open(server: &Address) -> Result<Self> {
        let mut remote = Self(Client::over(ssh::connect(server).await?));
        let greeting = remote.ask("mode run").await;
        greeting
            .with_context(|| format!("{server} sent no prompt, as the game port would"))?
            .accepted()?;
        Ok(remote)
    }

    /// Sends a line, and reads up to the prompt that answers it.
    pub(super) async fn ask(&mut self, line: &str) -> Result<Heard> {
        // If the server has closed, its last words say why, and this error would not.
        let _ = self.0.send(line).await;
        tokio::time::timeout(LONGEST_WAIT, self.listen(true))
            .await
            .context("the server has stopped answering")?
    }

    /// Reads up to the next prompt, or to the end of a tournament, which may come without one.
    pub(super) async fn wait(&mut self) -> Result<Heard> {
        self.listen(false).await
    }

    async fn listen(&mut self, is_for_an_answer: bool) -> Result<Heard> {
        let (mut heard, mut question, mut last_text) =
            (Heard::default(), None, PlainText::default());
        loop {
            let line = self.0.read_line().await.ok().flatten();
            let line = line
                .with_context(|| format!("the connection to the server has closed. {last_text}"))?;
            let Ok(json @ serde_json::Value::Object(_)) = line.parse() else {
                last_text = PlainText::new(line);
                continue;
            };
            let unreadable = "the server said something that this version of Gamehall cannot read";
            if json["type"] == "question" {
                question = Some(QuestionShape::deserialize(&json).context(unreadable)?);
            } else if json["type"] == "prompt" {
                (heard.prompt, heard.question) =
                    (Prompt::deserialize(&json).context(unreadable)?, question.take());
                if !is_for_an_answer || json["unasked"] == false {
                    return Ok(heard);
                }
            } else {
                let event = Event::deserialize(&json).context(unreadable)?;
                check_is_not_closed(&event)?;
                let is_the_end = !is_for_an_answer && event.ends().is_some();
                heard.events.push(event);
                if is_the_end {
                    return Ok(heard);
                }
            }
        }
    }
}

fn check_is_not_closed(event: &Event) -> Result<()> {
    match event {
        Event::Closed { reason, .. } if reason == "taken_over" => {
            bail!("your account has logged in somewhere else, which took over from this run")
        }
        Event::Closed { message, .. } => {
            bail!("the server closed the connection: {}", shown_safely(message))
        }
        _ => Ok(()),
    }
}

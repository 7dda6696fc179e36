//! A player in JSON mode.

use std::net::SocketAddr;

use gamehall::Client;
use serde_json::Value;

use super::{PASSWORD, soon};

pub(crate) struct Bot {
    client: Client,
    /// The latest prompt.
    pub prompt: Value,
}

#[derive(Debug)]
pub(crate) struct Reply(pub Vec<Value>);

impl Reply {
    pub(crate) fn find(&self, kind: &str) -> Option<&Value> {
        self.0.iter().find(|event| event["type"] == kind)
    }

    #[track_caller]
    pub(crate) fn the(&self, kind: &str) -> &Value {
        let Some(event) = self.find(kind) else { panic!("no {kind} in {self:?}") };
        event
    }

    #[track_caller]
    pub(crate) fn error(&self) -> &Value {
        &self.the("error")["code"]
    }
}

impl Bot {
    pub(crate) async fn arrive(server: SocketAddr) -> Self {
        let mut bot = Self { client: Client::connect(server).await.unwrap(), prompt: Value::Null };
        bot.ok("mode json").await;
        bot
    }

    pub(crate) async fn log_in(server: SocketAddr, name: &str) -> (Self, Reply) {
        let mut bot = Self::arrive(server).await;
        let reply = bot.ok(&format!("create {name} {PASSWORD}")).await;
        (bot, reply)
    }

    pub(crate) async fn teacher(server: SocketAddr, key: &str) -> Self {
        let mut teacher = Self::arrive(server).await;
        for line in ["", "admin", key] {
            teacher.ok(line).await;
        }
        teacher
    }

    pub(crate) async fn send(&mut self, line: &str) -> Option<()> {
        self.client.send(line).await.ok()
    }

    /// `None` once the connection is gone.
    pub(crate) async fn next(&mut self) -> Option<Value> {
        let line = soon(self.client.read_line()).await.ok()??;
        let event: Value =
            serde_json::from_str(&line).unwrap_or_else(|_| panic!("not JSON: {line:?}"));
        if event["type"] == "prompt" {
            self.prompt = event.clone();
        }
        Some(event)
    }

    /// The events up to the prompt or close that answers the line.
    pub(crate) async fn try_ask(&mut self, line: &str) -> Option<Reply> {
        let reply = Reply(soon(self.client.ask_json(line)).await.ok()?);
        if let Some(prompt) = reply.0.iter().rfind(|event| event["type"] == "prompt") {
            self.prompt = prompt.clone();
        }
        Some(reply)
    }

    pub(crate) async fn ask(&mut self, line: &str) -> Reply {
        self.try_ask(line).await.unwrap_or_else(|| panic!("no reply to {line:?}"))
    }

    pub(crate) async fn ok(&mut self, line: &str) -> Reply {
        let reply = self.ask(line).await;
        assert!(reply.find("error").is_none(), "{line:?} got {reply:?}");
        reply
    }

    pub(crate) async fn wait_for(&mut self, kind: &str) -> Value {
        loop {
            match self.next().await {
                Some(event) if event["type"] == kind => return event,
                Some(_) => {}
                None => panic!("closed before {kind}"),
            }
        }
    }

    pub(crate) async fn wait_for_prompt(&mut self, prompt: &str) {
        while self.prompt["prompt"] != prompt {
            self.wait_for("prompt").await;
        }
    }

    /// Plays one casual game as well as it can, and returns all that was said.
    pub(crate) async fn play(&mut self, game: &str) -> Reply {
        let mut all = self.ok(&format!("play {game}")).await;
        while all.find("game_over").is_none() {
            all.0.extend(self.ok(&best_answer(&self.prompt).unwrap()).await.0);
        }
        all
    }

    /// Plays the open round's game to its end, and returns all that was said.
    pub(crate) async fn play_round(&mut self) -> Reply {
        self.wait_for_prompt("begin").await;
        let mut all = Reply(Vec::new());
        while all.find("game_over").is_none() {
            all.0.extend(self.ok(&best_answer(&self.prompt).unwrap()).await.0);
        }
        all
    }

    /// Plays until the tournament or duel has finished, and returns all that was said.
    pub(crate) async fn play_to_the_end(&mut self) -> Reply {
        let mut all = Reply(Vec::new());
        while all.find("tournament_finished").is_none() {
            match best_answer(&self.prompt) {
                Some(answer) => all.0.extend(self.ok(&answer).await.0),
                None => all.0.push(self.next().await.unwrap()),
            }
        }
        all
    }
}

/// `None` where there is no move to make.
pub(crate) fn best_answer(prompt: &Value) -> Option<String> {
    let number = |field: &str| prompt[field].as_i64().unwrap();
    Some(match prompt["prompt"].as_str()? {
        "begin" => String::new(),
        "guess" => number("low").midpoint(number("high")).to_string(),
        "highlow" => if number("number") <= 500 { "h" } else { "l" }.into(),
        "deck" => {
            let left = prompt["left"].as_array().unwrap();
            let below = left.iter().filter(|card| card.as_i64().unwrap() < number("card")).count();
            if 2 * below <= left.len() { "h" } else { "l" }.into()
        }
        "loaded" => {
            let mut numbers: Vec<i64> = (number("low")..=number("high")).collect();
            numbers.sort_by_key(|&one| -prompt["tickets"][one as usize - 1].as_i64().unwrap());
            numbers.truncate((1 << number("tries")) - 1);
            numbers.sort_unstable();
            numbers[numbers.len() / 2].to_string()
        }
        "fragile" => number("high")
            .min(number("low") + reach(number("tries") - 1, number("lives") - 1))
            .to_string(),
        // Nearly best, which is as good as a few lines can be.
        "target" => number("most").min(number("goal") - number("chips")).to_string(),
        "point" => "3".into(),
        "wager" if number("balance") <= 4000 => "all".into(),
        "wager" => "40".into(),
        _ => return None,
    })
}

fn reach(tries: i64, lives: i64) -> i64 {
    if tries == 0 || lives == 0 {
        0
    } else {
        reach(tries - 1, lives - 1) + 1 + reach(tries - 1, lives)
    }
}

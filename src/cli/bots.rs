//! Practice players. They use JSON mode as any bot would, and play at a human pace and skill.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use rand::seq::IndexedRandom;
use serde_json::Value;
use tokio::task::JoinSet;

use super::arguments::BotOptions;
use crate::client::Client;
use crate::model::GameKind;
use crate::render::json::TurnShape;

/// The same each time, so that a second run finds the accounts of the first.
const PASSWORD: &str = "practice-player";
const LONGEST_THOUGHT: Duration = Duration::from_millis(1500);

pub(super) async fn run(options: &BotOptions) -> Result<()> {
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let mut arriving = JoinSet::new();
    for number in 1..=options.count {
        let name = format!("bot-{number}");
        let options = options.clone();
        arriving.spawn(async move { Bot::arrive(&name, &options).await.context(name) });
    }
    let mut playing = JoinSet::new();
    while let Some(bot) = arriving.join_next().await {
        playing.spawn(bot??.play());
    }
    super::print(&match &options.join {
        Some(title) => format!("{} practice players have joined {title}.\n", options.count),
        None => format!("{} practice players are playing. Stop with Ctrl-C.\n", options.count),
    })?;
    while let Some(played) = playing.join_next().await {
        played??;
    }
    super::print("The practice players are done.\n")
}

struct Bot {
    client: Client,
    /// The chance of making the best move.
    skill: f64,
    longest_thought: Duration,
    plays_casually: bool,
    is_done: bool,
    prompt: Value,
    refusal: Option<String>,
}

impl Bot {
    async fn arrive(name: &str, options: &BotOptions) -> Result<Self> {
        let client = Client::connect(&options.address).await;
        let mut bot = Self {
            client: client.with_context(|| format!("cannot reach {}", options.address))?,
            skill: rand::random_range(0.6..1.0),
            longest_thought: LONGEST_THOUGHT,
            plays_casually: options.join.is_none(),
            is_done: false,
            prompt: Value::Null,
            refusal: None,
        };
        bot.insist("mode json").await?;
        bot.insist(&format!("create {name} {PASSWORD}")).await?;
        if bot.prompt["prompt"] == "signup_code" {
            bot.insist(options.code.as_deref().context("the server wants a sign-up code: --code")?)
                .await?;
        }
        if bot.prompt["prompt"] == "signup_answer" {
            bot.insist("practice player").await?;
        }
        bot.insist("quiet on").await?;
        if let Some(title) = &options.join {
            // Logging in may have shown the end of an earlier rehearsal.
            bot.is_done = false;
            bot.insist(&format!("join {title}")).await?;
        }
        Ok(bot)
    }

    async fn play(mut self) -> Result<()> {
        while self.plays_casually || !self.is_done {
            if let Some(answer) = self.choose() {
                tokio::time::sleep(self.longest_thought.mul_f64(rand::random_range(0.2..1.0)))
                    .await;
                self.ask(&answer).await?;
            } else {
                self.read_prompt().await?;
            }
        }
        Ok(())
    }

    fn choose(&self) -> Option<String> {
        let number = |field: &str| self.prompt[field].as_i64().unwrap_or(1);
        if let Some(turn) = TurnShape::read(&self.prompt) {
            let plays_well = rand::random_bool(self.skill);
            let moves = if plays_well {
                turn.question().best_moves()
            } else {
                turn.question().sensible_moves()
            };
            return moves.choose(&mut rand::rng()).map(ToString::to_string);
        }
        Some(match self.prompt["prompt"].as_str()? {
            "menu" if self.plays_casually => {
                let games: Vec<_> =
                    GameKind::all().filter(|&game| game != GameKind::WAGERED).collect();
                format!("play {}", games.choose(&mut rand::rng())?)
            }
            "tournament" if self.plays_casually => return None,
            "begin" => String::new(),
            "wager" => {
                let cents =
                    (number("balance") * rand::random_range(1..=5) / 10).max(number("minimum"));
                format!("{}.{:02}", cents / 100, cents % 100)
            }
            _ => return None,
        })
    }

    /// Sends a line that has to be accepted.
    async fn insist(&mut self, line: &str) -> Result<()> {
        self.ask(line).await?;
        match self.refusal.take() {
            Some(message) => bail!(message),
            None => Ok(()),
        }
    }

    async fn ask(&mut self, line: &str) -> Result<()> {
        self.client.send(line).await?;
        self.read_prompt().await?;
        while self.prompt["unasked"] == true {
            self.read_prompt().await?;
        }
        Ok(())
    }

    /// Reads up to the next prompt, or to the end of the bot's part in its tournament.
    async fn read_prompt(&mut self) -> Result<()> {
        let mut last_text = String::new();
        loop {
            let line = self.client.read_line().await?;
            let line =
                line.with_context(|| format!("the server closed the connection. {last_text}"))?;
            let Ok(event) = serde_json::from_str::<Value>(&line) else {
                last_text = line.escape_debug().to_string();
                continue;
            };
            let message = || event["message"].as_str().unwrap_or_default().to_owned();
            match event["type"].as_str().unwrap_or_default() {
                "prompt" => {
                    self.prompt = event;
                    return Ok(());
                }
                "closed" => bail!(message()),
                "error" => self.refusal = Some(message()),
                // Up to thirteen moves have to fit in a round, with time to spare.
                "joined" => {
                    let clock = Duration::from_millis(event["clock_ms"].as_u64().unwrap_or(0));
                    self.longest_thought = LONGEST_THOUGHT.min(clock / 20);
                }
                "tournament_finished" | "tournament_cancelled" | "tournament_left" => {
                    self.is_done = true;
                    if self.choose().is_none() && !self.plays_casually {
                        self.prompt = Value::Null;
                        return Ok(());
                    }
                }
                _ => {}
            }
        }
    }
}

//! Practice players. They use JSON mode as any bot would, and play at a human pace and skill.

use std::time::Duration;

use anyhow::{Context, Result, bail};
use rand::seq::IndexedRandom;
use serde_json::Value;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream};
use tokio::task::JoinSet;

use super::arguments::BotOptions;
use super::ssh;
use crate::model::{GameKind, Name, hex};
use crate::render::json::TurnShape;

const LONGEST_THOUGHT: Duration = Duration::from_millis(1500);

pub(super) async fn run(options: &BotOptions) -> Result<()> {
    let _ = rlimit::increase_nofile_limit(u64::MAX);
    let this_run = rand::random();
    // One goes alone, so that a new host key or a refusal is shown only once.
    let first = Bot::arrive(&Name::practice_player(this_run, 1), options).await?;
    let mut arriving = JoinSet::new();
    for number in 2..=options.count {
        let name = Name::practice_player(this_run, number);
        let options = options.clone();
        arriving.spawn(async move { Bot::arrive(&name, &options).await.context(name) });
    }
    let mut playing = JoinSet::new();
    playing.spawn(first.play());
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
    server: BufReader<DuplexStream>,
    /// The chance of making the best move.
    skill: f64,
    longest_thought: Duration,
    plays_casually: bool,
    is_done: bool,
    prompt: Value,
    refusal: Option<String>,
}

impl Bot {
    async fn arrive(name: &Name, options: &BotOptions) -> Result<Self> {
        let mut bot = Self {
            server: BufReader::new(ssh::connect(&options.address).await?),
            skill: rand::random_range(0.6..1.0),
            longest_thought: LONGEST_THOUGHT,
            plays_casually: options.join.is_none(),
            is_done: false,
            prompt: Value::Null,
            refusal: None,
        };
        bot.insist("mode json").await?;
        let password = hex(&rand::random::<[u8; 16]>());
        bot.insist(&format!("create {name} {password}"))
            .await
            .context("practice players need a server that takes sign-ups, such as one on a spare --data folder")?;
        if bot.prompt["prompt"] == "signup_code" {
            bot.insist(options.code.as_deref().context("the server wants a sign-up code: --code")?)
                .await?;
        }
        if bot.prompt["prompt"] == "signup_answer" {
            bot.insist("practice player").await?;
        }
        bot.insist("quiet on").await?;
        if let Some(title) = &options.join {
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
        self.server.write_all(format!("{line}\n").as_bytes()).await?;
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
            let line = (&mut self.server).lines().next_line().await?;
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

//! Practice players. They use JSON mode as any bot would, and play at a human pace and skill.

use std::time::Duration;

use anyhow::{Context, Result};
use rand::seq::IndexedRandom;
use tokio::task::JoinSet;

use super::arguments::BotOptions;
use super::remote::{Event, Heard, Prompt, Remote};
use crate::games::{Answers, high_low};
use crate::model::{GameKind, Money, Name, hex};
use crate::render::json::QuestionShape;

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
    server: Remote,
    /// The chance of following a rule of thumb, and not moving at random.
    skill: f64,
    longest_thought: Duration,
    plays_casually: bool,
    /// What may follow `play`.
    games: Vec<String>,
    heard: Heard,
}

impl Bot {
    async fn arrive(name: &Name, options: &BotOptions) -> Result<Self> {
        let mut server = Remote::open(&options.address).await?;
        let password = hex(&rand::random::<[u8; 16]>());
        let mut heard = server.ask(&format!("create {name} {password}")).await?.accepted().context(
            "practice players need a server that takes sign-ups, such as one on a spare --data folder",
        )?;
        if let Prompt::SignupCode = heard.prompt {
            let code =
                options.code.as_deref().context("the server wants a sign-up code: --code")?;
            heard = server.ask(code).await?.accepted()?;
        }
        if let Prompt::SignupAnswer = heard.prompt {
            server.ask("practice player").await?.accepted()?;
        }
        let worksheet = GameKind::WORKSHEET.into_iter().filter(|&game| game != GameKind::WAGERED);
        let mut games: Vec<String> = worksheet.map(|game| game.to_string()).collect();
        for event in server.ask("puzzles").await?.events {
            if let Event::Puzzles { puzzles, for_two } = event {
                games.extend(puzzles.into_iter().map(|puzzle| puzzle.game));
                games.extend(for_two.iter().map(|game| format!("{game} easy")));
            }
        }
        heard = server.ask("quiet on").await?.accepted()?;
        let mut longest_thought = LONGEST_THOUGHT;
        if let Some(title) = &options.join {
            heard = server.ask(&format!("join {title}")).await?.accepted()?;
        }
        for event in &heard.events {
            // Up to thirteen moves have to fit in a round, with time to spare.
            if let Event::Joined(summary) = event {
                longest_thought = longest_thought.min(Duration::from_millis(summary.clock_ms) / 20);
            }
        }
        Ok(Self {
            server,
            skill: rand::random_range(0.6..1.0),
            longest_thought,
            plays_casually: options.join.is_none(),
            games,
            heard,
        })
    }

    async fn play(mut self) -> Result<()> {
        while self.plays_casually || !self.heard.has(|event| event.ends().is_some()) {
            self.heard = match self.choose() {
                Some(answer) => {
                    tokio::time::sleep(self.longest_thought.mul_f64(rand::random_range(0.2..1.0)))
                        .await;
                    self.server.ask(&answer).await?
                }
                None => self.server.wait().await?,
            };
        }
        Ok(())
    }

    fn choose(&self) -> Option<String> {
        if let Some(question) = &self.heard.question {
            let at_random =
                || question.answers.all().choose(&mut rand::rng()).map(ToString::to_string);
            return rule_of_thumb(question, rand::random_bool(self.skill)).or_else(at_random);
        }
        match self.heard.prompt {
            Prompt::Menu if self.plays_casually => {
                Some(format!("play {}", self.games.choose(&mut rand::rng())?))
            }
            Prompt::Begin => Some(String::new()),
            Prompt::Wager { balance, minimum } => Some(
                Money::from_cents((balance * rand::random_range(1..=5) / 10).max(minimum))
                    .decimal()
                    .to_string(),
            ),
            _ => None,
        }
    }
}

/// What most people would do. Even a careless one guesses within the range that is left.
fn rule_of_thumb(question: &QuestionShape, is_careful: bool) -> Option<String> {
    let (game, numbers) = question.line.split_once(' ')?;
    let numbers: Vec<u16> =
        numbers.split(' ').map_while(|number| number.parse::<u16>().ok()).collect();
    match (&question.answers, &numbers[..]) {
        (Answers::Guesses { .. }, &[low, high, ..]) if low <= high => Some(
            if is_careful { low.midpoint(high) } else { rand::random_range(low..=high) }
                .to_string(),
        ),
        (_, &[number, ..]) if is_careful && game.parse() == Ok(GameKind::HighLow) => {
            Some(if number <= high_low::HIGHEST / 2 { "h" } else { "l" }.to_owned())
        }
        _ => None,
    }
}

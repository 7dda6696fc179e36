//! Plays as well as can be: casual games of Guess the Number, or a whole tournament.
//!
//!     cargo run --example guess_bot -- localhost:4000 NAME PASSWORD 20
//!     cargo run --example guess_bot -- localhost:4000 NAME PASSWORD --join lab4 --code CODE

use std::error::Error;

use clap::Parser;
use gamehall::Client;
use serde_json::Value;

/// Plays Gamehall as well as can be.
#[derive(Parser)]
pub struct Options {
    #[arg(value_name = "HOST:PORT")]
    address: String,
    name: String,
    password: String,
    /// How many casual games to play
    #[arg(default_value_t = 0)]
    games: u32,
    /// Then play this tournament
    #[arg(long, value_name = "TOURNAMENT")]
    join: Option<String>,
    /// The sign-up code, if the server asks for one
    #[arg(long)]
    code: Option<String>,
    /// The answer to the sign-up question, if there is one
    #[arg(long)]
    answer: Option<String>,
}

/// What the bot has done so far.
#[derive(Default)]
pub struct Tally {
    /// Games finished.
    pub played: u32,
    /// How many of them were won.
    pub wins: u32,
    has_joined: bool,
    is_done: bool,
}

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let tally = play(&Options::parse()).await?;
    println!("Won {} of {}", tally.wins, tally.played);
    Ok(())
}

/// Plays until there is nothing more to do.
pub async fn play(options: &Options) -> Result<Tally, Box<dyn Error>> {
    let mut client = Client::connect(&options.address).await?;
    let mut tally = Tally::default();
    let mut events = client.ask_json("mode json").await?;
    loop {
        for event in &events {
            tally.note(event)?;
        }
        let last = events.last().ok_or("the server sent nothing")?;
        if tally.is_done || last["type"] == "closed" {
            return Ok(tally);
        }
        events = match answer(last, options, &tally)? {
            Some(line) => client.ask_json(&line).await?,
            None => {
                let news = client.read_line().await?.ok_or("the server closed the connection")?;
                vec![serde_json::from_str(&news)?]
            }
        };
    }
}

impl Tally {
    fn note(&mut self, event: &Value) -> Result<(), Box<dyn Error>> {
        match event["type"].as_str().unwrap_or_default() {
            // A move that crossed a pause or the end of a round is not the bot's mistake.
            "error" if !self.has_joined => {
                return Err(event["message"].as_str().unwrap_or_default().into());
            }
            "game_over" => {
                self.played += 1;
                if event["outcome"] == "won" {
                    self.wins += 1;
                }
            }
            "joined" | "round_opened" => self.has_joined = true,
            "tournament_finished" | "tournament_cancelled" | "tournament_left" => {
                self.is_done = self.has_joined;
            }
            _ => {}
        }
        Ok(())
    }
}

/// The line to send after this event, or `None` to wait for the server.
fn answer(event: &Value, options: &Options, tally: &Tally) -> Result<Option<String>, &'static str> {
    let number = |field: &str| event[field].as_u64().unwrap_or_default();
    let line = match event["prompt"].as_str().unwrap_or_default() {
        "name" => format!("create {} {}", options.name, options.password),
        "signup_code" => options.code.clone().ok_or("the server wants a sign-up code: --code")?,
        "signup_answer" => options.answer.clone().ok_or("the server asks a question: --answer")?,
        "menu" if tally.played < options.games && !tally.has_joined => "1".to_owned(),
        "menu" | "tournament" if !tally.has_joined => match &options.join {
            Some(tournament) => format!("join {tournament}"),
            None => "quit".to_owned(),
        },
        "begin" => String::new(),
        "guess" => number("low").midpoint(number("high")).to_string(),
        "highlow" if number("number") <= 500 => "h".to_owned(),
        "highlow" => "l".to_owned(),
        // The dice favour the house, so the least is best.
        "wager" => format!("{}.{:02}", number("minimum") / 100, number("minimum") % 100),
        "point" => "1".to_owned(),
        _ => return Ok(None),
    };
    Ok(Some(line))
}

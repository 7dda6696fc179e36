//! Plays Guess the Number by halving, which is best play.
//!
//!     cargo run --example guess_bot -- localhost:4000 NAME PASSWORD 20

use std::error::Error;

use gamehall::Client;
use serde_json::Value;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [address, name, password, games] = &arguments[..] else {
        return Err("usage: guess_bot HOST:PORT NAME PASSWORD GAMES".into());
    };
    let wins = play(address, name, password, games.parse()?).await?;
    println!("Won {wins} of {games}");
    Ok(())
}

/// Returns how many of the games were won.
pub async fn play(
    address: &str,
    name: &str,
    password: &str,
    games: u32,
) -> Result<u32, Box<dyn Error>> {
    let mut client = Client::connect(address).await?;
    client.send("mode json").await?;
    let (mut played, mut wins) = (0, 0);
    while let Some(line) = client.read_line().await? {
        // The greeting comes before the switch, so it is not JSON.
        let Ok(event) = serde_json::from_str::<Value>(&line) else { continue };
        let text = |field: &str| event[field].as_str().unwrap_or_default();
        let number = |field: &str| event[field].as_u64().unwrap_or_default();
        match (text("type"), text("prompt")) {
            ("prompt", "name") => client.send(&format!("create {name} {password}")).await?,
            ("prompt", "menu") => client.send(if played < games { "1" } else { "quit" }).await?,
            ("prompt", "guess") => {
                client.send(&number("low").midpoint(number("high")).to_string()).await?
            }
            ("prompt", other) => return Err(format!("this bot cannot answer {other:?}").into()),
            ("error", _) => return Err(text("message").into()),
            ("game_over", _) => {
                played += 1;
                wins += u32::from(text("outcome") == "won");
            }
            _ => {}
        }
    }
    Ok(wins)
}

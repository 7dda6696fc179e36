//! The example bots, and the built-in practice players.

use tokio::process::Command;

use crate::support::{Lab, PASSWORD, assert_has, eventually, run};

#[expect(dead_code, unreachable_pub, reason = "it is a program, whose `main` is not needed here")]
#[path = "../../examples/guess_bot.rs"]
mod guess_bot;

/// The bot's wins, having checked that it played 20 games and gave nothing away in the last.
async fn checked_wins(lab: &Lab) -> u64 {
    let mut bot = lab.bot("robot").await;
    let games = bot.ok("stats").await.the("stats")["games"]["guess"].clone();
    assert_eq!(games["wins"].as_u64().unwrap() + games["losses"].as_u64().unwrap(), 20);
    assert_eq!(bot.ok("review").await.the("review")["given_away"], 0);
    games["wins"].as_u64().unwrap()
}

#[tokio::test]
async fn the_rust_bot_plays_well() {
    let lab = Lab::start().await;
    let wins = guess_bot::play(&lab.address().to_string(), "robot", PASSWORD, 20).await.unwrap();
    assert_eq!(u64::from(wins), checked_wins(&lab).await);
}

#[tokio::test]
#[ignore = "needs python3"]
async fn the_python_bot_plays_well() {
    let lab = Lab::start().await;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/guess_bot.py");
    let said = run(Command::new("python3").args([
        script,
        &lab.address().to_string(),
        "robot",
        PASSWORD,
        "20",
    ]))
    .await;
    assert_eq!(said.unwrap(), format!("Won {} of 20\n", checked_wins(&lab).await));
}

#[tokio::test]
async fn practice_players_rehearse_each_format_in_turn() {
    let lab = Lab::with("accounts.signup_code = 'blue'\naccounts.signup_question = 'ID'").await;
    let mut teacher = lab.teacher().await;
    let bots = format!("bots {} --count 3", lab.address());
    assert_has(&lab.command(&bots).await.unwrap_err(), "--code");
    for format in ["points", "knockout", "bankroll"] {
        teacher
            .ok(&format!("tournament create {format} format={format} rounds=1 clock=2s break=0s"))
            .await;
        let start = async {
            let standings = format!("standings {format}");
            eventually(async || teacher.ok(&standings).await.the("standings")["entrants"] == 3)
                .await;
            teacher.ok(&format!("tournament start {format}")).await;
        };
        let rehearse = format!("{bots} --code blue --join {format}");
        assert_has(&tokio::join!(lab.command(&rehearse), start).0.unwrap(), "done");
        let standings = teacher.ok(&format!("standings {format}")).await;
        assert_eq!(standings.the("standings")["state"], "finished");
    }
}

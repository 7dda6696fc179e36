//! The example bots, and the built-in practice players.

use clap::Parser;
use tokio::process::Command;

use crate::support::{Lab, PASSWORD, assert_has, eventually, run, soon};

#[expect(dead_code, unreachable_pub, reason = "it is a program, whose `main` is not needed here")]
#[path = "../../../examples/guess_bot.rs"]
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
    let words = ["bot", &lab.address().to_string(), "robot", PASSWORD, "20"].map(str::to_owned);
    let tally = guess_bot::play(&guess_bot::Options::parse_from(words)).await.unwrap();
    assert_eq!(u64::from(tally.wins), checked_wins(&lab).await);
}

/// Runs a bot, given its arguments, through a sign-up and a tournament of each format.
async fn plays_tournaments(bot: impl AsyncFn(Vec<String>)) {
    let lab = Lab::with("accounts.signup_code = 'blue'\naccounts.signup_question = 'ID'").await;
    let admin = async |command: String| lab.server.admin(&command).await.unwrap();
    for (name, options) in
        [("skill", "rank=skill"), ("chips", "format=bankroll"), ("cup", "format=knockout")]
    {
        admin(format!("tournament create {name} {options} break=0s")).await;
        let arguments = |robot: &str| -> Vec<String> {
            let words = format!(
                "{} {robot} {PASSWORD} --join {name} --code blue --answer 7",
                lab.address()
            );
            words.split(' ').map(str::to_owned).collect()
        };
        let start = async {
            eventually(async || {
                admin(format!("standings {name}")).await.matches("robot").count() == 2
            })
            .await;
            admin(format!("tournament start {name}")).await;
        };
        soon(async { tokio::join!(bot(arguments("robot1")), bot(arguments("robot2")), start) })
            .await;
    }
    assert_eq!(admin("standings skill".into()).await.matches("100.00%").count(), 2);
    assert_has(&admin("standings chips".into()).await, "FINAL STANDINGS");
}

#[tokio::test]
async fn the_rust_bot_signs_up_and_plays_tournaments_flawlessly() {
    plays_tournaments(async |arguments| {
        let words = ["bot".to_owned()].into_iter().chain(arguments);
        assert!(guess_bot::play(&guess_bot::Options::parse_from(words)).await.unwrap().played > 0);
    })
    .await;
}

#[tokio::test]
#[ignore = "needs python3"]
async fn the_python_bot_signs_up_and_plays_tournaments_flawlessly() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/guess_bot.py");
    plays_tournaments(async |arguments| {
        assert_has(&run(Command::new("python3").arg(script).args(arguments)).await.unwrap(), "Won");
    })
    .await;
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

//! The real binary, killed, stopped and backed up while it is busy.

#![cfg(unix)]

use std::net::SocketAddr;
use std::sync::Arc;

use futures_util::future::join_all;
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;

use crate::support::{Bot, Lab, PASSWORD, Process, Raw, assert_has, soon};

const BANK: &str = "accounts.starting_bank = '100000'";

/// Wagers $1 at a time until the connection dies. Returns the outcomes that it was shown, or
/// `None` if it was never welcomed.
async fn gamble(mut bot: Bot, name: String, progress: Arc<Semaphore>) -> Option<Vec<bool>> {
    bot.try_ask(&format!("create {name} {PASSWORD}")).await?;
    let mut outcomes = Vec::new();
    for line in ["7"].iter().chain(["1", "3"].iter().cycle()) {
        let Some(reply) = bot.try_ask(line).await else { break };
        if let Some(over) = reply.find("game_over") {
            outcomes.push(over["outcome"] == "won");
            progress.add_permits(1);
        }
    }
    Some(outcomes)
}

/// Returns once all are connected and `games` games have been shown, with play still going on.
async fn start_gamblers(
    server: SocketAddr,
    names: &[String],
    games: u32,
) -> Vec<JoinHandle<Option<Vec<bool>>>> {
    let progress = Arc::new(Semaphore::new(0));
    let bots = join_all(names.iter().map(|_| Bot::arrive(server))).await;
    let start =
        |(bot, name): (Bot, &String)| tokio::spawn(gamble(bot, name.clone(), progress.clone()));
    let gamblers = bots.into_iter().zip(names).map(start).collect();
    soon(progress.acquire_many(games)).await.unwrap().forget();
    gamblers
}

/// Wins and losses, having checked that the bank matches them.
fn chance_record(stats: &Value) -> (i64, i64) {
    let [wins, losses] = ["wins", "losses"].map(|field| stats[field].as_i64().unwrap());
    assert_eq!(stats["profit"], 100 * (wins - losses));
    (wins, losses)
}

#[tokio::test(flavor = "multi_thread")]
async fn what_was_shown_survives_sigkill_and_counts_once() {
    let mut server = Process::start(BANK).await;
    let (mut names, mut stored) = (Vec::new(), Vec::new());
    for crash in 0..5 {
        names.extend((0..10).map(|number| format!("crash{crash}-{number}")));
        stored.resize(names.len(), (0, 0));
        let gamblers = start_gamblers(server.address, &names, 100 + 150 * crash).await;
        server = server.crash().await;

        let mut auditor = server.teacher().await;
        for ((name, shown), before) in names.iter().zip(join_all(gamblers).await).zip(&mut stored) {
            let Some(shown) = shown.unwrap() else { continue };
            let now = chance_record(auditor.ok(&format!("stats {name}")).await.the("stats"));
            let wins = shown.iter().filter(|&&won| won).count() as i64;
            let unseen = (now.0 - before.0 - wins, now.1 - before.1 - (shown.len() as i64 - wins));
            // One game may have been stored in the instant before it could be shown.
            assert!(matches!(unseen, (0, 0) | (1, 0) | (0, 1)), "{name}: {unseen:?}");
            *before = now;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn a_backup_taken_under_load_restores_to_a_consistent_server() {
    let server = Process::start(BANK).await;
    let names: Vec<_> = (0..20).map(|number| format!("player{number}")).collect();
    join_all(names.iter().map(|name| Bot::log_in(server.address, name))).await;
    let _gamblers = start_gamblers(server.address, &names, 300).await;
    server.command("backup copy.db").await.unwrap();
    assert_has(&server.command("backup copy.db").await.unwrap_err(), "exists");

    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(server.folder.path().join("copy.db"), folder.path().join("gamehall.db")).unwrap();
    let restored = Lab::in_folder(folder, "").await;
    let mut games = 0;
    for name in &names {
        let (wins, losses) = chance_record(restored.bot(name).await.ok("stats").await.the("stats"));
        games += wins + losses;
    }
    assert!(games >= 300, "only {games} games");
}

#[tokio::test]
async fn a_tournament_killed_in_mid_round_comes_back_paused_and_finishes() {
    let server = Process::start("").await;
    server
        .command("admin tournament create lab games=pairs,guess rounds=3 break=0s")
        .await
        .unwrap();
    let (mut alice, _) = Bot::log_in(server.address, "alice").await;
    let (mut bob, _) = Bot::log_in(server.address, "bob").await;
    let hash = alice.ok("join").await.the("joined")["fairness_hash"].clone();
    bob.ok("join").await;
    server.command("admin tournament start lab").await.unwrap();
    tokio::join!(alice.play_round(), bob.play_round());
    bob.play_round().await;
    alice.wait_for_prompt("begin").await;
    alice.ok("").await;
    // Unless this is the secret, which ends her game, she is left in the middle of it.
    let hint = alice.ok("100").await.the("hint").clone();
    let was_open = alice.prompt["prompt"] == "guess";

    let server = server.crash().await;
    let (mut alice, welcome) = Bot::log_in(server.address, "alice").await;
    let (mut bob, _) = Bot::log_in(server.address, "bob").await;
    assert_eq!(welcome.the("tournament_paused")["reason"], "restart");
    assert_eq!(alice.ask("50").await.error(), "paused");
    server.command("admin tournament resume lab").await.unwrap();
    if was_open {
        assert_eq!(alice.wait_for("game_resumed").await["steps"][0], hint);
        assert_eq!(alice.wait_for("prompt").await["attempt"], 2);
    }
    tokio::join!(alice.play_to_the_end(), bob.play_to_the_end());

    let json = server.command("export tournament lab --format json").await.unwrap();
    let export: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(export["fairness_hash"], hash);
    assert_eq!([0, 1].map(|index| &export["entrants"][index]["rounds_played"]), [3, 3]);
}

#[tokio::test]
async fn a_signal_tells_the_players_and_exits_cleanly_whatever_they_do() {
    for signal in ["INT", "TERM"] {
        let server = Process::start("").await;
        let (mut alice, _) = Bot::log_in(server.address, "alice").await;
        let mut deaf = Raw::guest(server.address).await;
        deaf.send(&b"6\n".repeat(10_000)).await;
        let mut half_a_request = Raw::connect(server.web).await;
        half_a_request.send(b"GET / HT").await;

        let (status, log) = server.signal(signal).await;
        assert_eq!(status.code(), Some(0));
        assert!(!log.contains("without waiting"), "{log}");
        assert_eq!(alice.wait_for("closed").await["reason"], "shutdown");
    }
}

#[tokio::test]
async fn no_secret_and_no_control_character_reaches_the_log() {
    let server = Process::start("accounts.signup_code = 'bluemoon'").await;
    let key = server.key();
    let mut alice = Bot::arrive(server.address).await;
    let lines = [
        &format!("create alice {PASSWORD}"),
        "bluemoon",
        &format!("admin {key}"),
        "admin",
        "mistyped",
        &key,
    ];
    for line in lines.into_iter().chain([
        "announce \u{9b}2J\u{202e}hi",
        "tournament create lab break=0s",
        "join",
    ]) {
        alice.ask(line).await;
    }
    alice.ok("tournament start lab").await;
    alice.ok("tournament end lab").await;
    let seed =
        alice.ok("standings lab").await.the("standings")["seed"].as_str().unwrap().to_owned();
    let reset = server.command("admin reset-password alice").await.unwrap();
    let temporary = reset.lines().next().unwrap().rsplit(' ').next().unwrap().to_owned();

    let (_, log) = server.signal("TERM").await;
    assert_has(&log, "command=\"announce\"");
    assert_has(
        &log,
        "connection{id=1 address=127.0.0.1}: connection ended ending=Closed(Some(PasswordReset))",
    );
    for secret in
        [&key, PASSWORD, "bluemoon", "mistyped", &temporary, &seed, "\u{9b}", "\u{202e}", "\x1b"]
    {
        assert!(!log.contains(secret), "{secret:?} is in:\n{log}");
    }
}

//! Version 1 of the database and of the JSON export.

use std::fs;

use serde_json::{Value, json};

use super::{Release, holds};
use crate::support::{Bot, PASSWORD, assert_has};

const RELEASE: Release = Release("v1");

#[tokio::test]
async fn both_seasons_open_with_every_record() {
    let lab = RELEASE.open().await;
    for season in ["first", "spring"] {
        let then = fs::read_to_string(RELEASE.path(&format!("{season}.csv"))).unwrap();
        let now = lab.command(&format!("export leaderboard --season {season}")).await.unwrap();
        assert_eq!(now.lines().count(), then.lines().count());
        now.lines()
            .zip(then.lines())
            .for_each(|(now, then)| assert!(now.starts_with(then), "{now}"));

        let then = fs::read(RELEASE.path(&format!("{season}.json"))).unwrap();
        let now = lab.command(&format!("export leaderboard --format json --season {season}")).await;
        let now: Value = serde_json::from_str(&now.unwrap()).unwrap();
        assert!(holds(&now, &serde_json::from_slice(&then).unwrap()), "{now}");
    }
}

#[tokio::test]
async fn accounts_open_with_their_passwords_and_settings() {
    let lab = RELEASE.open().await;
    let mut zoe = lab.visitor().await;
    zoe.expect(&format!("connect ZOË {PASSWORD}"), "\x1b[32mWelcome back, Zoë!").await;
    assert_has(&lab.command("admin status").await.unwrap(), "Chat: off");
    zoe.expect("say hi", "You are muted").await;
    lab.visitor().await.expect(&format!("connect carol {PASSWORD}"), "banned").await;

    let mut alice = lab.bot("alice").await;
    assert_eq!(alice.ask("tell zoë hi").await.error(), "player_quiet");
    assert_eq!(alice.ask("stats dave").await.error(), "unknown_player");
    assert!(holds(alice.ok("quit").await.the("statistics"), &json!({ "wins": 0, "losses": 0 })));
}

#[tokio::test]
async fn tournaments_open_with_every_move_and_their_exports_verify() {
    let lab = RELEASE.open().await;
    for name in ["points", "knockout", "bankroll", "running"] {
        let file = lab.data().join("then.json");
        fs::copy(RELEASE.path(&format!("{name}.json")), &file).unwrap();
        let then: Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
        let now = lab.command(&format!("export tournament {name} --format json")).await.unwrap();
        assert!(holds(&serde_json::from_str(&now).unwrap(), &then), "{now}");
        assert_eq!(lab.command("verify then.json").await.is_ok(), name != "running");
    }
    assert_has(&lab.command("export tournament dropped").await.unwrap_err(), "no tournament");
}

#[tokio::test]
async fn the_running_tournament_comes_back_paused_and_finishes() {
    let lab = RELEASE.open().await;
    let (mut alice, welcome) = Bot::log_in(lab.address(), "alice").await;
    let mut zoe = lab.bot("Zoë").await;
    assert_eq!(welcome.the("tournament_paused")["reason"], "restart");
    lab.command("admin tournament resume running").await.unwrap();
    alice.wait_for_prompt("guess").await;
    assert!(holds(&alice.prompt, &json!({ "attempt": 2, "low": 2, "high": 100 })));
    let (end, _) = tokio::join!(alice.play_to_the_end(), zoe.play_to_the_end());
    assert_eq!(end.the("tournament_finished")["rounds_closed"], 3);
}

//! Putting a tournament right while it runs.

#[cfg(unix)]
use serde_json::{Value, json};

use crate::support::{Bot, Lab, Process, assert_has, get, skip};

#[cfg(unix)]
#[tokio::test]
async fn every_step_survives_a_crash_and_the_export_verifies() {
    let server = crate::support::Process::start("").await;
    let mut teacher = server.teacher().await;
    teacher.ok("tournament create lab format=bankroll break=0s").await;
    for name in ["alice", "bob", "carol"] {
        Bot::log_in(server.address, name).await.0.ok("join").await;
    }
    let (mut alice, _) = Bot::log_in(server.address, "alice").await;
    let (mut bob, _) = Bot::log_in(server.address, "bob").await;
    teacher.ok("tournament set lab format=points games=highlow clock=5m").await;
    teacher.ok("tournament start lab").await;
    alice.wait_for_prompt("begin").await;
    alice.ok("").await;
    for command in
        ["tournament extend lab 2m", "tournament set lab clock=4m rounds=2", "extra-time bob 50%"]
    {
        teacher.ok(command).await;
    }
    assert!(alice.wait_for("round_extended").await["remaining_ms"].as_u64() > Some(300_000));
    teacher.ok("tournament remove lab bob").await;
    assert_eq!(bob.wait_for("tournament_left").await["reason"], "removed");
    teacher.ok("tournament restore lab bob").await;
    bob.wait_for("round_opened").await;

    let server = server.crash().await;
    let mut teacher = server.teacher().await;
    let (mut alice, _) = Bot::log_in(server.address, "alice").await;
    let (mut bob, welcome) = Bot::log_in(server.address, "bob").await;
    assert_eq!(welcome.the("tournament_starting")["remaining_ms"], 630_000);
    teacher.ok("tournament resume lab").await;
    bob.play_round().await;
    let refusal = teacher.ask("tournament next lab").await;
    assert_has(refusal.the("error")["message"].as_str().unwrap(), "would be lost: alice.");
    teacher.ok("tournament next lab confirm").await;
    assert_eq!(alice.wait_for("round_closed").await["result"], "unfinished");
    alice.wait_for_prompt("begin").await;
    // Nobody has begun this one, so there is nothing to confirm.
    let ended = teacher.ok("tournament next lab").await;
    assert_eq!(ended.the("tournament_state")["state"], "finished");

    let json = server.command("export tournament lab --format json").await.unwrap();
    let export: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(export["round_clocks_ms"], json!([420_000, 240_000]));
    let names: Vec<&Value> = (0..3).map(|index| &export["entrants"][index]["name"]).collect();
    assert_eq!(names, ["bob", "alice", "carol"]);
    assert!(!json.contains("extra"), "{json}");
    std::fs::write(server.folder.path().join("lab.json"), json).unwrap();
    server.command("verify lab.json").await.unwrap();
}

#[tokio::test]
async fn extra_time_holds_the_round_for_one_player_and_nothing_public_shows_it() {
    let lab = Lab::start().await;
    let mut alice = lab.bot("alice").await;
    let mut bob = lab.bot("bob").await;
    lab.admin("extra-time alice 100%").await;
    lab.admin("tournament create lab games=chance rounds=1 clock=5m break=0s").await;
    alice.ok("join").await;
    bob.ok("join").await;
    lab.admin("tournament start lab").await;
    assert!(alice.wait_for("round_opened").await["remaining_ms"].as_u64() > Some(300_000));
    for bot in [&mut alice, &mut bob] {
        bot.wait_for_prompt("begin").await;
        bot.ok("").await;
    }

    skip(400).await;
    assert_eq!(bob.wait_for("info").await["code"], "time_up");
    assert_eq!(bob.ask("3").await.error(), "no_round");
    let public = get(lab.web(), "/api/tournaments/lab").await;
    assert_eq!(public.json()["remaining_ms"], 0);
    assert!(!public.body.contains("extra") && !lab.admin("stats alice").await.contains("xtra"));

    let end = alice.play_to_the_end().await;
    let rows = end.the("tournament_finished")["rows"].as_array().unwrap().clone();
    let time = rows.iter().find(|row| row["name"] == "alice").unwrap()["time_ms"].as_u64().unwrap();
    assert!((200_000..300_000).contains(&time), "400 seconds count as 200, not {time}");

    bob.wait_for("tournament_finished").await;
    bob.ok("challenge alice guess").await;
    alice.ok("accept").await;
    skip(3).await;
    assert!(alice.wait_for("round_opened").await["remaining_ms"].as_u64() > Some(60_000));
    assert_has(&lab.admin("extra-time alice off").await, "no extra time");
    assert!(lab.server.admin("extra-time alice lots").await.is_err());
}

#[tokio::test]
async fn a_player_who_is_knocked_out_is_told_what_to_do_next_and_cannot_be_restored_after_the_match()
 {
    let lab = Lab::start().await;
    lab.admin("tournament create cup format=knockout games=guess break=0s").await;
    let mut people = Vec::new();
    for name in ["alice", "bob", "carol", "dave"] {
        people.push(lab.person(name).await);
        people.last_mut().unwrap().expect("join", "joined").await;
    }
    lab.admin("tournament start cup").await;
    people[0].wait_for("Press Enter to begin: ").await;
    let bracket = get(lab.web(), "/api/tournaments/cup").await.json()["bracket"][0].clone();
    let removed = bracket[0]["first"].as_str().unwrap();
    lab.admin(&format!("tournament remove cup {removed}")).await;
    lab.admin("tournament next cup").await;

    let loser =
        ["alice", "bob", "carol", "dave"].iter().position(|name| bracket[1]["second"] == *name);
    let told = people[loser.unwrap()].wait_for("knocked out").await.replace('\n', " ");
    assert_has(&told, "Follow the rest with \"standings cup\"");
    assert_has(&told, "challenge PLAYER");
    let refusal = lab.server.admin(&format!("tournament restore cup {removed}")).await.unwrap_err();
    assert_has(&refusal.to_string(), "match has been decided");
}

#[tokio::test]
async fn a_stored_move_that_cannot_be_played_is_logged_and_fails_verify() {
    let server = Process::start("").await;
    let (mut alice, _) = Bot::log_in(server.address, "alice").await;
    server.command("admin tournament create lab games=guess rounds=1 break=0s").await.unwrap();
    alice.ok("join lab").await;
    server.command("admin tournament start lab").await.unwrap();
    alice.play_to_the_end().await;
    let database = rusqlite::Connection::open(server.data().join("gamehall.db")).unwrap();
    database
        .execute("UPDATE tournament_entries SET value = 101 WHERE kind = 'number'", [])
        .unwrap();
    drop(database);

    let server = server.crash().await;
    alice = Bot::log_in(server.address, "alice").await.0;
    alice.ok("standings lab").await;
    let export = server.command("export tournament lab --format json").await.unwrap();
    std::fs::write(server.folder.path().join("lab.json"), export).unwrap();
    let verdict = server.command("verify lab.json").await.unwrap_err();
    assert_has(
        &verdict,
        "\"alice\", round 1: the server's journal has a move that cannot be played",
    );
    assert_has(&server.signal("TERM").await.1, "a stored move cannot be played");
}

//! Tournaments as entrants and teachers meet them.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::support::{Bot, Lab, assert_has, draw, eventually, get, skip};

/// A tournament called `lab` with these entrants, started.
async fn started<const N: usize>(lab: &Lab, options: &str, names: [&str; N]) -> (Bot, [Bot; N]) {
    let mut teacher = lab.teacher().await;
    teacher.ok(&format!("tournament create lab break=0s {options}")).await;
    let mut entrants = Vec::new();
    for name in names {
        entrants.push(lab.bot(name).await);
        entrants.last_mut().unwrap().ok("join").await;
    }
    teacher.ok("tournament start lab").await;
    (teacher, entrants.try_into().ok().unwrap())
}

async fn export(lab: &Lab) -> Value {
    serde_json::from_str(&lab.command("export tournament lab --format json").await.unwrap())
        .unwrap()
}

async fn verify(lab: &Lab, export: &Value) -> Result<String, String> {
    std::fs::write(lab.data().join("lab.json"), export.to_string()).unwrap();
    lab.command("verify lab.json").await
}

#[tokio::test]
async fn two_commands_and_join_run_to_a_podium_and_leave_casual_play_alone() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    alice.ask("3").await;
    let record = alice.ask("4").await;
    let created =
        lab.command("admin tournament create lab4 games=pairs,chance rounds=2 break=100ms").await;
    assert_has(&created.unwrap(), "at most 2 minutes 1 second");
    alice.wait_for("Tournament lab4 is open").await;
    alice
        .expect("menu", "play hog, watch\nTournament lab4 is open: type \"join\" to enter.\n> ")
        .await;
    alice.expect("join", "Fairness hash: ").await;
    alice.ask("1").await;
    alice.ask("100").await;

    lab.command("admin tournament start lab4").await.unwrap();
    let opening = alice.wait_for("Press Enter to begin: ").await;
    assert_has(&opening, "Your casual game is parked");
    assert_has(&opening, "Tournament lab4, round 1 of 2\n");
    alice.expect("menu", "rounds still to play").await;
    alice.send("50").await;
    assert_has(&alice.wait_for("Press Enter to begin: ").await, "Your place: 1 of 1");
    alice.expect("", "Point (1-6): ").await;
    alice.send("4").await;
    assert_has(&alice.wait_for("Seed: ").await, "FINAL STANDINGS: Tournament lab4");
    alice.wait_for("tournament> ").await;

    alice.expect("5", "Type \"menu\"").await;
    alice.expect("menu", "You guessed 100: TOO BIG.\nAttempt 2/6 : ").await;
    assert_has(&alice.ask("stats").await, "Tournament lab4: place 1 of 1");
    assert!(record.contains(
        alice.ask("quit").await.split("STATISTICS").nth(1).unwrap().split("Thanks").next().unwrap()
    ));
    let csv = lab.command("export tournament lab4").await.unwrap();
    assert!(
        csv.starts_with("\u{feff}place,name,signup_answer,") && csv.ends_with(",2,\r\n"),
        "{csv}"
    );
}

#[tokio::test]
async fn the_clock_warns_then_closes_the_round_and_a_late_answer_is_no_move() {
    let lab = Lab::start().await;
    let (_teacher, [mut alice, mut bob]) =
        started(&lab, "games=chance rounds=2 clock=10m", ["alice", "bob"]).await;
    alice.wait_for_prompt("begin").await;
    assert_eq!(alice.prompt["unasked"], true);
    alice.ok("").await;
    skip(590).await;
    alice.wait_for("round_warning").await;
    skip(10).await;
    assert_eq!(alice.wait_for("round_closed").await["result"], "unfinished");
    assert_eq!(bob.wait_for("round_closed").await["result"], "missed");
    alice.wait_for_prompt("begin").await;
    assert!(alice.ok("3").await.find("roll").is_none());
    let first_round = &export(&lab).await["entrants"][0]["rounds"][0];
    assert_eq!([&first_round["time_ms"], &first_round["given_away"]], [600_000, 421_296]);
}

#[tokio::test]
async fn drops_late_joins_and_rejoins_earn_nothing() {
    let lab = Lab::start().await;
    let (_teacher, [mut alice, mut bob]) =
        started(&lab, "games=pairs,chance rounds=2", ["alice", "bob"]).await;
    tokio::join!(alice.play_round(), bob.play_round());
    alice.wait_for_prompt("begin").await;
    alice.ok("").await;
    drop(alice);
    let mut alice = lab.bot("alice").await;
    assert_eq!(alice.prompt["prompt"], "point");

    bob.wait_for_prompt("begin").await;
    bob.ok("leave").await;
    assert_eq!(bob.prompt["prompt"], "menu");
    bob.ok("join LAB").await;
    assert_eq!(bob.ask("3").await.error(), "no_round");
    let mut carol = lab.bot("carol").await;
    carol.ok("join").await;
    tokio::join!(alice.play_to_the_end(), carol.play_to_the_end());

    let export = export(&lab).await;
    let outcome = |name: &str, round: usize| {
        export["entrants"].as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()["rounds"][round]["outcome"].clone()
    };
    assert_eq!([outcome("bob", 1), outcome("carol", 0)], ["forfeited", "missed"]);
    verify(&lab, &export).await.unwrap();
}

#[tokio::test]
async fn a_pause_refuses_moves_and_an_empty_lab_pauses_itself() {
    let lab = Lab::start().await;
    let (mut teacher, [mut alice]) = started(&lab, "games=chance", ["alice"]).await;
    alice.play_round().await;
    alice.wait_for_prompt("begin").await;
    alice.ok("").await;
    teacher.ok("tournament pause lab").await;
    assert_eq!(alice.ask("3").await.error(), "paused");
    teacher.ok("tournament resume lab").await;
    alice.wait_for_prompt("point").await;

    drop(alice);
    eventually(async || {
        teacher.ok("standings").await.the("standings")["paused"] == "nobody_online"
    })
    .await;
    assert_eq!(teacher.ok("tournament end lab").await.the("tournament_state")["rounds_closed"], 1);
    let (_, welcome) = Bot::log_in(lab.address(), "alice").await;
    assert_eq!(welcome.the("tournament_finished")["place"], 1);
}

#[tokio::test]
async fn a_banned_or_deleted_entrant_holds_up_no_round_and_stays_in_the_record() {
    let lab = Lab::start().await;
    let (mut teacher, [mut alice, _bob, _carol, mut dave]) =
        started(&lab, "games=pairs rounds=1", ["alice", "bob", "carol", "dave"]).await;
    alice.wait_for_prompt("begin").await;
    for command in ["ban bob", "delete carol confirm", "tournament remove lab dave"] {
        teacher.ok(command).await;
    }
    assert_eq!(dave.wait_for("tournament_left").await["reason"], "removed");
    assert_eq!(dave.ask("join").await.error(), "removed");
    assert_eq!(lab.bot("carol").await.ask("join").await.error(), "name_in_use");
    assert_eq!(alice.play_to_the_end().await.the("tournament_finished")["place"], 1);

    let export = export(&lab).await;
    assert_eq!(
        [&export["entrants"][2]["name"], &export["entrants"][2]["status"]],
        ["carol", "removed"]
    );
    verify(&lab, &export).await.unwrap();
}

#[tokio::test]
async fn the_seed_is_secret_until_the_end_and_then_gives_every_deal() {
    let lab = Lab::start().await;
    let (mut teacher, [mut alice]) = started(&lab, "games=guess rounds=2", ["Zoë"]).await;
    let first = alice.play_round().await;
    alice.wait_for_prompt("begin").await;
    alice.ok("").await;
    let mut seen = format!(
        "{first:?}{:?}{:?}",
        alice.ok("standings").await,
        teacher.ok("export tournament lab").await
    );
    for path in [
        "/api/tournaments",
        "/api/tournaments/lab",
        "/live/tournament/lab",
        "/tournament/lab",
        "/metrics",
    ] {
        seen += &get(lab.web(), path).await.body;
    }
    let running = export(&lab).await;
    assert_eq!(running["entrants"][0]["rounds"].as_array().unwrap().len(), 1, "no unfinished game");
    assert_has(&verify(&lab, &running).await.unwrap_err(), "has no seed");

    let end = alice.play_to_the_end().await;
    let seed = end.the("tournament_finished")["seed"].as_str().unwrap();
    assert!(!seen.contains(seed) && !running.to_string().contains(seed));
    let hash: String = Sha256::digest(seed).iter().map(|byte| format!("{byte:02x}")).collect();
    assert_eq!(running["fairness_hash"], hash);
    assert_eq!(first.the("game_over")["secret"], 1 + draw(seed, 1, "Zoë", 0, 100));
    assert_eq!(end.the("game_over")["secret"], 1 + draw(seed, 2, "Zoë", 0, 100));
    assert_eq!(end.the("tournament_finished")["rows"][0]["bot"], true);
}

#[tokio::test]
async fn verify_names_what_was_changed() {
    let lab = Lab::start().await;
    let (_teacher, [mut alice, mut bob]) = started(&lab, "rounds=3", ["alice", "bob"]).await;
    tokio::join!(alice.play_to_the_end(), bob.play_to_the_end());
    let truth = export(&lab).await;
    assert_has(&verify(&lab, &truth).await.unwrap(), "Verified \"lab\"");

    let (name, outcome) =
        (&truth["entrants"][1]["name"], &truth["entrants"][1]["rounds"][2]["outcome"]);
    for (pointer, lie, fault) in [
        ("/seed", json!("0".repeat(64)), "seed does not match".to_owned()),
        (
            "/entrants/1/rounds/2/outcome",
            json!(if outcome == "won" { "lost" } else { "won" }),
            format!("{name}, round 3: outcome is"),
        ),
        ("/entrants/1/place", json!(7), format!("{name}: place is 7 in the file")),
        ("/entrants/1/rounds/0/dealt", json!([0]), format!("{name}, round 1: dealt is [0]")),
        ("/entrants/1/rounds/0/moves/0", json!("500"), format!("{name}, round 1: the moves")),
        ("/rounds_closed", json!(4_000_000_000_u32), "more rounds".to_owned()),
        ("/options/games", json!([]), "options are not those".to_owned()),
        ("/format_version", json!(2), "version 2".to_owned()),
    ] {
        let mut forged = truth.clone();
        *forged.pointer_mut(pointer).unwrap() = lie;
        assert_has(&verify(&lab, &forged).await.unwrap_err(), &fault);
    }
}

#[tokio::test]
async fn bad_options_and_orders_are_refused_with_the_cause() {
    let lab = Lab::start().await;
    for name in ["one", "two"] {
        lab.command(&format!("admin tournament create {name}")).await.unwrap();
    }
    for (words, cause) in [
        ("create lab rounds=0", "rounds must be a number from 1 to 100"),
        ("create lab clock=soon", "clock must be a time like 45s"),
        ("create lab games=chess", "guess, highlow, pairs, chance"),
        ("create lab colour=red", "format=points games="),
        ("create lab_4", "letters (a-z), digits"),
        ("create ONE", "used already"),
        ("start one", "at least 1"),
        ("pause one", "not started"),
        ("start three", "No tournament"),
        ("list one", "Unknown command"),
        ("stop one", "Unknown command. Try"),
        ("create lab 4", "The name is one word"),
        ("strat one", "Did you mean \"tournament start\""),
    ] {
        assert_has(&lab.command(&format!("admin tournament {words}")).await.unwrap_err(), cause);
    }
    assert_has(&lab.command("admin start one").await.unwrap_err(), "\"tournament start\"");
    let mut hasty = lab.visitor().await;
    hasty.expect("join two", "That needs an account").await;
    hasty.expect("create hasty password", "You have joined tournament two").await;

    let mut alice = lab.bot("alice").await;
    assert_eq!(alice.ask("join").await.error(), "which_tournament");
    alice.ok("join one").await;
    assert_eq!(alice.ask("join two").await.error(), "already_entered");
    lab.command("admin tournament cancel one").await.unwrap();
    alice.wait_for("tournament_cancelled").await;
    lab.command("admin tournament create one").await.unwrap();
    assert_eq!(alice.ok("standings").await.the("standings")["state"], "open");
    alice.ok("join two").await;
}

#[tokio::test]
async fn after_their_last_game_an_entrant_is_told_what_the_wait_is_for() {
    let lab = Lab::start().await;
    let (_teacher, [mut alice, _bob]) =
        started(&lab, "games=pairs rounds=1", ["alice", "bob"]).await;
    alice.play_round().await;
    for line in ["", "menu", "challenge bob"] {
        assert_eq!(alice.ask(line).await.error(), "awaiting_results");
    }
}

#[tokio::test]
async fn the_removed_are_not_invited_and_a_forfeit_shows_the_chips_left() {
    let lab = Lab::start().await;
    let (mut teacher, [mut alice, mut bob]) =
        started(&lab, "format=bankroll rounds=20", ["alice", "bob"]).await;
    teacher.ok("tournament remove lab bob").await;
    assert_eq!(bob.ok("menu").await.the("menu")["joinable"], json!([]));
    assert_eq!(teacher.ok("menu").await.the("menu")["joinable"], json!(["lab"]));

    alice.wait_for_prompt("begin").await;
    for line in ["", "50"] {
        alice.ok(line).await;
    }
    assert_eq!(alice.ok("forfeit").await.the("balance")["balance"], 9000);
}

#[tokio::test]
async fn a_match_says_what_decided_it() {
    for (order, verdict) in [
        ("tournament remove lab bob", "You win the match: bob was removed!"),
        ("kick bob", "You win the match: bob did not play!"),
    ] {
        let lab = Lab::start().await;
        let mut teacher = lab.teacher().await;
        teacher.ok("tournament create lab format=knockout clock=10m break=0s").await;
        let mut alice = lab.person("alice").await;
        alice.ask("join").await;
        let mut bob = lab.bot("bob").await;
        bob.ok("join").await;
        teacher.ok("tournament start lab").await;
        alice.wait_for("Press Enter to begin: ").await;
        teacher.ok(order).await;
        alice.expect("", "Attempt 1/6 : ").await;
        skip(600).await;
        assert_has(&alice.wait_for("the match").await, verdict);
    }
}

#[tokio::test]
async fn a_tournament_with_no_closed_round_gives_no_place_in_stats() {
    let lab = Lab::start().await;
    let (mut teacher, [mut alice]) = started(&lab, "", ["alice"]).await;
    teacher.ok("tournament end lab").await;
    assert_eq!(alice.ok("stats").await.the("stats")["tournaments"], json!([]));
}

#[tokio::test]
async fn a_round_that_opens_during_a_password_change_is_announced_and_waits() {
    let lab = Lab::start().await;
    lab.command("admin tournament create lab break=0s").await.unwrap();
    let mut alice = lab.person("alice").await;
    alice.ask("join").await;
    alice.ask("password").await;
    lab.command("admin tournament start lab").await.unwrap();
    assert!(alice.wait_for("round 1 of 6").await.ends_with("Old password: "));
    alice.expect("", "Press Enter to begin: ").await;
}

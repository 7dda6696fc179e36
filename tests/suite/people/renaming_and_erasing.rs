//! Renaming, erasing and deleting, and what admins can read back.

#![cfg(unix)]

use serde_json::Value;

use crate::support::{Bot, Lab, PASSWORD, assert_has, contest, files_holding, get};

async fn export(lab: &Lab, name: &str) -> Value {
    serde_json::from_str(
        &lab.command(&format!("export tournament {name} --format json")).await.unwrap(),
    )
    .unwrap()
}

async fn verify(lab: &Lab, export: &Value) -> Result<String, String> {
    let desk = tempfile::tempdir().unwrap();
    let file = desk.path().join("export.json");
    std::fs::write(&file, export.to_string()).unwrap();
    lab.command(&format!("verify {}", file.display())).await
}

#[tokio::test]
async fn a_rename_shows_everywhere_at_once_and_deals_still_verify() {
    let lab = Lab::start().await;
    let mut bots = [lab.bot("rudeword").await, lab.bot("bob").await];
    bots[0].ok("3").await;
    contest(&lab, "old", "format=knockout games=guess", &mut bots).await;
    lab.admin("tournament create now games=guess rounds=2 break=0s").await;
    bots[0].ok("join").await;
    lab.admin("tournament start now").await;
    bots[0].play_round().await;
    let paths = ["/api/leaderboard", "/api/tournaments/old", "/api/tournaments/now"];
    for path in paths {
        assert_has(&get(lab.web(), path).await.body, "rudeword");
    }

    for refused in ["BOB", "b0b!", "join"] {
        assert!(
            lab.server.admin(&format!("rename rudeword {refused}")).await.is_err(),
            "{refused}"
        );
    }
    lab.admin("rename rudeword alice").await;
    lab.admin("rename alice Alice").await;
    assert_eq!(bots[0].wait_for("renamed").await["name"], "alice");
    bots[0].play_to_the_end().await;
    assert_eq!(bots[0].ok("say hi").await.the("chat")["from"], "Alice");
    for path in paths {
        let body = get(lab.web(), path).await.body;
        assert!(body.contains("Alice") && !body.contains("rudeword"), "{body}");
    }

    let lab = lab.restart().await;
    assert_has(&lab.person("Alice").await.saw, "Welcome back, Alice!");
    for name in ["old", "now"] {
        assert!(
            !lab.command(&format!("export tournament {name}")).await.unwrap().contains("rudeword")
        );
        let export = export(&lab, name).await;
        assert_has(&export.to_string(), "\"deal_name\":\"rudeword\"");
        assert_has(&verify(&lab, &export).await.unwrap(), "\"Alice\" is \"rudeword\", renamed");
    }
    lab.admin("delete bob confirm").await;
    lab.admin("rename bob robert").await;
    assert_has(&lab.admin("standings old").await, "robert");
}

#[tokio::test]
async fn whoever_is_erased_keeps_their_place_and_slot_and_nothing_else() {
    let lab = Lab::start().await;
    let names = ["Quokka1", "Quokka2", "Quokka3", "Quokka4", "Quokka5", "Quokka6"];
    let mut bots = Vec::new();
    for name in names {
        bots.push(lab.bot(name).await);
    }
    let formats = ["points", "knockout", "bankroll"];
    let mut before = Vec::new();
    for format in formats {
        contest(&lab, format, &format!("format={format} rounds=2"), &mut bots).await;
        before.push(export(&lab, format).await);
    }
    let facts = |export: &Value| {
        let fields = ["place", "slot", "wins", "chips", "out_in_round", "accuracy"];
        let rows = export["entrants"].as_array().unwrap().iter();
        let mut rows: Vec<String> =
            rows.map(|row| format!("{:?}", fields.map(|field| &row[field]))).collect();
        rows.sort();
        rows
    };

    // One by one, so that the erased meet both each other and those who are not.
    lab.admin("delete Quokka2 confirm").await;
    for (count, name) in (1..).zip(&names[..4]) {
        assert!(!files_holding(lab.data(), name).is_empty());
        assert!(lab.server.admin(&format!("erase {name}")).await.is_err());
        lab.admin(&format!("erase {name} confirm")).await;
        assert!(files_holding(lab.data(), name).is_empty());
        for (format, before) in formats.iter().zip(&before) {
            let after = export(&lab, format).await;
            assert_eq!(facts(&after), facts(before), "{format}");
            assert_has(&verify(&lab, &after).await.unwrap(), &format!("taken as given: {count}"));
            assert!(
                !get(lab.web(), &format!("/api/tournaments/{format}")).await.body.contains(name)
            );
        }
    }
    let mut forged = export(&lab, "points").await;
    let rows = forged["entrants"].as_array_mut().unwrap();
    assert!(
        rows.iter()
            .all(|row| (row["erased"] == true) == row["rounds"].as_array().unwrap().is_empty())
    );
    rows.iter_mut().find(|row| row["erased"] == false).unwrap()["place"] = 7.into();
    assert_has(&verify(&lab, &forged).await.unwrap_err(), "place is 7");
    let mut forged = before[0].clone();
    forged["entrants"][5]["erased"] = true.into();
    assert_has(&verify(&lab, &forged).await.unwrap_err(), "marked as erased");
}

#[tokio::test]
async fn of_several_accounts_that_have_had_a_name_only_the_one_that_is_picked_is_touched() {
    let lab = Lab::start().await;
    for name in ["one", "two"] {
        contest(&lab, name, "rounds=1", &mut [lab.bot("sam").await]).await;
        lab.admin("delete sam confirm").await;
    }
    let mut namesake = lab.bot("sam").await;
    let refusal = lab.server.admin("erase sam confirm").await.unwrap_err().to_string();
    assert_has(
        &refusal,
        "sam:1 was deleted, and was in one\nsam:2 was deleted, and was in two\nsam:3 has it now",
    );

    lab.admin("erase sam:2 confirm").await;
    lab.admin("rename sam:1 samuel").await;
    assert_has(&lab.admin("standings one").await, "samuel");
    assert_has(&lab.admin("standings two").await, "(erased-2)");
    assert_eq!(namesake.ok("stats").await.the("stats")["name"], "sam");
}

#[tokio::test]
async fn erasing_an_account_points_to_the_class_list_entry_that_it_claimed() {
    let lab = Lab::with("accounts.signup_question = 'ID'").await;
    let mut annie = Bot::arrive(lab.address()).await;
    annie.ok(&format!("create annie {PASSWORD}")).await;
    annie.ok("S7731").await;
    lab.import("Name,Student ID\nWombat Quill,S7731\n", "").await.unwrap();
    assert_has(&lab.admin("erase annie confirm").await.replace('\n', " "), "erase S7731 confirm");
    lab.admin("erase S7731 confirm").await;
    assert!(files_holding(lab.data(), "Quill").is_empty());
}

#[tokio::test]
async fn an_erasure_waits_for_a_running_tournament_and_takes_every_name_id_and_email() {
    let lab = Lab::start().await;
    let class = "Name,Student ID,Email\nWombat Quill,S7731,wquill@example.edu\n";
    let (logins, _) = lab.import(class, "").await.unwrap();
    let mut student = logins.log_in(lab.address(), "Wombat.Q").await;
    for name in ["dropped", "running"] {
        lab.admin(&format!("tournament create {name} break=10m")).await;
        student.ok(&format!("join {name}")).await;
        lab.admin(&format!("tournament start {name}")).await;
        if name == "dropped" {
            lab.admin("tournament cancel dropped").await;
        }
    }
    lab.admin("rename Wombat.Q Numbat").await;
    let refusal = lab.server.admin("erase Numbat confirm").await.unwrap_err();
    assert_has(&refusal.to_string(), "tournament running");
    lab.admin("tournament end running").await;
    lab.admin("tournament create unstarted").await;
    student.ok("join unstarted").await;

    lab.admin("erase Numbat confirm").await;
    assert_eq!(student.wait_for("closed").await["reason"], "deleted");
    for text in ["Wombat", "Numbat", "Quill", "S7731", "wquill"] {
        assert!(files_holding(lab.data(), text).is_empty(), "{text}");
    }
    let lab = lab.restart().await;
    assert_has(&lab.admin("standings running").await, "(erased-1)");
    assert_has(&lab.admin("standings unstarted").await, "Nobody has joined");
    assert_has(&lab.admin("accounts").await, "ACCOUNTS: 0");
}

#[tokio::test]
async fn a_deleted_tournament_is_gone_and_its_name_is_free() {
    let lab = Lab::start().await;
    let mut bots = [lab.bot("alice").await];
    contest(&lab, "lab", "rounds=1", &mut bots).await;
    assert_eq!(get(lab.web(), "/api/tournaments/lab").await.status, 200);
    assert!(lab.server.admin("tournament delete lab").await.is_err());
    lab.admin("tournament delete lab confirm").await;
    assert_eq!(get(lab.web(), "/api/tournaments/lab").await.status, 404);
    assert!(!lab.admin("stats alice").await.contains("Tournament"));

    lab.admin("tournament create lab").await;
    bots[0].ok("join").await;
    lab.admin("tournament delete lab confirm").await;
    bots[0].wait_for("tournament_cancelled").await;
    assert_has(&lab.restart().await.admin("tournament").await, "no tournaments");
}

#[tokio::test]
async fn an_admin_can_read_recent_messages_which_are_never_stored_and_players_are_told() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    let _bob = lab.bot("bob").await;
    alice.expect("help tell", "admins can read it").await;
    alice.ask("say first words").await;
    alice.ask("tell bob second words").await;
    let messages = lab.admin("messages alice").await;
    assert_has(&messages, "to everyone] first words\n");
    assert_has(&messages, "to bob] second words\n");
    assert!(files_holding(lab.data(), "second words").is_empty());
    assert_has(&lab.restart().await.admin("messages alice").await, "0 messages");
}

#[tokio::test]
async fn no_new_command_word_locks_out_an_account_of_that_name() {
    let lab = Lab::start().await;
    for name in ["accounts", "find", "link", "rename", "erase", "messages", "extra-time"] {
        lab.bot(name).await;
        let mut owner = Bot::arrive(lab.address()).await;
        owner.ok(name).await;
        assert_eq!(owner.ok(PASSWORD).await.the("logged_in")["name"], name);
    }
}

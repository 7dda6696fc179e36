//! The teacher's controls.

use serde_json::Value;

use crate::support::{Bot, Lab, PASSWORD, Raw, assert_has, point};

#[tokio::test]
async fn every_admin_command_is_refused_without_the_key() {
    let lab = Lab::start().await;
    let (mut alice, mut guest) = (lab.bot("alice").await, Bot::arrive(lab.address()).await);
    guest.ok("").await;
    let names = |help: &Value| -> Vec<String> {
        help["commands"]
            .as_array()
            .unwrap()
            .iter()
            .map(|one| one["name"].as_str().unwrap().into())
            .collect()
    };
    // Help is made from the command table, so an admin's is the whole table.
    let open = names(guest.ok("help").await.the("help"));
    let mut guarded = names(lab.teacher().await.ok("help").await.the("help"));
    guarded.retain(|name| !open.contains(name));
    assert_eq!(guarded.len(), 45, "{guarded:?}");

    alice.ok("admin").await;
    assert_eq!(alice.ask("not the key").await.error(), "wrong_key");
    alice.ok("").await;
    for name in guarded {
        for line in [
            name.clone(),
            format!("{name} alice"),
            format!("/{} alice confirm", name.to_uppercase()),
        ] {
            assert_eq!(alice.ask(&line).await.error(), "admin_only", "{line}");
            assert_eq!(guest.ask(&line).await.error(), "admin_only", "{line}");
        }
    }
}

#[tokio::test]
async fn the_admin_port_wants_the_key_and_silent_connections_cannot_block_it() {
    let lab = Lab::start().await;
    let port =
        std::fs::read_to_string(lab.data().join("admin.address")).unwrap().trim().parse().unwrap();
    let mut silent = Vec::new();
    for _ in 0..50 {
        silent.push(Raw::connect(port).await);
    }
    let mut student = Raw::connect(port).await;
    student.send(b"guess\nchat off\n").await;
    assert_has(&student.rest().await, "Wrong key");
    assert_has(&lab.command("admin status").await.unwrap(), "Chat: on");
    assert_has(&lab.command("admin kick nobody").await.unwrap_err(), "No player");
}

/// Alice has won $10 and has $50 on the table; her winning point comes just after the command.
async fn interrupt_a_wager(command: &str) -> (Lab, Value) {
    let lab = Lab::start().await;
    let (mut alice, mut teacher) = (lab.bot("alice").await, lab.teacher().await);
    for line in ["7", "10", &point("alice", 1, true), "50"] {
        alice.ok(line).await;
    }
    let reply = teacher.ok(command).await;
    let late = alice.try_ask(&point("alice", 2, true)).await.unwrap();
    assert!(late.find("roll").is_none(), "{late:?}");
    drop((alice, teacher));
    (lab.restart().await, reply.0[0].clone())
}

#[tokio::test]
async fn a_ban_voids_the_wager_and_lasts() {
    let (lab, _) = interrupt_a_wager("ban ALICE").await;
    let mut visitor = lab.visitor().await;
    visitor.expect(&format!("connect alice {PASSWORD}"), "banned").await;
    lab.guest().await.expect("top bank", "Nobody").await;
    assert!(!lab.command("export leaderboard").await.unwrap().contains("alice"));
    lab.command("admin unban alice").await.unwrap();
    lab.person("alice").await.expect("top bank", "alice  $10.00").await;
}

#[tokio::test]
async fn a_delete_frees_the_name_for_a_fresh_account() {
    let (lab, _) = interrupt_a_wager("delete alice confirm").await;
    let mut alice = lab.person("alice").await;
    assert_has(&alice.saw, "Welcome, alice!");
    alice.expect("4", "Wins: 0 Losses: 0\nTotal Win Percent: 0.0%\nBank: $100.00").await;
    assert_has(&lab.command("admin delete alice").await.unwrap_err(), "delete alice confirm");
    alice.expect("4", "STATISTICS").await;
}

#[tokio::test]
async fn a_password_reset_throws_out_the_session_and_lasts() {
    let (lab, reset) = interrupt_a_wager("reset-password alice").await;
    let mut alice = lab.visitor().await;
    alice.expect(&format!("connect alice {PASSWORD}"), "Wrong password").await;
    alice
        .expect(&format!("connect alice {}", reset["password"].as_str().unwrap()), "Welcome back")
        .await;
    alice.expect("4", "Bank: $110.00").await;
}

#[tokio::test]
async fn a_new_season_voids_the_wager_and_keeps_the_old_board() {
    let (lab, _) = interrupt_a_wager("season spring confirm").await;
    let mut alice = lab.bot("alice").await;
    let stats = alice.ok("stats").await.the("stats").clone();
    assert!(
        stats["season"] == "spring"
            && stats["bank"] == 10_000
            && stats["games"]["chance"]["wins"] == 0
    );
    for export in ["export", "admin export"] {
        assert_has(
            &lab.command(&format!("{export} leaderboard --season FIRST")).await.unwrap(),
            ",110.00,10.00,",
        );
    }
    assert_has(&lab.command("export leaderboard --season x").await.unwrap_err(), "first, spring");
    assert_has(&lab.command("admin season first confirm").await.unwrap_err(), "used already");
    assert_has(&lab.command("admin season summer").await.unwrap_err(), "season summer confirm");
}

#[tokio::test(flavor = "multi_thread")]
async fn seasons_that_race_games_never_split_memory_from_disk() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    let players = futures_util::future::join_all((0..10).map(async |number| {
        let mut bot = lab.bot(&format!("player{number}")).await;
        for _ in 0..60 {
            bot.ok("3").await;
        }
        bot
    }));
    let seasons = async {
        for season in 0..15 {
            teacher.ok(&format!("season s{season} confirm")).await;
        }
    };
    drop(tokio::join!(players, seasons));
    let in_memory = teacher.ok("top").await.the("leaderboard").clone();
    let mut games = 0;
    for season in (0..15).map(|number| format!("s{number}")).chain(["first".into()]) {
        let json =
            lab.command(&format!("export leaderboard --format json --season {season}")).await;
        let export: Value = serde_json::from_str(&json.unwrap()).unwrap();
        let rows = export["rows"].as_array().unwrap().iter();
        games += rows
            .map(|row| row["wins"].as_u64().unwrap() + row["losses"].as_u64().unwrap())
            .sum::<u64>();
    }
    assert_eq!(games, 600, "each game is in exactly one season");
    drop(teacher);
    let lab = lab.restart().await;
    assert_eq!(*lab.teacher().await.ok("top").await.the("leaderboard"), in_memory);
}

#[tokio::test]
async fn mute_and_the_chat_switch_last_and_a_kick_keeps_the_game() {
    let lab = Lab::start().await;
    lab.bot("alice").await;
    lab.command("admin mute alice").await.unwrap();
    lab.command("admin chat off").await.unwrap();
    let lab = lab.restart().await;
    let mut alice = lab.bot("alice").await;
    let _bob = lab.bot("bob").await;
    for line in ["say hi", "tell bob hi", "challenge bob"] {
        assert_eq!(alice.ask(line).await.error(), "muted");
    }
    lab.command("admin unmute alice").await.unwrap();
    assert_eq!(alice.ask("say hi").await.error(), "chat_off");
    lab.command("admin chat on").await.unwrap();
    alice.ok("say hi").await;

    alice.ok("1").await;
    lab.command("admin kick alice").await.unwrap();
    assert_eq!(alice.wait_for("closed").await["reason"], "kicked");
    assert_eq!(lab.bot("alice").await.prompt["prompt"], "guess");
}

/// Another program makes one kind of write fail, which leaves the others working.
#[tokio::test]
async fn a_ban_or_delete_that_fails_leaves_the_player_in_their_tournament() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok("tournament create lab").await;
    let mut alice = lab.bot("alice").await;
    alice.ok("join").await;
    let database = rusqlite::Connection::open(lab.data().join("gamehall.db")).unwrap();
    for (command, statement) in [("ban alice", "UPDATE"), ("delete alice confirm", "DELETE")] {
        let trigger = format!(
            "CREATE TRIGGER fail_{statement} BEFORE {statement} ON accounts
             BEGIN SELECT raise(ABORT, 'no'); END"
        );
        database.execute_batch(&trigger).unwrap();
        assert_eq!(teacher.ask(command).await.error(), "not_saved");
        assert_eq!(alice.ok("standings lab").await.the("standings")["total"], 1);
    }
    assert_has(&lab.command("export tournament lab").await.unwrap(), "alice,,entered");
}

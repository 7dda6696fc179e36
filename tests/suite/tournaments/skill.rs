//! Accuracy, on the board and in tournaments.

use serde_json::{Value, json};

use crate::support::{Bot, Lab, assert_has, best_answer, contest, get};

async fn play_best(bot: &mut Bot, choice: &str, games: usize) {
    for _ in 0..games {
        bot.ok(choice).await;
        while let Some(answer) = best_answer(&bot.prompt) {
            bot.ok(&answer).await;
        }
    }
}

#[tokio::test]
async fn the_skill_board_needs_ten_of_each_game_and_weighs_the_two_alike() {
    let lab = Lab::with("limits.ranked_games_per_day = 5").await;
    let mut alice = lab.bot("alice").await;
    let rows = async |lab: &Lab| {
        get(lab.web(), "/api/leaderboard?board=skill").await.json()["rows"].clone()
    };
    play_best(&mut alice, "1", 30).await;
    play_best(&mut alice, "2", 9).await;
    assert_eq!(rows(&lab).await, json!([]));
    alice.ok("2").await;
    alice.ok("forfeit").await;

    // 100% in one game and 90% in the other, however many more of the first she has played.
    let lab = lab.restart().await;
    assert_eq!(
        rows(&lab).await,
        json!([{ "rank": 1, "name": "alice", "accuracy": 950_000, "games": 40 }])
    );
    assert_has(
        &lab.admin("stats alice").await,
        "Skill: 95.00% (guess 100.00% in 30 games, highlow 90.00%",
    );
    assert_eq!(
        lab.sheet("export leaderboard --board skill").await.column("skill_millionths"),
        ["950000"]
    );
}

#[tokio::test]
async fn flawless_bots_share_first_place_and_the_export_carries_their_accuracy() {
    let lab = Lab::start().await;
    let mut bots = [lab.bot("alice").await, lab.bot("bob").await, lab.bot("carol").await];
    contest(&lab, "lab", "rank=skill speed=off", &mut bots).await;
    let sheet = lab.sheet("export tournament lab").await;
    assert!(sheet.header.ends_with(",rounds_played,accuracy_millionths"), "{}", sheet.header);
    assert_eq!(
        (sheet.column("place"), sheet.column("accuracy_millionths")),
        (vec!["1"; 3], vec!["1000000"; 3])
    );

    let json = lab.command("export tournament lab --format json").await.unwrap();
    let mut export: Value = serde_json::from_str(&json).unwrap();
    assert_eq!((&export["format_version"], &export["rules"]), (&json!(1), &json!(2)));
    let verify = async |export: &Value| {
        std::fs::write(lab.data().join("lab.json"), export.to_string()).unwrap();
        lab.command("verify lab.json").await
    };
    verify(&export).await.unwrap();
    export["entrants"][0]["accuracy"] = json!(999_999);
    assert_has(&verify(&export).await.unwrap_err(), "accuracy is 999999");
    // Posing as a file of the first edition, which had no accuracy, gets nothing past the check.
    export.as_object_mut().unwrap().remove("rules");
    assert_has(&verify(&export).await.unwrap_err(), "accuracy is 999999");
}

#[tokio::test]
async fn a_teacher_is_steered_away_from_games_of_luck() {
    let lab = Lab::start().await;
    assert_has(&lab.admin("tournament create cup format=knockout").await, "use rank=skill");
    let changed = lab.admin("tournament set cup rank=skill").await;
    assert_has(&changed, "games=guess,highlow rounds=2");
    assert!(!changed.contains("luck"));
    let refusal =
        lab.server.admin("tournament create lab rank=skill games=pairs").await.unwrap_err();
    assert_has(&refusal.to_string(), "Collect Pairs has no decision");
}

#[tokio::test]
async fn a_finished_tournament_is_its_stored_result_and_is_read_only_when_asked_for() {
    let lab = Lab::start().await;
    let mut bots = [lab.bot("alice").await, lab.bot("bob").await];
    for name in ["kept", "damaged"] {
        contest(&lab, name, "rank=skill speed=off rounds=1", &mut bots).await;
    }
    // The first change stands in for later rules that would score the same moves differently.
    let database = rusqlite::Connection::open(lab.data().join("gamehall.db")).unwrap();
    let changes = "UPDATE tournament_results SET place = 2 WHERE tournament = 1 AND account = 1;
        UPDATE tournament_entries SET kind = 'nonsense' WHERE tournament = 2";
    database.execute_batch(changes).unwrap();
    drop(database);

    let lab = lab.restart().await;
    assert_has(&lab.admin("standings kept").await, "2.     alice");
    assert_has(&lab.admin("stats alice").await, "Tournament kept: place 2 of 2");
    assert_has(&lab.admin("tournament").await, "damaged");
    assert_eq!(lab.bot("bob").await.ask("standings damaged").await.error(), "failed");
}

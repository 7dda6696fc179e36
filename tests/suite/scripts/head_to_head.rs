//! Games for two: finding one, playing it, watching it, ratings and tournaments.

use serde_json::Value;

use super::export_and_verify;
use crate::support::{Bot, Lab, assert_has, skip};

/// Ann waits, so she moves first.
async fn at_chomp(lab: &Lab) -> (Bot, Bot) {
    let (mut ann, mut ben) = (lab.bot("ann").await, lab.bot("ben").await);
    assert_eq!(ann.ok("play chomp").await.the("info")["code"], "waiting_for_opponent");
    assert_eq!(ben.ok("play chomp").await.the("paired")["you_start"], false);
    begin(&mut ann, &mut ben).await;
    (ann, ben)
}

async fn begin(first: &mut Bot, second: &mut Bot) {
    for bot in [&mut *first, second] {
        bot.wait_for_prompt("begin").await;
        bot.ok("").await;
    }
    first.wait_for_prompt("chomp").await;
}

async fn ratings(lab: &Lab) -> Vec<(String, i64)> {
    let board = crate::support::get(lab.web(), "/api/leaderboard?board=chomp").await.json();
    board["rows"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| (row["name"].as_str().unwrap().into(), row["rating"].as_i64().unwrap()))
        .collect()
}

#[tokio::test]
async fn two_people_play_are_watched_and_rated_and_a_rematch_swaps_who_starts() {
    let lab = Lab::start().await;
    let (mut ann, mut ben) = at_chomp(&lab).await;
    let mut cat = lab.guest().await;
    cat.expect("watch", "chomp  ann     100.00%  ben").await;
    cat.expect("watch ben", "ann to move, with a chance of 100.00%.").await;
    assert_eq!(ben.ask("b1").await.error(), "not_your_turn");
    ann.ok("b1").await;
    assert_eq!(ann.prompt["prompt"], "opponent");
    assert_eq!(ben.wait_for("moved").await["move"], "b1");
    ben.wait_for_prompt("chomp").await;
    ben.ok("a2").await;
    ann.wait_for_prompt("chomp").await;
    let lost = ann.ok("a1").await;
    assert_eq!(
        (&lost.the("table_over")["outcome"], &ann.prompt["prompt"]),
        (&"lost".into(), &"menu".into())
    );
    let won = ben.wait_for("table_over").await;
    assert_eq!([&won["accuracy"], &won["their_accuracy"], &won["turned_on"]], [1_000_000, 0, 1]);
    assert_has(&cat.wait_for("ben wins!").await, "ann plays b1.");
    assert_eq!(
        ben.ok("review").await.the("review")["chances"],
        serde_json::json!([0, 1_000_000, 1_000_000, 1_000_000])
    );

    ann.ok("rematch").await;
    ben.ok("rematch").await;
    begin(&mut ben, &mut ann).await;
    let lab = lab.restart().await;
    assert_eq!(ratings(&lab).await, [("ben".into(), 1662), ("ann".into(), 1338)]);
}

#[tokio::test]
async fn a_drop_keeps_the_position_and_running_out_of_time_loses() {
    let lab = Lab::start().await;
    let (ann, mut ben) = at_chomp(&lab).await;
    let position = ann.prompt["rows"].clone();
    drop(ann);
    assert_eq!(ben.wait_for("info").await["code"], "opponent_dropped");
    skip(45).await;
    let mut ann = lab.bot("ann").await;
    assert_eq!(
        (&ann.prompt["rows"], &ben.wait_for("info").await["code"]),
        (&position, &"opponent_back".into())
    );
    skip(8).await;
    ann.wait_for("move_warning").await;
    skip(10).await;
    assert_eq!(ben.wait_for("table_over").await["finish"], "time_out");
}

#[tokio::test]
async fn guests_play_too_and_starting_something_else_gives_up_the_place() {
    let lab = Lab::start().await;
    let (mut one, mut other) = (lab.guest().await, lab.guest().await);
    one.expect("play hog", "Waiting for someone else").await;
    other.expect("menu", "is waiting for an opponent: play hog").await;
    one.expect("3", "no longer waiting").await;
    other.expect("play hog", "Waiting for someone else").await;
    one.expect("play hog", "Press Enter to begin: ").await;
    one.expect("5", "was not taken as a move").await;
    drop(other);
    assert_has(&one.wait_for("The game is void").await, "GAME MENU");
}

#[tokio::test]
async fn a_pair_has_only_so_many_rated_games_in_a_day() {
    let lab = Lab::start().await;
    let mut seen = Vec::new();
    for _ in 0..11 {
        let (mut ann, mut ben) = at_chomp(&lab).await;
        ann.ok("forfeit").await;
        ben.wait_for_prompt("menu").await;
        seen.push(ratings(&lab).await);
    }
    assert!(seen[8] != seen[9] && seen[9] == seen[10], "{seen:?}");
}

async fn play_the_first_move_to_the_end(mut bot: Bot) -> Value {
    loop {
        let line = if bot.prompt["prompt"] == "begin" {
            Some(String::new())
        } else {
            bot.prompt["moves"].get(0).map(Value::to_string)
        };
        let events = match line {
            Some(line) => bot.ask(line.trim_matches('"')).await.0,
            None => vec![bot.next().await.unwrap()],
        };
        if let Some(end) = events.into_iter().find(|event| event["type"] == "tournament_finished") {
            return end;
        }
    }
}

#[tokio::test]
async fn tournaments_for_two_reach_a_podium_and_verify_even_after_an_erasure() {
    let lab = Lab::start().await;
    for (name, options) in
        [("swiss", "games=hunt,chomp rounds=3"), ("cup", "games=hog format=knockout")]
    {
        lab.admin(&format!("tournament create {name} {options} break=0s")).await;
        let mut bots = Vec::new();
        for number in 0..5 {
            let mut bot = lab.bot(&format!("{name}{number}")).await;
            bot.ok("join").await;
            bots.push(play_the_first_move_to_the_end(bot));
        }
        lab.admin(&format!("tournament start {name}")).await;
        let ends = futures_util::future::join_all(bots).await;
        assert_eq!(ends[0]["rows"][0]["on_podium"], true);
        let mut export = export_and_verify(&lab, &format!("tournament {name}")).await;
        export["tables"][0]["moves"].as_array_mut().unwrap().pop();
        std::fs::write(lab.data().join("forged.json"), export.to_string()).unwrap();
        lab.command("verify forged.json").await.unwrap_err();
        lab.admin(&format!("erase {name}2 confirm")).await;
        export_and_verify(&lab, &format!("tournament {name}")).await;
    }
}

#[tokio::test]
async fn a_table_outlasts_a_restart_and_next_draws_it() {
    let lab = Lab::start().await;
    lab.admin("tournament create cup games=chomp rounds=1 break=0s").await;
    let mut bots = [lab.bot("ann").await, lab.bot("ben").await];
    for bot in &mut bots {
        bot.ok("join").await;
    }
    lab.admin("tournament start cup").await;
    for bot in &mut bots {
        bot.wait_for_prompt("begin").await;
        bot.ok("").await;
    }
    let lab = lab.restart().await;
    let (mut ann, _ben) = (lab.bot("ann").await, lab.bot("ben").await);
    lab.admin("tournament resume cup").await;
    lab.admin("tournament next cup confirm").await;
    assert_eq!(ann.wait_for("table_over").await["outcome"], "drawn");
    assert_eq!(export_and_verify(&lab, "tournament cup").await["entrants"][1]["points"], 0.5);
}

#[tokio::test]
async fn a_player_can_neither_see_their_own_chance_nor_void_their_game_by_joining() {
    let lab = Lab::start().await;
    lab.admin("tournament create lab clock=1h break=0s").await;
    let mut cat = lab.bot("cat").await;
    cat.ok("join").await;
    lab.admin("tournament start lab").await;
    let (mut ann, _ben) = at_chomp(&lab).await;
    assert_eq!(ann.ok("watch").await.the("games_in_play")["games"], serde_json::json!([]));
    assert_eq!(ann.ask("join lab").await.error(), "in_game");
    ann.ok("forfeit").await;
    ann.ok("join lab").await;
}

#[tokio::test]
async fn a_void_game_is_no_news_and_a_win_is() {
    let lab = Lab::start().await;
    let mut cat = lab.bot("cat").await;
    let (mut ann, mut ben) = (lab.bot("ann").await, lab.bot("ben").await);
    ann.ok("play chomp").await;
    ben.ok("play chomp").await;
    ann.wait_for_prompt("begin").await;
    ann.ok("").await;
    skip(31).await;
    assert_eq!(ann.wait_for("table_over").await["outcome"], Value::Null);
    let menu = cat.ok("menu").await;
    assert!(!menu.the("menu").to_string().contains("won at"), "{menu:?}");

    ann.ok("play chomp").await;
    ben.ok("play chomp").await;
    begin(&mut ann, &mut ben).await;
    ben.ok("forfeit").await;
    ann.wait_for("table_over").await;
    let menu = cat.ok("menu").await;
    assert_has(&menu.the("menu").to_string(), "ann won at Chomp.");
}

#[tokio::test]
async fn two_who_are_there_play_each_other_while_a_third_is_away() {
    let lab = Lab::start().await;
    lab.admin("tournament create cup games=chomp rounds=1 break=0s").await;
    let mut bots = [lab.bot("ann").await, lab.bot("ben").await, lab.bot("cat").await];
    for bot in &mut bots {
        bot.ok("join").await;
    }
    bots[2].ok("quit").await;
    crate::support::eventually(async || !lab.admin("who").await.contains("cat")).await;
    lab.admin("tournament start cup").await;
    assert_eq!(bots[0].wait_for("round_opened").await["opponent"], "ben");
    assert_eq!(lab.bot("cat").await.prompt["prompt"], "tournament");
    lab.admin("tournament next cup confirm").await;
    assert_eq!(
        export_and_verify(&lab, "tournament cup").await["tables"].as_array().unwrap().len(),
        1
    );
}

#[tokio::test]
async fn a_clock_runs_out_on_time_after_a_move_by_someone_with_a_longer_one() {
    let lab = Lab::start().await;
    let (mut ann, mut ben) = (lab.bot("ann").await, lab.bot("ben").await);
    lab.admin("extra-time ann 400%").await;
    ann.ok("play hog").await;
    ben.ok("play hog").await;
    for player in [&mut ann, &mut ben] {
        player.wait_for_prompt("begin").await;
        player.ok("").await;
    }
    ann.wait_for_prompt("hog").await;
    ann.ok("1").await;
    skip(31).await;
    assert_eq!(ben.wait_for("table_over").await["finish"], "time_out");
}

#[tokio::test]
async fn everyone_in_a_crowd_of_watchers_sees_the_game_to_its_end() {
    let lab = Lab::start().await;
    let (mut ann, _ben) = at_chomp(&lab).await;
    let mut crowd = Vec::new();
    for _ in 0..25 {
        let mut watcher = lab.guest().await;
        watcher.expect("watch ann", "ann to move").await;
        crowd.push(watcher);
    }
    ann.ok("a1").await;
    for watcher in &mut crowd {
        assert_has(&watcher.wait_for("ben wins!").await, "ann plays a1.");
    }
}

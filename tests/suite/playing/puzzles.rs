//! The puzzles, as a player and a teacher meet them.

use serde_json::{Value, json};

use crate::support::{Lab, SEED, assert_has, contest, draw, get, secret};

const PUZZLES: [&str; 4] = ["deck", "loaded", "fragile", "target"];

#[tokio::test]
async fn puzzles_leave_the_released_records_and_deals_alone() {
    let lab = Lab::with("limits.ranked_games_per_day = 1").await;
    let mut ann = lab.bot("ann").await;
    let reports = ["stats", "odds", "leaderboard", "4"];
    let mut before = Vec::new();
    for line in reports {
        before.push(ann.ok(line).await.0);
    }
    for puzzle in PUZZLES {
        assert!(ann.play(puzzle).await.the("game_over")["accuracy"].is_u64());
    }
    for (line, before) in reports.iter().zip(before) {
        assert_eq!(ann.ok(line).await.0, before);
    }
    ann.ok("play Guess").await;
    assert_eq!(ann.ask("play deck").await.error(), "in_game");
    let reply = ann.ok(&secret("ann", 1).to_string()).await;
    assert_eq!(reply.the("game_over")["outcome"], "won");
    assert!(reply.find("info").is_none(), "it is the day's first ranked game");
}

#[tokio::test]
async fn a_solved_puzzle_is_on_every_board_and_outlasts_a_restart() {
    let lab = Lab::start().await;
    let (mut ann, mut bob) = (lab.bot("ann").await, lab.bot("bob").await);
    for game in 1..=100 {
        let reply = ann.play("loaded").await;
        assert_eq!(reply.the("game_over")["accuracy"], 1_000_000);
        assert_eq!(reply.find("info").is_some_and(|info| info["code"] == "solved"), game == 100);
    }
    for puzzle in ["deck", "fragile"] {
        bob.play(puzzle).await;
    }
    let lab = lab.restart().await;
    let rows = get(lab.web(), "/api/leaderboard?board=puzzles").await.json()["rows"].take();
    assert_eq!(
        rows[0]["puzzles"][1],
        json!({ "game": "loaded", "accuracy": 1_000_000, "solved": true })
    );
    assert_eq!([&rows[1]["name"], &rows[1]["sum"]], [&json!("bob"), &json!(100_000)]);
    let sheet = lab.sheet("export leaderboard --board puzzles").await;
    assert_eq!(
        [sheet.cell("ann", "loaded_solved"), sheet.cell("bob", "deck_accuracy_millionths")],
        ["true", "50000"]
    );
    let mut ann = lab.person("ann").await;
    ann.expect("leaderboard puzzles", "100.00       1").await;
    ann.expect("puzzles", "solved").await;
}

#[tokio::test]
async fn every_screen_of_a_puzzle_fits_eighty_columns_and_a_bad_move_costs_nothing() {
    let lab = Lab::start().await;
    let mut ann = lab.person("a-name-of-20-letters").await;
    let mut seen = String::new();
    for (puzzle, refusal) in PUZZLES.into_iter().zip([
        "Enter H or L",
        "from 1 to 20:",
        "from 1 to",
        "a whole number from 1 to",
    ]) {
        seen += &ann.ask(&format!("rules {puzzle}")).await;
        let opening = ann.ask(&format!("play {puzzle}")).await;
        let position = opening.lines().rev().nth(1).unwrap();
        assert_has(&ann.expect("299", refusal).await, position);
        seen +=
            &format!("\n{opening}\n{}\n", ann.ask(if puzzle == "deck" { "h" } else { "1" }).await);
        if !ann.saw.contains("Accuracy") {
            seen += &ann.expect("forfeit", "Accuracy: 0.00%").await;
        }
        seen += &format!("\n{}\n", ann.expect("review", "Best move").await);
    }
    for line in ["puzzles", "leaderboard puzzles"] {
        seen += &format!("\n{}", ann.ask(line).await);
    }
    assert!(seen.lines().all(|line| line.len() < 80), "{seen}");
}

#[tokio::test]
async fn the_deals_follow_the_manuals_formulas() {
    let lab = Lab::start().await;
    let mut ann = lab.bot("ann").await;
    let draw = |round, index, among| draw(&SEED.to_string(), round, "ann", index, among);
    let mut opening = async |puzzle: &str| {
        let prompt = ann.ok(&format!("play {puzzle}")).await.the("prompt").clone();
        (prompt, ann.ok("forfeit").await.the("game_over")["secret"].clone())
    };

    let mut run: Vec<u64> = (0..40).map(|step| 1 + draw(1, 0, 60) + step).collect();
    let mut cards: Vec<u64> =
        (1..=8).map(|index| run.remove(draw(1, index, run.len() as u64) as usize)).collect();
    cards[1..].sort_unstable();
    let (deck, _) = opening("deck").await;
    assert_eq!(
        [&deck["card"], &deck["left"], &deck["calls"]],
        [&json!(cards[0]), &json!(cards[1..]), &json!(7)]
    );

    let tickets: Vec<u64> = (0..20).map(|index| 1 + draw(2, index, 9)).collect();
    let drum: Vec<u64> =
        (1..).zip(&tickets).flat_map(|(number, &count)| vec![number; count as usize]).collect();
    let (loaded, secret) = opening("loaded").await;
    assert_eq!(
        [&loaded["tickets"], &secret],
        [&json!(tickets), &json!(drum[draw(2, 20, drum.len() as u64) as usize])]
    );

    let (fragile, secret) = opening("fragile").await;
    let expected =
        [8 + draw(3, 0, 5), 2 + draw(3, 1, 2), 1 + draw(3, 2, fragile["high"].as_u64().unwrap())];
    assert_eq!(json!([fragile["tries"], fragile["lives"], secret]), json!(expected));

    let (target, _) = opening("target").await;
    let expected = [50 + draw(4, 0, 31), 5 + draw(4, 1, 4), 15 + draw(4, 2, 16), 100];
    assert_eq!(
        json!([target["chips"], target["wagers"], target["limit"], target["goal"]]),
        json!(expected)
    );
}

#[tokio::test]
async fn tournaments_of_puzzles_verify_and_a_missed_one_gives_away_its_own_chance() {
    let lab = Lab::start().await;
    let mut bots = [lab.bot("ann").await, lab.bot("bob").await];
    for (name, options) in [("skill", "rank=skill rounds=8"), ("cup", "format=knockout rounds=4")] {
        contest(&lab, name, &format!("games=deck,loaded,fragile,target {options}"), &mut bots)
            .await;
        let export = lab.command(&format!("export tournament {name} --format json")).await.unwrap();
        std::fs::write(lab.data().join("export.json"), export).unwrap();
        lab.command("verify export.json").await.unwrap();
        let debrief = get(lab.web(), &format!("/live/tournament/{name}/debrief")).await.json();
        assert_eq!(
            debrief["totals"][2]["wins"], debrief["totals"][2]["games"],
            "best play always wins fragile"
        );
    }

    lab.admin("tournament create missed games=loaded rounds=1 break=0s").await;
    bots[0].ok("join missed").await;
    lab.admin("tournament start missed").await;
    bots[0].wait_for_prompt("begin").await;
    lab.admin("tournament next missed").await;
    let export: Value =
        serde_json::from_str(&lab.command("export tournament missed --format json").await.unwrap())
            .unwrap();
    let mut tickets: Vec<u64> = (0..20)
        .map(|index| 1 + draw(export["seed"].as_str().unwrap(), 1, "ann", index, 9))
        .collect();
    tickets.sort_unstable();
    let chance = tickets[13..].iter().sum::<u64>() as f64 / tickets.iter().sum::<u64>() as f64;
    assert_eq!(export["entrants"][0]["given_away"], (chance * 1e6).round() as u64);
}

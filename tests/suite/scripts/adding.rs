//! Checking, adding, playing and removing a script.

use serde_json::json;

use super::{PILE, add};
use crate::support::{Lab, assert_has, gamehall, run};

#[tokio::test]
async fn an_added_game_is_played_ranked_and_reviewed_at_once_and_after_a_restart() {
    let lab = Lab::start().await;
    let mut ann = lab.person("ann").await;
    ann.expect("play pile", "No such game").await;
    let said =
        add(&lab, "Pile.lua", &format!("\u{feff}{}", PILE.replace('\n', "\r\n"))).await.unwrap();
    for part in
        ["no fault in 300 deals", "Best play wins: 100.00%", "a table would do", "Added pile"]
    {
        assert_has(&said, part);
    }
    ann.expect("puzzles", "pile").await;
    ann.expect("rules pile", "Pile:\nEmpty the pile in time.").await;
    ann.expect("play pile", "turns: 6\nspare: 7 8\nMoves: one, two\nYour move: ").await;
    ann.expect("three", "These are: one, two").await;
    while !ann.ask(" ONE ").await.contains("You WIN!") {
        assert_has(&ann.saw, "One <b>gone</b>.");
    }
    ann.expect("review", "Accuracy: 100.00%").await;

    let lab = lab.restart().await;
    let mut ann = lab.bot("ann").await;
    assert_eq!(ann.ok("leaderboard puzzles").await.the("leaderboard")["rows"][0]["sum"], 50_000);
    assert_eq!(
        lab.sheet("export leaderboard --board puzzles")
            .await
            .cell("ann", "pile_accuracy_millionths"),
        "50000"
    );
    ann.ok("play pile").await;
    assert_eq!(
        [&ann.prompt["prompt"], &ann.prompt["spare"], &ann.prompt["moves"]],
        [&json!("pile"), &json!([7, 8]), &json!(["one", "two"])]
    );

    assert_has(&lab.command("game list").await.unwrap(), "added");
    assert_has(&lab.command("game remove dice").await.unwrap_err(), "part of Gamehall");
    lab.command("game remove pile").await.unwrap();
    ann.ok("one").await;
    ann.ok("forfeit").await;
    assert_eq!(ann.ask("again").await.error(), "unknown_game");
}

#[tokio::test]
async fn a_game_is_added_with_the_server_down_and_a_bad_one_is_not() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("pile.lua"), PILE).unwrap();
    std::fs::write(folder.path().join("bad.lua"), PILE.replace("at.turns - 1", "at.trns - 1"))
        .unwrap();
    let add =
        async |file| run(gamehall(folder.path()).args(["game", "add", file, "--data", "."])).await;
    assert_has(
        &add("bad.lua").await.unwrap_err(),
        "bad.lua: line 10: attempt to perform arithmetic on a nil value (field 'trns')",
    );
    add("pile.lua").await.unwrap();
    let lab = Lab::in_folder(folder, "").await;
    let mut guest = lab.guest().await;
    guest.expect("play bad", "No such game").await;
    guest.expect("play pile", "Your move: ").await;
}

#[tokio::test]
async fn a_rare_fault_costs_the_student_nothing_and_shows_in_the_status() {
    let lab = Lab::start().await;
    // Ann's first draw, which none of the check's deals has.
    let hers = 1 + crate::support::draw("7", 1, "ann", 0, 1_000_000_000);
    let trap = format!("function deal(draw) if draw(1000000000) == {hers} then oops() end return");
    add(&lab, "pile.lua", &PILE.replace("function deal(draw) return", &trap)).await.unwrap();
    let mut ann = lab.person("ann").await;
    ann.expect("play pile", "Your move: ").await;
    assert_has(&lab.admin("status").await, "The script of pile failed on 1 deal, last at: line 5");
}

#[tokio::test]
async fn the_house_replies_at_once() {
    let lab = Lab::start().await;
    let mut guest = lab.guest().await;
    guest.expect("play chomp house", "1 [!][#]").await;
    guest.expect("b1", "Your opponent plays a2.").await;
    guest.expect("a1", "Sorry, you lose.").await;
    guest.expect("play hog easy", "Moves: 1 to 6").await;
    guest.expect("1", "Your opponent plays").await;
}

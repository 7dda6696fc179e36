//! Scripts in tournaments and homework, and in their exports.

use super::{PILE, add, export_and_verify};
use crate::support::{Bot, Lab, assert_has};

async fn take_ones(bot: &mut Bot, until: &str) -> serde_json::Value {
    loop {
        if let Some(event) = bot.ok("one").await.find(until) {
            return event.clone();
        }
    }
}

#[tokio::test]
async fn homework_keeps_its_version_through_a_change_and_a_restart_and_verifies() {
    let lab = Lab::start().await;
    add(&lab, "pile.lua", PILE).await.unwrap();
    let mut ann = lab.bot("ann").await;
    lab.admin("homework create hw games=pile rounds=4 due=7d").await;
    ann.ok("attempt hw").await;
    ann.ok("forfeit").await;
    ann.ok("one").await;
    let before = ann.prompt.clone();
    add(&lab, "pile.lua", &PILE.replace("turns = 6", "turns = 9")).await.unwrap();

    let lab = lab.restart().await;
    let mut ann = lab.bot("ann").await;
    ann.ok("attempt hw").await;
    assert_eq!(ann.prompt, before);
    assert_eq!(take_ones(&mut ann, "attempt_over").await["accuracy"], 750_000);
    assert_eq!(ann.ok("review hw 2").await.the("review")["accuracy"], 1_000_000);
    ann.ok("play pile").await;
    assert_eq!(ann.prompt["turns"], 9);

    let mut export = export_and_verify(&lab, "homework hw").await;
    assert_eq!(export["scripts"][0]["source"], PILE);
    export["rows"][0]["history"][0]["rounds"][1]["moves"][0] = "two".into();
    std::fs::write(lab.data().join("forged.json"), export.to_string()).unwrap();
    assert_has(&lab.command("verify forged.json").await.unwrap_err(), "do not follow");
}

#[tokio::test]
async fn homework_against_the_house_verifies() {
    let lab = Lab::start().await;
    let mut ann = lab.bot("ann").await;
    lab.admin("homework create hw games=hunt,chomp rounds=2 due=7d").await;
    ann.ok("attempt hw").await;
    ann.ok("1").await;
    let lab = lab.restart().await;
    let mut ann = lab.bot("ann").await;
    ann.ok("attempt hw").await;
    while let Some(made) = ann.prompt["moves"].get(0).cloned() {
        ann.ok(made.to_string().trim_matches('"')).await;
    }
    let export = export_and_verify(&lab, "homework hw").await;
    assert_eq!(export["rows"][0]["history"][0]["rounds"][1]["outcome"], "lost");
}

#[tokio::test]
async fn a_tournament_of_scripts_outlasts_a_restart_and_verifies() {
    let lab = Lab::start().await;
    add(&lab, "pile.lua", PILE).await.unwrap();
    lab.admin("tournament create lab games=pile rounds=2 rank=skill break=0s").await;
    let mut ann = lab.bot("ann").await;
    ann.ok("join").await;
    lab.admin("tournament start lab").await;
    ann.wait_for_prompt("begin").await;
    ann.ok("").await;
    ann.ok("one").await;
    let before = ann.prompt["pile"].clone();
    lab.command("game remove pile").await.unwrap();

    let lab = lab.restart().await;
    let mut ann = lab.bot("ann").await;
    lab.admin("tournament resume lab").await;
    ann.wait_for_prompt("pile").await;
    assert_eq!(ann.prompt["pile"], before);
    take_ones(&mut ann, "game_over").await;
    ann.wait_for_prompt("begin").await;
    lab.admin("tournament next lab").await;
    let export = export_and_verify(&lab, "tournament lab").await;
    assert_eq!(export["entrants"][0]["accuracy"], 500_000);
}

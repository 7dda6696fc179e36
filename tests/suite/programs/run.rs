//! `gamehall run`: the starters, a beginner's mistakes, and handing in.

#![cfg(unix)]

use std::path::Path;

use serde_json::Value;
use tokio::process::Command;

use crate::support::{Lab, PASSWORD, assert_has, eventually, gamehall, run};

/// Perfect at Guess the Number, with a Windows line end and stray spaces.
const HALVING: &str =
    r"while read game low high tries; do printf ' %s \r\n' $(((low + high) / 2)); done";

async fn run_script(flags: &str, script: &str) -> Result<String, String> {
    let mut command = gamehall(Path::new("."));
    command.env("GAMEHALL_PASSWORD", PASSWORD).arg("run").args(flags.split(' '));
    run(command.args(["--", "sh", "-c", script])).await
}

fn accuracy(report: &str) -> u64 {
    serde_json::from_str::<Value>(report).unwrap()["accuracy"].as_u64().unwrap()
}

#[tokio::test]
async fn practice_reports_the_accuracy_and_the_costliest_moves() {
    assert_eq!(accuracy(&run_script("--game guess --json", HALVING).await.unwrap()), 1_000_000);
    let poor = "while read question; do echo 1; done";
    let report = run_script("--game guess,target --rounds 6 --seed 1", poor).await.unwrap();
    assert_eq!(report.matches("a best answer is").count(), 3, "{report}");
    assert_eq!(run_script("--game guess,target --rounds 6 --seed 1", poor).await, Ok(report));
}

#[tokio::test]
async fn each_mistake_gets_its_own_message_with_the_question() {
    for (script, message) in [
        ("exit 0", "exited without answering"),
        ("read question; kill -SEGV $$", "crashed"),
        ("read question; printf 50; sleep 60", "flush"),
        ("read question; printf 'Your guess: '; sleep 60", "standard error"),
        ("read question; echo 'low is 1'; sleep 60", "\"low is 1\", which is not a move"),
        ("read question; printf '50\\n50\\n'; sleep 60", "a second line"),
        ("read question; echo 101; sleep 60", "a whole number from 1 to 100"),
        ("yes 50", "without end"),
        ("yes ''", "without end"),
    ] {
        let timeout = if script.contains("printf") && !script.contains("\\n") { 0.5 } else { 60.0 };
        let said =
            run_script(&format!("--game guess --timeout {timeout}"), script).await.unwrap_err();
        assert_has(&said, message);
        assert_has(&said, "The question was: guess 1 100 6");
    }
    let missing = run(gamehall(Path::new(".")).args(["run", "--", "./no-such-bot"])).await;
    assert_has(&missing.unwrap_err(), "was not found");
}

#[tokio::test]
async fn what_a_program_prints_once_its_input_has_ended_is_no_answer() {
    let once_more = format!("{HALVING}; echo 50");
    assert_eq!(accuracy(&run_script("--game guess --json", &once_more).await.unwrap()), 1_000_000);
}

#[tokio::test]
async fn a_program_gets_no_password_and_its_children_are_not_left_running() {
    // The child holds standard error open, so `run_script` would wait for it if it lived.
    let script = "sleep 600 & read question; echo \"[$GAMEHALL_PASSWORD]\"; wait";
    assert_has(&run_script("--game guess", script).await.unwrap_err(), "printed \"[]\"");
}

#[tokio::test]
async fn a_program_that_cannot_play_costs_no_attempt_and_one_that_stops_is_continued() {
    let lab = Lab::start().await;
    drop(lab.bot("ann").await);
    lab.admin("homework create hw games=guess rounds=50 due=1h attempts=2").await;
    let flags = format!("--server {} --name ann --attempt hw --json", lab.address());
    assert_has(&run_script(&flags, "echo hello").await.unwrap_err(), "no attempt was used");

    // Ten practice games take at most 60 questions.
    let tires = format!(
        "n=0; {}",
        HALVING.replace("do printf", "do n=$((n + 1)); [ $n -gt 90 ] && exit 3; printf")
    );
    assert_has(&run_script(&flags, &tires).await.unwrap_err(), "the same command continues it");
    assert_has(&run_script(&flags, "echo hello").await.unwrap_err(), "a practice game failed");
    assert_eq!(accuracy(&run_script(&flags, HALVING).await.unwrap()), 1_000_000);
    let sheet = lab.sheet("export homework hw").await;
    assert_eq!(
        (sheet.cell("ann", "attempts"), sheet.cell("ann", "accuracy_millionths")),
        ("1", "1000000")
    );
}

#[tokio::test]
async fn a_program_plays_casual_games_and_a_tournament() {
    let lab = Lab::start().await;
    lab.bot("ann").await.ok("1").await;
    let flags = format!("--server {} --name ann --json", lab.address());
    assert_has(
        &run_script(&format!("{flags} --game guess --rounds 3"), HALVING).await.unwrap(),
        "\"games\":3",
    );

    lab.admin("tournament create lab games=guess rounds=2 break=0s").await;
    let start = eventually(async || lab.server.admin("tournament start lab").await.is_ok());
    let flags = format!("{flags} --join lab");
    let (report, ()) = tokio::join!(run_script(&flags, HALVING), start);
    assert_has(&report.unwrap(), "\"accuracy\":1000000,\"games\":2");

    lab.admin("tournament create off games=guess").await;
    let cancel = async {
        eventually(async || lab.admin("standings off").await.contains("ann")).await;
        lab.admin("tournament cancel off").await;
    };
    let flags = flags.replace("--join lab", "--join off");
    let (report, _) = tokio::join!(run_script(&flags, HALVING), cancel);
    assert_has(&report.unwrap_err(), "was cancelled");
}

#[tokio::test]
#[ignore = "needs g++ and python3"]
async fn both_starters_play_all_six_games_legally_and_alike() {
    let desk = tempfile::tempdir().unwrap();
    let desk = desk.path();
    for (language, file) in [("cpp", "bot.cpp"), ("python", "bot.py")] {
        run(gamehall(desk).args(["starter", language, "--output", file])).await.unwrap();
    }
    assert!(run(gamehall(desk).args(["starter", "cpp", "--output", "bot.cpp"])).await.is_err());
    let flags = ["-std=c++11", "-Wall", "-Werror", "bot.cpp", "-o", "bot"];
    run(Command::new("g++").current_dir(desk).args(flags)).await.unwrap();

    let play = async |program: &[&str]| {
        run(gamehall(desk).args(["run", "--seed", "1", "--json", "--"]).args(program))
            .await
            .unwrap()
    };
    let report = play(&["./bot"]).await;
    assert!((1..600_000).contains(&accuracy(&report)), "{report}");
    assert_eq!(play(&["python3", "bot.py"]).await, report);
}

//! `gamehall run` with the C++ starter, against the same questions with nothing but the pipes.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::servers::{folder, run};
use crate::{Row, Target, progress};

const TURNS: usize = 9;
const PRACTICE: &str = "run --seed 1 --rounds 6000 --";

pub(crate) async fn practice() -> Result<Vec<Row>> {
    let folder = folder()?;
    let path = folder.path();
    run(path, "starter cpp --output bot.cpp").await?;
    let compiled = Command::new("g++").args(["bot.cpp", "-o", "bot"]).current_dir(path).status();
    ensure!(compiled.context("this part needs g++")?.success());
    fs::write(path.join("listen.sh"), "tee questions | ./bot")?;
    run(path, &format!("{PRACTICE} sh listen.sh")).await?;
    let questions = fs::read_to_string(path.join("questions"))?;

    let micros_each =
        |started: Instant| started.elapsed().as_secs_f64() * 1e6 / questions.lines().count() as f64;
    let (mut ours, mut bare) = (Vec::new(), Vec::new());
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        let started = Instant::now();
        run(path, &format!("{PRACTICE} ./bot")).await?;
        ours.push(micros_each(started));
        let started = Instant::now();
        ping_pong(path, &questions)?;
        bare.push(micros_each(started));
    }
    Ok(vec![Row {
        work: "A question of `gamehall run`".into(),
        unit: "us",
        ours,
        baseline: ("ping-pong", bare),
        target: Target::AtMost(2.0),
    }])
}

fn ping_pong(folder: &Path, questions: &str) -> Result<()> {
    let mut bot =
        Command::new(folder.join("bot")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut input, output) = bot.stdin.take().zip(bot.stdout.take()).context("no pipes")?;
    let mut answers = BufReader::new(output).lines();
    for question in questions.split_inclusive('\n') {
        input.write_all(question.as_bytes())?;
        answers.next().context("the starter stopped")??;
    }
    drop(input);
    ensure!(bot.wait()?.success());
    Ok(())
}

//! Scripts: a solve from nothing, and a class whose every game needs one.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use tokio::process::Command;
use tokio::time::sleep;

use crate::homework::{STUDENTS, THOUGHT, TURN, begin, beside_a_bystander};
use crate::link::{Link, contains};
use crate::servers::{Process, folder, run};
use crate::throughput::JSON_PROMPT;
use crate::{Row, Target, progress};

/// Few and light outcomes, long positions, and many outcomes. Each has the deals for Lua to search.
const SOLVED: [(&str, &str); 3] = [("exact", "300"), ("bridges", "300"), ("hog", "5")];
const TURNS_OF_SOLVING: usize = 15;

pub(crate) async fn cold_solves() -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (game, deals) in SOLVED {
        rows.push(cold_solve(game, deals).await?);
    }
    Ok(rows)
}

/// The two sides draw different deals, so their times are compared for each position.
async fn cold_solve(game: &str, deals: &str) -> Result<Row> {
    let (folder, project) = (folder()?, Path::new(env!("CARGO_MANIFEST_DIR")));
    let file = format!("{game}.lua");
    std::fs::copy(project.join("config/games").join(&file), folder.path().join(&file))?;
    let (mut ours, mut plain) = (Vec::new(), Vec::new());
    for _ in progress(TURNS_OF_SOLVING).wrap_iter(0..TURNS_OF_SOLVING) {
        let report = run(folder.path(), &format!("game check {file}")).await?;
        let figure = |label: &str| {
            let (_, rest) = report.split_once(label).context("`game check` has changed")?;
            anyhow::Ok(rest.split(' ').next().unwrap_or_default().parse::<f64>()?)
        };
        ours.push(figure("Time to solve one: ")? * 1e3 / figure("Positions in a deal: ")?);

        let mut lua = Command::new("lua5.4");
        lua.arg(project.join("benches/load/search.lua")).args([&file, deals]);
        let output = lua.current_dir(folder.path()).output().await.context("this needs lua5.4")?;
        let printed = String::from_utf8(output.stdout)?;
        let (seconds, positions) = printed.trim().split_once('\t').context("the search failed")?;
        plain.push(seconds.parse::<f64>()? * 1e6 / positions.parse::<f64>()?);
    }
    Ok(Row {
        work: format!("A cold solve of `{game}`, for each position"),
        unit: "us",
        ours,
        baseline: ("lua5.4", plain),
        target: Target::AtMost(1.5),
    })
}

pub(crate) async fn deadline() -> Result<Vec<Row>> {
    let folder = folder()?;
    let server = Process::gamehall(folder.path()).await?;
    run(folder.path(), "admin homework create hw games=exact due=1h").await?;
    let mut class = begin(&server).await?;
    let turn = async || {
        let playing = class.iter_mut().enumerate().map(|(number, link)| skip_coins(number, link));
        try_join_all(playing).await?;
        Ok(())
    };
    Ok(vec![beside_a_bystander("A bystander while 300 hand in `exact`, p99", &server, turn).await?])
}

async fn skip_coins(number: usize, link: &mut Link) -> Result<()> {
    let started = Instant::now();
    sleep(THOUGHT * number as u32 / STUDENTS as u32).await;
    while started.elapsed() < TURN {
        let reply = link.ask(b"skip\n", JSON_PROMPT).await?;
        ensure!(contains(reply, "\"moved\""), "not a move: {}", reply.escape_ascii());
        sleep(THOUGHT).await;
    }
    Ok(())
}

//! Scripts: a solve from nothing, and a class whose every game needs one.

use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use tokio::process::Command;
use tokio::time::sleep;

use crate::homework::{STUDENTS, THOUGHT, TURN, TURNS, begin, beside_a_bystander};
use crate::link::{Link, contains};
use crate::servers::{Process, folder, run};
use crate::throughput::JSON_PROMPT;
use crate::{Row, Target, median, progress};

/// The two sides draw different deals, so their times are compared for each position.
pub(crate) async fn cold_solve() -> Result<Vec<Row>> {
    let (folder, project) = (folder()?, Path::new(env!("CARGO_MANIFEST_DIR")));
    std::fs::copy(project.join("config/games/exact.lua"), folder.path().join("exact.lua"))?;
    let (mut ours, mut plain) = (Vec::new(), Vec::new());
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        let report = run(folder.path(), "game check exact.lua").await?;
        let figure = |label: &str| {
            let (_, rest) = report.split_once(label).context("`game check` has changed")?;
            anyhow::Ok(rest.split(' ').next().unwrap_or_default().parse::<f64>()?)
        };
        ours.push(figure("Time to solve one: ")? * 1e3 / figure("Positions in a deal: ")?);

        let mut lua = Command::new("lua5.4");
        lua.arg(project.join("benches/load/search.lua")).args(["exact.lua", "300"]);
        let output = lua.current_dir(folder.path()).output().await.context("this needs lua5.4")?;
        let printed = String::from_utf8(output.stdout)?;
        let (seconds, positions) = printed.trim().split_once('\t').context("the search failed")?;
        plain.push(seconds.parse::<f64>()? * 1e6 / positions.parse::<f64>()?);
    }
    Ok(vec![Row {
        work: "A cold solve of `exact`, for each position".into(),
        unit: "us",
        ours: median(ours),
        baseline: ("lua5.4", median(plain)),
        target: Target::AtMost(1.5),
    }])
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

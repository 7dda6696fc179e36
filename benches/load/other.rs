//! This build against another, such as an earlier release, or the same code before a change.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tokio::process::Command;

use crate::link::{Link, PROMPT, on_each};
use crate::servers::{Process, THIS_BUILD, folder};
use crate::throughput::{CONNECTIONS, Side, compare_cpu};
use crate::{Row, Target};

const VARIABLE: &str = "OTHER_GAMEHALL";
const LINES_COUNTED_ON_A_CONNECTION: usize = 50;

pub(crate) async fn compare() -> Result<Vec<Row>> {
    let Some(other) = std::env::var_os(VARIABLE).map(PathBuf::from) else {
        println!("{VARIABLE} names no other build, so the rows that need one are left out.");
        return Ok(Vec::new());
    };
    let (this, other) = (Path::new(THIS_BUILD), &other.canonicalize()?);
    let mut rows = Vec::new();
    for (work, line) in [("Menu round trip", "4\n"), ("A durable game", "3\n")] {
        let (our_folder, their_folder) = (folder()?, folder()?);
        let mut ours = Side::of_build(this, our_folder.path()).await?;
        let mut theirs = Side::of_build(other, their_folder.path()).await?;
        let (ours, theirs) = compare_cpu(&mut ours, &mut theirs, line).await?;
        rows.push(Row {
            work: format!("{work}, server CPU"),
            unit: "us",
            ours,
            baseline: ("other build", theirs),
            target: Target::AtMost(1.0),
        });
        rows.push(Row {
            work: format!("{work}, outside the kernel"),
            unit: "instructions",
            ours: vec![instructions(this, line).await?],
            baseline: ("other build", vec![instructions(other, line).await?]),
            target: Target::None,
        });
    }
    Ok(rows)
}

/// For each reply. Unlike a time, this hardly depends on what else the machine is doing.
async fn instructions(build: &Path, line: &'static str) -> Result<f64> {
    let folder = folder()?;
    let server =
        Process::under_callgrind(build, folder.path()).await.context("this needs valgrind")?;
    let mut links = Link::players(server.address, CONNECTIONS).await?;
    let control = async |flag: &str| {
        let mut command = Command::new("callgrind_control");
        let output = command.args([flag, &server.id()?.to_string()]).output().await?;
        ensure!(output.status.success(), "callgrind_control {flag} failed");
        Ok(())
    };
    control("--zero").await?;
    on_each(&mut links, |_, mut link| async move {
        for _ in 0..LINES_COUNTED_ON_A_CONNECTION {
            link.ask(line.as_bytes(), PROMPT).await?;
        }
        Ok((link, ()))
    })
    .await?;
    control("--dump").await?;
    let profile = std::fs::read_to_string(folder.path().join("callgrind.1"))?;
    let total = profile.lines().find_map(|line| line.strip_prefix("totals: "));
    let total: f64 = total.context("callgrind wrote no total")?.parse()?;
    Ok(total / (CONNECTIONS * LINES_COUNTED_ON_A_CONNECTION) as f64)
}

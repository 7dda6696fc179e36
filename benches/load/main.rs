//! Measures the release server beside its baselines, on loopback. See docs/performance.md.
//!
//! `cargo bench` runs everything; `cargo bench -- menu games` runs the parts named.

mod browsers;
mod floor;
mod homework;
mod link;
mod other;
mod programs;
mod row;
mod scale;
mod scripts;
mod servers;
mod soak;
mod ssh;
mod tables;
mod term;
mod throughput;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use self::row::{Row, Target, percentile};

const PARTS: &[&str] = &[
    "menu",
    "ssh",
    "games",
    "other",
    "moves",
    "boards",
    "online",
    "round",
    "archive",
    "gradebook",
    "marks",
    "homework",
    "attempts",
    "solve",
    "exact",
    "tables",
    "run",
    "browsers",
    "soak",
];

fn main() -> Result<()> {
    let arguments: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    rlimit::increase_nofile_limit(u64::MAX)?;
    if let [role, length] = &arguments[..]
        && role == "floor"
    {
        return floor::serve(length.parse()?);
    }
    ensure!(cfg!(target_os = "linux"), "the benchmark reads /proc, so it needs Linux");
    ensure!(arguments.iter().all(|word| PARTS.contains(&word.as_str())), "the parts are {PARTS:?}");
    let parts = PARTS
        .iter()
        .filter(|part| arguments.is_empty() || arguments.iter().any(|word| word == *part));

    println!(
        "Per-player and per-address limits are lifted, and a password hash costs 8 KiB, not 19 MiB, except in `browsers`."
    );
    println!("Durability is as shipped. The soak takes ten minutes, and the rest about ten.");
    // One thread, so that the servers have the other cores.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let mut rows = Vec::new();
    for part in parts {
        eprintln!("Measuring: {part}");
        rows.extend(runtime.block_on(measure(part))?);
    }
    println!("\n{}", Row::heading());
    rows.iter().for_each(|row| println!("{row}"));
    Ok(())
}

async fn measure(part: &str) -> Result<Vec<Row>> {
    match part {
        "menu" => throughput::menu().await,
        "ssh" => ssh::menu().await,
        "games" => throughput::games().await,
        "other" => other::compare().await,
        "moves" => throughput::moves().await,
        "boards" => throughput::boards().await,
        "online" => scale::online().await,
        "round" => scale::round().await,
        "archive" => term::archive().await,
        "gradebook" => term::gradebook().await,
        "marks" => term::marks().await,
        "homework" => homework::deadline().await,
        "attempts" => homework::attempts().await,
        "solve" => scripts::cold_solves().await,
        "exact" => scripts::deadline().await,
        "tables" => tables::moves().await,
        "run" => programs::practice().await,
        "browsers" => browsers::coming_back().await,
        _ => soak::run().await,
    }
}

fn progress(steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("  {wide_bar} {pos}/{len}");
    ProgressBar::new(steps as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

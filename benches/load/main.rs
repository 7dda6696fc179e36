//! Measures the release server beside its baselines, on loopback. See docs/performance.md.
//!
//! `cargo bench` runs everything; `cargo bench -- menu games` runs the parts named.

mod browsers;
mod floor;
mod homework;
mod link;
mod programs;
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

const PARTS: &[&str] = &[
    "menu",
    "ssh",
    "games",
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

/// One line of the table: a figure, what it is compared with, and the bound on their ratio.
struct Row {
    work: String,
    unit: &'static str,
    ours: f64,
    baseline: (&'static str, f64),
    target: Target,
}

enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// The figure is only reported.
    None,
}

impl std::fmt::Display for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { work, unit, ours, baseline: (baseline, theirs), target } = self;
        let ratio = ours / theirs;
        let judge = |bound: &str, limit: f64, is_met: bool| {
            format!("{bound} {limit:<4} {}", if is_met { "met" } else { "MISSED" })
        };
        let verdict = match *target {
            Target::AtMost(limit) => judge("<=", limit, ratio <= limit),
            Target::AtLeast(limit) => judge(">=", limit, ratio >= limit),
            Target::None => "none".into(),
        };
        let work = format!("{work} ({unit})");
        write!(f, "{work:<48} {ours:>9.1} {theirs:>9.1} {baseline:<14} {ratio:>6.2}x {verdict}")
    }
}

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
    println!(
        "\n{:<48} {:>9} {:>9} {:<14} {:>7} Target",
        "Work", "Gamehall", "Baseline", "", "Ratio"
    );
    rows.iter().for_each(|row| println!("{row}"));
    Ok(())
}

async fn measure(part: &str) -> Result<Vec<Row>> {
    match part {
        "menu" => throughput::menu().await,
        "ssh" => ssh::menu().await,
        "games" => throughput::games().await,
        "moves" => throughput::moves().await,
        "boards" => throughput::boards().await,
        "online" => scale::online().await,
        "round" => scale::round().await,
        "archive" => term::archive().await,
        "gradebook" => term::gradebook().await,
        "marks" => term::marks().await,
        "homework" => homework::deadline().await,
        "attempts" => homework::attempts().await,
        "solve" => scripts::cold_solve().await,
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

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn p99(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() * 99 / 100]
}

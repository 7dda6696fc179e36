//! Servers and clients for the tests. Every wait is for something to arrive, and has a limit.

mod bot;
mod class;
mod lab;
mod person;
mod process;
mod raw;

use std::path::{Path, PathBuf};
use std::time::Duration;

pub(crate) use bot::{Bot, best_answer};
pub(crate) use class::{Sheet, class_list, contest, marked_contest};
pub(crate) use lab::{Lab, SEED};
pub(crate) use person::Person;
pub(crate) use process::{Process, gamehall, run};
pub(crate) use raw::{Raw, get};
use sha2::{Digest, Sha256};

pub(crate) const PASSWORD: &str = "opensesame";
const PATIENCE: Duration = Duration::from_secs(120);

pub(crate) async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future).await.expect("waited too long")
}

/// For the few changes that nothing announces.
pub(crate) async fn eventually(mut is_so: impl AsyncFnMut() -> bool) {
    soon(async {
        while !is_so().await {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    })
    .await;
}

/// Moves the clock of a server in this process forward. It needs a single-threaded test.
pub(crate) async fn skip(seconds: u64) {
    tokio::time::pause();
    tokio::time::advance(Duration::from_secs(seconds)).await;
    tokio::time::resume();
}

/// The manual's deal formula, written apart from the server's.
pub(crate) fn draw(seed: &str, round: u64, name: &str, index: u32, among: u64) -> u64 {
    let hash = Sha256::digest(format!("{seed}:{round}:{name}:{index}"));
    (u64::from_be_bytes(hash[..8].try_into().unwrap()) >> 16) % among
}

/// The number to guess in a player's nth casual game.
pub(crate) fn secret(name: &str, game: u64) -> u64 {
    1 + draw(&SEED.to_string(), game, name, 0, 100)
}

/// A point that wins, or loses, a player's nth casual game.
pub(crate) fn point(name: &str, game: u64, wins: bool) -> String {
    let dice = [0, 1, 2].map(|index| 1 + draw(&SEED.to_string(), game, name, index, 6));
    (1..=6).find(|point| dice.contains(point) == wins).unwrap().to_string()
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// The files in a folder that hold `text` anywhere in their bytes.
pub(crate) fn files_holding(folder: &Path, text: &str) -> Vec<PathBuf> {
    // Another process reads them, because closing a file would drop this one's locks on it.
    let mut grep = std::process::Command::new("grep");
    let found = grep.args(["-rlaF", "-e", text]).arg(folder).output().unwrap();
    assert!(matches!(found.status.code(), Some(0 | 1)), "{found:?}");
    String::from_utf8(found.stdout).unwrap().lines().map(PathBuf::from).collect()
}

/// Settings for a test, one `section.key = value` to a line, over ones that make it quick.
fn settings(overrides: &str) -> String {
    let quick = ["accounts.hash_memory_kib = 8", "limits.lines_per_second = 0"];
    let kept = quick.iter().filter(|line| !overrides.contains(line.split(' ').next().unwrap()));
    kept.chain([&overrides]).map(|line| format!("{line}\n")).collect()
}

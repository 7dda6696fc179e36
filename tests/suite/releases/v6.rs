//! Version 6 of the database: an added script, homework with its files, a Swiss tournament and ratings.

use std::fs;

use serde_json::json;

use super::{Release, holds};
use crate::support::{Sheet, assert_has, gamehall, run};

const RELEASE: Release = Release("v6");

/// Each file, and the words after `gamehall export` that printed it.
const EXPORTS: [(&str, &str); 3] = [
    ("gradebook.csv", "gradebook"),
    ("hw.csv", "homework hw"),
    ("cup.json", "tournament cup --format json"),
];

#[tokio::test]
async fn every_export_is_as_it_was_and_verifies() {
    let lab = RELEASE.open().await;
    for (file, words) in EXPORTS {
        let now = lab.command(&format!("export {words}")).await.unwrap();
        RELEASE.assert_still_exported(&now, file);
    }
    for file in ["hw2.json", "cup.json"] {
        fs::copy(RELEASE.path(file), lab.data().join(file)).unwrap();
        let mut verify = gamehall(lab.data());
        assert_has(&run(verify.args(["verify", file])).await.unwrap(), "Verified");
    }
}

#[tokio::test]
async fn the_script_the_files_and_the_ratings_are_as_they_were() {
    let lab = RELEASE.open().await;
    let mut ana = Sheet::read(&RELEASE.read("logins.csv")).log_in(lab.address(), "Ana.A").await;
    assert_eq!(ana.ok("script darts").await.the("script")["version"], "7802b5073a13");
    assert_has(ana.ok("source hw").await.the("source")["source"].as_str().unwrap(), "lru_cache");
    let board = ana.ok("leaderboard hunt").await;
    let leader = json!({ "name": "Zoë.E", "rating": 1720, "games": 2 });
    assert!(holds(&board.the("leaderboard")["rows"][0], &leader), "{board:?}");
    ana.ok("play darts").await;
    assert_eq!(ana.prompt["moves"], json!([1, 2, 3, 4, 5, 6]));
}

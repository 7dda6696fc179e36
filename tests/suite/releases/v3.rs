//! Version 3 of the database: sections, a make-up and two pieces of homework.

use std::fs;

use serde_json::json;

use super::{Release, holds};
use crate::support::{Sheet, assert_has, gamehall, run};

const RELEASE: Release = Release("v3");

/// Each file, and the words after `gamehall export` that printed it.
const EXPORTS: [(&str, &str); 5] = [
    ("gradebook.csv", "gradebook"),
    ("gradebook.json", "gradebook --format json"),
    ("hw1.json", "homework hw1 --format json"),
    ("hw2.csv", "homework hw2"),
    ("a.json", "tournament a --format json"),
];

#[tokio::test]
async fn every_export_is_as_it_was_and_verifies() {
    let lab = RELEASE.open().await;
    for (file, words) in EXPORTS {
        RELEASE
            .assert_still_exported(&lab.command(&format!("export {words}")).await.unwrap(), file);
    }
    for file in ["hw1.json", "a.json"] {
        fs::copy(RELEASE.path(file), lab.data().join(file)).unwrap();
        let mut verify = gamehall(lab.data());
        assert_has(&run(verify.args(["verify", file])).await.unwrap(), "Verified");
    }
}

#[tokio::test]
async fn an_attempt_goes_on_and_sections_staff_and_puzzles_are_as_they_were() {
    let lab = RELEASE.open().await;
    let mut di = Sheet::read(&RELEASE.read("logins.csv")).log_in(lab.address(), "Di.D").await;
    assert_eq!(di.ok("puzzles").await.the("puzzles")["puzzles"][0]["games"], 1);
    let reply = di.ok("attempt hw2").await;
    assert!(holds(reply.the("attempt_started"), &json!({ "attempt": 1, "continued": true })));
    assert_has(&lab.admin("staff").await, "tess");
    assert_has(
        &lab.admin("tournament create c counts=c rank=skill section=Lab B").await,
        "for 2 students",
    );
}

//! What version 3 of the database stored, in `tests/fixtures/v3`, opens whole.
//!
//! The folder holds a made-up class with sections, a make-up and two pieces of homework. Its
//! passwords and host key protect nothing. Later releases must pass these tests unchanged, on
//! unchanged files, and may only add fields and columns.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::support::{Lab, Sheet, assert_has, gamehall, run};

/// Each file, and the words after `gamehall export` that printed it.
const EXPORTS: [(&str, &str); 5] = [
    ("gradebook.csv", "gradebook"),
    ("gradebook.json", "gradebook --format json"),
    ("hw1.json", "homework hw1 --format json"),
    ("hw2.csv", "homework hw2"),
    ("a.json", "tournament a --format json"),
];

fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/fixtures/v3", name].iter().collect()
}

fn read(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap()
}

async fn open() -> Lab {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(fixture("gamehall.db"), folder.path().join("gamehall.db")).unwrap();
    Lab::in_folder(folder, "").await
}

/// The earlier versions' files may never change, so they cannot share theirs.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, then)| holds(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

#[tokio::test]
async fn every_export_is_as_it_was_and_verifies() {
    let lab = open().await;
    for (file, words) in EXPORTS {
        let (now, then) = (lab.command(&format!("export {words}")).await.unwrap(), read(file));
        if file.ends_with(".json") {
            assert!(holds(&now.parse().unwrap(), &then.parse().unwrap()), "{file}: {now}");
        } else {
            assert_eq!(now.lines().count(), then.lines().count(), "{file}");
            assert!(
                now.lines().zip(then.lines()).all(|(now, then)| now.starts_with(then)),
                "{now}"
            );
        }
    }
    for file in ["hw1.json", "a.json"] {
        fs::copy(fixture(file), lab.data().join(file)).unwrap();
        let mut verify = gamehall(lab.data());
        assert_has(&run(verify.args(["verify", file])).await.unwrap(), "Verified");
    }
}

#[tokio::test]
async fn an_attempt_goes_on_and_sections_staff_and_puzzles_are_as_they_were() {
    let lab = open().await;
    let mut di = Sheet::read(&read("logins.csv")).log_in(lab.address(), "Di.D").await;
    assert_eq!(di.ok("puzzles").await.the("puzzles")["puzzles"][0]["games"], 1);
    let reply = di.ok("attempt hw2").await;
    assert!(holds(reply.the("attempt_started"), &json!({ "attempt": 1, "continued": true })));
    assert_has(&lab.admin("staff").await, "tess");
    assert_has(
        &lab.admin("tournament create c counts=c rank=skill section=Lab B").await,
        "for 2 students",
    );
}

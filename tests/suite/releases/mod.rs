//! What each release stored, in `tests/fixtures`, opens whole.
//!
//! The files never change, and these tests change only for a break that the changelog lists. The
//! classes are made up, and their passwords, tokens and host keys protect nothing.

mod v1;
mod v2;
mod v3;
mod v6;

use std::fs;
use std::path::PathBuf;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Lab, Sheet};

/// A folder of `tests/fixtures`.
struct Release(&'static str);

impl Release {
    fn path(&self, file: &str) -> PathBuf {
        [env!("CARGO_MANIFEST_DIR"), "tests/fixtures", self.0, file].iter().collect()
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    fn data_folder(&self) -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::copy(self.path("gamehall.db"), folder.path().join("gamehall.db")).unwrap();
        folder
    }

    async fn open(&self) -> Lab {
        Lab::in_folder(self.data_folder(), "").await
    }

    /// Fields and columns may have been added since, and those of `is_dropped` taken away.
    fn assert_still_exported(&self, now: &str, file: &str) {
        let mut then = self.read(file);
        // Its first student has 100 in open homework, which has been `played` since 0.4.0.
        match (self.0, file) {
            ("v3", "gradebook.csv") => then = then.replacen(",,open", ",100.00,played", 1),
            ("v3", "gradebook.json") => {
                let compact = then.parse::<Value>().unwrap().to_string();
                then = compact.replacen(r#"null,"status":"open""#, r#"100.0,"status":"played""#, 1);
            }
            _ => {}
        }
        if file.ends_with(".json") {
            let mut then: Value = then.parse().unwrap();
            then.as_object_mut().unwrap().retain(|field, _| !is_dropped(file, field));
            for row in then.get_mut("rows").and_then(Value::as_array_mut).into_iter().flatten() {
                row.as_object_mut().unwrap().retain(|field, _| !is_dropped(file, field));
            }
            assert!(holds(&now.parse().unwrap(), &then), "{file}: {now}");
            return;
        }
        let (now, then) = (Sheet::read(now), Sheet::read(&then));
        let kept: Vec<&str> =
            then.header.split(',').filter(|column| !is_dropped(file, column)).collect();
        assert!(now.header.starts_with(&kept.join(",")), "{file}: {}", now.header);
        for column in kept {
            assert_eq!(now.column(column), then.column(column), "{file}: {column}");
        }
    }
}

/// As the changelog of 0.4.0 lists them.
fn is_dropped(file: &str, name: &str) -> bool {
    let is_about_a_tournament = name.ends_with("_place") || name.ends_with("_accuracy");
    file.starts_with("gradebook")
        && (is_about_a_tournament || ["played", "tournaments", "results"].contains(&name))
}

/// Whether all that was there is still there.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, then)| holds(&now[key], then)),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}

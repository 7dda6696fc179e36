//! Damaged files never cause a panic.

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::workbooks::{CLASS_SHEET, edited_workbook};
use super::*;
use crate::roster::check_any_bytes;

const ROUNDS: u64 = 20;

fn damaged(mut bytes: Vec<u8>, seed: u64) -> Vec<u8> {
    let pieces =
        ["\"", ",", ";", "\t", "\n", "\r", "\u{1b}", "İ", "\u{301}", "99999999999", "ZZZZZZZZ"];
    let mut rng = StdRng::seed_from_u64(seed);
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..bytes.len());
        match rng.random_range(0..3) {
            0 => bytes[at] = rng.random(),
            1 => drop(bytes.remove(at)),
            _ => drop(bytes.splice(at..at, pieces.choose(&mut rng).unwrap().bytes())),
        }
    }
    bytes
}

#[test]
fn damaged_samples_are_read_or_refused() {
    for file in SAMPLES {
        for seed in 0..ROUNDS {
            check_any_bytes(&damaged(sample_bytes(file), seed));
        }
    }
}

#[test]
fn workbooks_with_damaged_parts_are_read_or_refused() {
    for part in [CLASS_SHEET, "xl/workbook.xml", "xl/styles.xml", "xl/sharedStrings.xml"] {
        for seed in 0..ROUNDS {
            check_any_bytes(&edited_workbook(part, |bytes| damaged(bytes, seed)));
        }
    }
}

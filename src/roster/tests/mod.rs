mod any_bytes;
mod handouts;
mod hard;
mod marks;
mod planning;
mod reading;
mod refusals;
mod samples;
mod workbooks;

use super::{ClassList, Field, ReadOptions, read_class_list};
use crate::model::Student;

const SAMPLES: [&str; 8] = [
    "canvas.csv",
    "moodle.csv",
    "blackboard.xls",
    "brightspace.csv",
    "classroom.csv",
    "spreadsheet.csv",
    "names.txt",
    "workbook.xlsx",
];

fn sample_bytes(file: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/fixtures/rosters/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn sample(file: &str) -> ClassList {
    read(sample_bytes(file))
}

fn read(bytes: impl AsRef<[u8]>) -> ClassList {
    read_class_list(bytes.as_ref(), &ReadOptions::default()).unwrap()
}

fn columns(flags: &[(Field, &str)]) -> ReadOptions {
    let columns = flags.iter().map(|&(field, heading)| (field, heading.to_owned())).collect();
    ReadOptions { columns, ..ReadOptions::default() }
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    read_class_list(bytes.as_ref(), &ReadOptions::default()).unwrap_err().to_string()
}

/// `name|ID|user name|email|section`, without the empty ones at the end.
fn details(student: &Student) -> String {
    let parts = student.reveal();
    let all = [parts.full_name, parts.id, parts.user_name, parts.email, parts.section];
    all.join("|").trim_end_matches('|').to_owned()
}

fn students(list: &ClassList) -> Vec<String> {
    list.students.iter().map(|row| details(&row.student)).collect()
}

fn skipped(list: &ClassList) -> Vec<String> {
    list.skipped.iter().map(|one| format!("{}: {}", one.row, one.reason)).collect()
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in {text:?}");
}

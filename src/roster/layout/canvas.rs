//! Canvas's gradebook export.

use super::{Cells, MarkedStudent, System, Upload, marks_after};
use crate::model::{Joining, StudentParts};
use crate::roster::row::Record;
use crate::roster::skip::SkipReason;

/// The columns that an export can start with, in the only order that the importer accepts.
const FIRST_COLUMNS: [&str; 9] = [
    "Student",
    "LastName",
    "FirstName",
    "ID",
    "SIS User ID",
    "SIS Login ID",
    "Integration ID",
    "Root Account",
    "Section",
];
const POINTS_ROW: &str = "Points Possible";

pub(super) struct Canvas;

impl System for Canvas {
    fn description(&self) -> &'static str {
        "a Canvas export"
    }

    fn recognises(&self, headings: &Record) -> bool {
        // A teacher without the right to see SIS columns gets an export with none. What is left
        // is so like a hand-made sheet that only Canvas's exact spelling counts.
        let has_exactly = |heading| headings.cell(heading) == Some(heading);
        let has_name = has_exactly("Student") || has_exactly("LastName");
        headings.has("SIS User ID")
            || headings.has("SIS Login ID")
            || (has_name && has_exactly("ID") && has_exactly("Section"))
    }

    fn reason_to_skip(&self, record: &Record, student: &StudentParts) -> Option<SkipReason> {
        let is_blank = |heading| record.cell(heading).unwrap_or_default().is_empty();
        let is_nobody = student.id.is_empty() && student.user_name.is_empty();
        if is_nobody && (record.has_text(POINTS_ROW) || record.has_text("(read only)")) {
            Some(SkipReason::Points)
        } else if is_nobody && record.has_text("Manual Posting") {
            Some(SkipReason::Posting)
        } else if student.full_name.eq_ignore_ascii_case("Test Student") && is_blank("SIS User ID")
        {
            Some(SkipReason::TestStudent)
        } else {
            None
        }
    }

    fn spare_id<'a>(&self, record: &'a Record) -> Option<&'a str> {
        record.cell("ID")
    }

    fn columns_to_keep(&self) -> &'static [&'static str] {
        &FIRST_COLUMNS
    }

    fn word_for_excused(&self) -> Option<&'static str> {
        Some("EX")
    }

    fn upload(&self) -> Option<Upload> {
        Some(Upload::BlankErases)
    }

    fn joining(&self) -> Joining {
        Joining::Sentence
    }

    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        let headings = exported_columns(students);
        let (header, mut rows) = marks_after(&headings, assignments, students, |student| {
            headings.iter().map(|heading| cell(&student, heading)).collect()
        });
        let mut points = vec![String::new(); headings.len()];
        points[0] = POINTS_ROW.to_owned();
        points.resize(header.len(), "100".to_owned());
        rows.insert(0, points);
        (header, rows)
    }
}

/// The columns that were exported, and any others that the importer insists on beside them.
fn exported_columns(students: &[MarkedStudent]) -> Vec<&'static str> {
    let was_exported =
        |heading| students.iter().any(|one| one.student.source_cells().contains_key(heading));
    let name_is_split = was_exported("LastName") && !was_exported("Student");
    let is_wanted = |heading: &&'static str| match *heading {
        "Student" => !name_is_split,
        "LastName" | "FirstName" => name_is_split,
        "ID" | "Section" => true,
        "SIS Login ID" => was_exported("SIS Login ID") || was_exported("SIS User ID"),
        "SIS User ID" => was_exported("SIS User ID"),
        other => was_exported(other) && was_exported("SIS User ID"),
    };
    FIRST_COLUMNS.into_iter().filter(is_wanted).collect()
}

/// As exported or, for a student who came from another file, the nearest thing known.
fn cell(student: &StudentParts, heading: &str) -> String {
    if let Some(exported) = student.source_cells.get(heading) {
        // The export may have been through a spreadsheet, while the list has the ID in full.
        let is_the_id = |id: &str| !exported.is_empty() && id.trim_start_matches('0') == exported;
        let has_lost_zeros = heading == "SIS User ID" && is_the_id(&student.id);
        return if has_lost_zeros { student.id.clone() } else { exported.clone() };
    }
    match heading {
        "Student" => student.full_name.clone(),
        "LastName" => student.last_name.clone(),
        "FirstName" => student.first_name.clone(),
        "SIS User ID" => student.id.clone(),
        "SIS Login ID" => student.user_name.clone(),
        "Section" => student.section.clone(),
        _ => String::new(),
    }
}

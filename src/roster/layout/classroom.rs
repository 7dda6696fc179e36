//! Google Classroom's grades download.

use super::{Cells, MarkedStudent, System, marks_after};
use crate::model::StudentParts;
use crate::roster::row::Record;
use crate::roster::skip::SkipReason;

const HEADINGS: [&str; 3] = ["Last Name", "First Name", "Email Address"];

pub(super) struct Classroom;

impl System for Classroom {
    fn description(&self) -> &'static str {
        "a Google Classroom export"
    }

    /// A hand-made sheet may have the same three headings, but Classroom has no IDs or sections.
    fn recognises(&self, headings: &Record) -> bool {
        let foreign = ["ID", "Student ID", "Student Number", "Section", "Group"];
        HEADINGS.iter().all(|heading| headings.has(heading))
            && !foreign.iter().any(|heading| headings.has(heading))
    }

    fn reason_to_skip(&self, record: &Record, student: &StudentParts) -> Option<SkipReason> {
        if student.email.contains('@') {
            None
        } else if record.has_text("Points") {
            Some(SkipReason::Points)
        } else if student.full_name == "Date" {
            Some(SkipReason::Note(student.full_name.clone()))
        } else {
            None
        }
    }

    /// The teacher copies these in by hand, so the columns are those of Classroom's own sheet.
    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        marks_after(&HEADINGS, assignments, students, |student| {
            vec![student.last_name, student.first_name, student.email]
        })
    }
}

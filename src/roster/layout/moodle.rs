//! Moodle's list of participants, and its grades export.

use super::{Cells, MarkedStudent, System, marks_after};
use crate::model::Student;
use crate::roster::read::Record;

pub(super) struct Moodle;

impl System for Moodle {
    fn description(&self) -> &'static str {
        "a Moodle export"
    }

    fn recognises(&self, headings: &Record) -> bool {
        let own_columns = ["ID number", "Groups", "Institution"];
        headings.has("First name")
            && headings.has("Email address")
            && own_columns.iter().any(|heading| headings.has(heading))
    }

    fn can_identify(&self, student: &Student) -> bool {
        student.id().is_some() || student.email().is_some()
    }

    fn marks(&self, assignment: &str, students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        let headings = ["First name", "Last name", "ID number", "Email address"];
        marks_after(&headings, assignment, students, |student| {
            vec![student.first_name, student.last_name, student.id, student.email]
        })
    }
}

//! Blackboard's Grade Center download.

use super::{Cells, MarkedStudent, System, marks_after};
use crate::model::StudentParts;
use crate::roster::identity::Detail;
use crate::roster::row::Record;
use crate::roster::skip::SkipReason;

pub(super) struct Blackboard;

impl System for Blackboard {
    fn description(&self) -> &'static str {
        "a Blackboard export"
    }

    fn recognises(&self, headings: &Record) -> bool {
        let has_own_column = headings.has("Availability")
            || headings.has("Last Access")
            || headings.has_text("[Total Pts:");
        headings.has("Username") && has_own_column
    }

    fn reason_to_skip(&self, _record: &Record, student: &StudentParts) -> Option<SkipReason> {
        student.user_name.ends_with("_previewuser").then_some(SkipReason::TestStudent)
    }

    fn keys(&self) -> &'static [(&'static str, Detail)] {
        &[("Username", Detail::UserName)]
    }

    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        let headings = ["Last Name", "First Name", "Username", "Student ID"];
        marks_after(&headings, assignments, students, |student| {
            vec![student.last_name, student.first_name, student.user_name, student.id]
        })
    }
}

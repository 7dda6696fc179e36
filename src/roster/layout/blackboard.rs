//! Blackboard's Grade Center download.

use super::{Cells, MarkedStudent, System, Upload, marks_after};
use crate::model::{SourceCells, StudentParts};
use crate::roster::identity::Detail;
use crate::roster::row::{Record, Row};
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

    /// Such as `Gamehall lab1 [Total Pts: 100 Score] |4711`. Without its ID, each upload would make
    /// a new column. Of several with one name, the newest is kept.
    fn own_columns(&self, headings: &Row) -> SourceCells {
        let headings = headings.possible_headings().map(|(_, heading)| heading);
        let mut own: Vec<&str> = headings
            .filter(|one| one.starts_with("Gamehall ") && column_id(one).is_some())
            .collect();
        own.sort_by_key(|heading| column_id(heading));
        let name =
            |heading: &str| heading.split(['[', '|']).next().unwrap_or_default().trim().to_owned();
        own.into_iter().map(|heading| (name(heading), heading.to_owned())).collect()
    }

    fn upload(&self) -> Option<Upload> {
        Some(Upload::BlankUnknown)
    }

    fn keys(&self) -> &'static [(&'static str, Detail)] {
        &[("Username", Detail::UserName)]
    }

    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        let headings = ["Last Name", "First Name", "Username", "Student ID"];
        let as_imported = |name: &String| {
            let known = students.iter().filter_map(|one| one.student.source_cells().get(name));
            known.max_by_key(|heading| column_id(heading)).unwrap_or(name).clone()
        };
        let assignments: Vec<String> = assignments.iter().map(as_imported).collect();
        marks_after(&headings, &assignments, students, |student| {
            vec![student.last_name, student.first_name, student.user_name, student.id]
        })
    }
}

fn column_id(heading: &str) -> Option<u64> {
    heading.rsplit_once('|')?.1.trim().parse().ok()
}

//! Moodle's list of participants, and its grades export.

use super::{Cells, MarkedStudent, System, Upload, marks_after};
use crate::model::Joining;
use crate::roster::identity::Detail;
use crate::roster::row::Record;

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

    fn upload(&self) -> Option<Upload> {
        Some(Upload::BlankErases)
    }

    fn joining(&self) -> Joining {
        Joining::Commas
    }

    fn keys(&self) -> &'static [(&'static str, Detail)] {
        &[("ID number", Detail::Id), ("Email address", Detail::Email)]
    }

    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        let headings = ["First name", "Last name", "ID number", "Email address"];
        marks_after(&headings, assignments, students, |student| {
            vec![student.first_name, student.last_name, student.id, student.email]
        })
    }
}

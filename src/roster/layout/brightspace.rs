//! Brightspace's grades export.

use super::{Cells, MarkedStudent, System, Upload, marks_after};
use crate::roster::identity::Detail;
use crate::roster::row::Record;

const LAST_COLUMN: &str = "End-of-Line Indicator";

pub(super) struct Brightspace;

impl System for Brightspace {
    fn description(&self) -> &'static str {
        "a Brightspace export"
    }

    fn recognises(&self, headings: &Record) -> bool {
        headings.has("OrgDefinedId") || headings.has(LAST_COLUMN)
    }

    fn upload(&self) -> Option<Upload> {
        Some(Upload::BlankUnknown)
    }

    fn keys(&self) -> &'static [(&'static str, Detail)] {
        &[("OrgDefinedId", Detail::Id), ("Username", Detail::UserName)]
    }

    /// There are no names, because Brightspace's manual says not to import them.
    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        let assignments: Vec<String> =
            assignments.iter().map(|name| format!("{name} Points Grade")).collect();
        let (mut header, mut rows) =
            marks_after(&["OrgDefinedId", "Username"], &assignments, students, |student| {
                vec![as_exported(&student.id), as_exported(&student.user_name)]
            });
        header.push(LAST_COLUMN.to_owned());
        for row in &mut rows {
            row.push("#".to_owned());
        }
        (header, rows)
    }
}

/// The `#` also keeps an ID's leading zeros if the file passes through a spreadsheet.
fn as_exported(key: &str) -> String {
    if key.is_empty() { String::new() } else { format!("#{key}") }
}

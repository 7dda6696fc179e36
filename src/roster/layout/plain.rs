//! A hand-made spreadsheet or list of names, which has no system to go back to.

use super::{Cells, MarkedStudent, System, marks_after};
use crate::model::StudentParts;
use crate::roster::row::Record;

/// Holds its description.
pub(super) struct Plain(pub &'static str);

/// A heading, and how to get its cell.
type Column = (&'static str, fn(&StudentParts) -> &str);

const COLUMNS: [Column; 5] = [
    ("Name", |student| &student.full_name),
    ("Student ID", |student| &student.id),
    ("Username", |student| &student.user_name),
    ("Email", |student| &student.email),
    ("Section", |student| &student.section),
];

impl System for Plain {
    fn description(&self) -> &'static str {
        self.0
    }

    /// It is what remains when no system recognises a file.
    fn recognises(&self, _headings: &Record) -> bool {
        false
    }

    /// Gives back what the teacher gave: a column that is empty for everyone is left out.
    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>) {
        let everyone: Vec<StudentParts> = students.iter().map(|one| one.student.reveal()).collect();
        let is_used = |(heading, cell): &Column| {
            *heading == "Name" || everyone.iter().any(|student| !cell(student).is_empty())
        };
        let columns: Vec<Column> = COLUMNS.into_iter().filter(is_used).collect();
        let headings: Vec<&str> = columns.iter().map(|(heading, _)| *heading).collect();
        marks_after(&headings, assignments, students, |student| {
            columns.iter().map(|(_, cell)| cell(&student).to_owned()).collect()
        })
    }
}

//! What was found in a file.

use super::field::Field;
use super::layout::Layout;
use super::row::Source;
use super::skip::SkipReason;
use crate::model::Student;

/// A file that was understood. It has at least one student or leaver, and no two that cannot be told apart.
#[derive(Debug)]
pub(crate) struct ClassList {
    pub layout: Layout,
    pub source: Source,
    /// In the file's order. A list of names with no heading has none.
    pub columns: Vec<Column>,
    /// The fields that the teacher said the file does not have.
    pub declined: Vec<Field>,
    pub students: Vec<StudentRow>,
    /// Those whose status says that they have left. They are among the skipped rows too.
    pub leavers: Vec<StudentRow>,
    /// Every other row that has something in it.
    pub skipped: Vec<SkippedRow>,
}

#[derive(Debug)]
pub(crate) struct Column {
    /// Its number, in a file with no headings.
    pub heading: String,
    pub field: Option<Field>,
    /// The students' cells that are not empty. A status has those of the skipped rows too.
    pub values: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct StudentRow {
    /// As a spreadsheet numbers it, from 1.
    pub row: usize,
    pub student: Student,
    /// Empty if the file gives none. It is not stored: it only shapes a new account's name.
    pub preferred_name: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SkippedRow {
    pub row: usize,
    pub reason: SkipReason,
}

impl ClassList {
    pub(super) fn column(&self, field: Field) -> Option<&Column> {
        self.columns.iter().find(|column| column.field == Some(field))
    }

    pub(super) fn unused_columns(&self) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(|column| column.field.is_none())
    }
}

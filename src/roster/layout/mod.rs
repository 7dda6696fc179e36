//! The systems that class lists come from, and that marks go back to. Each has a file of its own.

mod blackboard;
mod brightspace;
mod canvas;
mod classroom;
mod moodle;
mod plain;

use strum::IntoEnumIterator;

use super::identity::{Detail, label};
use super::row::Record;
use super::skip::SkipReason;
use crate::model::{Joining, Student, StudentParts};

/// The kind of file that a class list came in. A table is of the first kind that recognises it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter)]
pub(crate) enum Layout {
    Canvas,
    Brightspace,
    Blackboard,
    Moodle,
    Classroom,
    Spreadsheet,
    Names,
}

/// What is particular to one layout.
pub(super) trait System {
    /// Completes "Read it as ...".
    fn description(&self) -> &'static str;

    fn recognises(&self, headings: &Record) -> bool;

    /// For rows that this system adds, and that are not students.
    fn reason_to_skip(&self, _record: &Record, _student: &StudentParts) -> Option<SkipReason> {
        None
    }

    /// The ID of a student whose usual ID cell is empty.
    fn spare_id<'a>(&self, _record: &'a Record) -> Option<&'a str> {
        None
    }

    /// The headings of the cells that must be stored, because the system wants them back.
    fn columns_to_keep(&self) -> &'static [&'static str] {
        &[]
    }

    fn joining(&self) -> Joining {
        Joining::Either
    }

    /// The columns that the system's importer can find a student by, the usual one first. With
    /// none, it needs only the name.
    fn keys(&self) -> &'static [(&'static str, Detail)] {
        &[]
    }

    /// The header and the rows, not yet defused.
    fn marks(&self, assignments: &[String], students: &[MarkedStudent]) -> (Cells, Vec<Cells>);
}

type Cells = Vec<String>;

pub(crate) struct MarkedStudent<'a> {
    pub student: &'a Student,
    /// For each assignment: from 0 to 100, written as it is to appear.
    pub marks: Vec<Option<String>>,
}

/// Marks in the form that a system takes back, ready to be written as CSV.
pub(crate) struct MarkSheet {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// Whose rows the system will reject, and what to do about it. Empty if there are none.
    pub warning: String,
}

impl Layout {
    /// The word that is stored. It never changes.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Canvas => "canvas",
            Self::Brightspace => "brightspace",
            Self::Blackboard => "blackboard",
            Self::Moodle => "moodle",
            Self::Classroom => "classroom",
            Self::Spreadsheet => "spreadsheet",
            Self::Names => "names",
        }
    }

    pub(crate) fn from_word(word: &str) -> Option<Self> {
        Self::iter().find(|layout| layout.word() == word)
    }

    /// The layout to remember after importing a file of this one. Adding a latecomer from a
    /// hand-made file must not change where the marks go.
    pub(crate) fn or_earlier(self, earlier: Option<Self>) -> Self {
        match self {
            Self::Spreadsheet | Self::Names => earlier.unwrap_or(self),
            _ => self,
        }
    }

    /// Every cell goes through `defuse`, which must leave alone what cannot start a formula.
    pub(crate) fn mark_sheet(
        self,
        assignments: &[String],
        students: &[MarkedStudent],
        defuse: impl Fn(&str) -> String,
    ) -> MarkSheet {
        let system = self.system();
        let (header, rows) = system.marks(assignments, students);
        let defuse_all = |cells: &Cells| cells.iter().map(|cell| defuse(cell)).collect();
        MarkSheet {
            header: defuse_all(&header),
            rows: rows.iter().map(defuse_all).collect(),
            warning: rejections(system.keys(), students),
        }
    }

    pub(super) fn recognise(headings: &Record) -> Self {
        let found = Self::iter().find(|layout| layout.system().recognises(headings));
        found.unwrap_or(Self::Spreadsheet)
    }

    pub(super) fn system(self) -> &'static dyn System {
        match self {
            Self::Canvas => &canvas::Canvas,
            Self::Brightspace => &brightspace::Brightspace,
            Self::Blackboard => &blackboard::Blackboard,
            Self::Moodle => &moodle::Moodle,
            Self::Classroom => &classroom::Classroom,
            Self::Spreadsheet => &plain::Plain("a spreadsheet"),
            Self::Names => &plain::Plain("a list of names"),
        }
    }
}

/// An upload is matched on one column, so that column must be filled for everyone.
fn rejections(keys: &[(&str, Detail)], students: &[MarkedStudent]) -> String {
    let mut text = String::new();
    for (heading, detail) in keys {
        let lacking = students.iter().filter(|one| detail.of(one.student).is_none());
        let names: Vec<String> = lacking.map(|one| label(one.student)).collect();
        if names.is_empty() {
            if !text.is_empty() {
                text += &format!("Match on \"{heading}\" instead, which every row has.\n");
            }
            return text;
        }
        text += &format!(
            "An upload that matches on \"{heading}\" will reject those who have no {detail}:\n  {}\n",
            names.join("\n  ")
        );
    }
    if !text.is_empty() {
        text += "Fill in those cells or delete those rows first: one blank can fail the whole upload.\n";
    }
    text
}

/// A header of these headings and then the assignments', and a row of `cells` and then the marks
/// for each student.
fn marks_after(
    headings: &[&str],
    assignments: &[String],
    students: &[MarkedStudent],
    cells: impl Fn(StudentParts) -> Cells,
) -> (Cells, Vec<Cells>) {
    let mut header: Cells = headings.iter().map(|&heading| heading.to_owned()).collect();
    header.extend_from_slice(assignments);
    let mut rows = Vec::new();
    for marked in students {
        let mut parts = marked.student.reveal();
        // A name that came in one piece must still show in a sheet that has only the two halves.
        if parts.first_name.is_empty() && parts.last_name.is_empty() {
            parts.last_name.clone_from(&parts.full_name);
        }
        let mut row = cells(parts);
        row.extend(marked.marks.iter().map(|mark| mark.clone().unwrap_or_default()));
        rows.push(row);
    }
    (header, rows)
}

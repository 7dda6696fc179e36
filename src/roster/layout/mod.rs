//! The systems that class lists come from, and that marks go back to. Each has a file of its own.

mod blackboard;
mod brightspace;
mod canvas;
mod classroom;
mod moodle;
mod plain;

use strum::IntoEnumIterator;

use super::identity::{Detail, label};
use super::row::{Record, Row};
use super::skip::SkipReason;
use crate::model::{Joining, SourceCells, Student, StudentParts};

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

    /// The headings under which the system keeps Gamehall's marks, by the names that they were sent under.
    fn own_columns(&self, _headings: &Row) -> SourceCells {
        SourceCells::new()
    }

    /// `None` if it has no way to say so, and the cell is left blank.
    fn word_for_excused(&self) -> Option<&'static str> {
        None
    }

    /// `None` if the marks are not uploaded, but copied by hand.
    fn upload(&self) -> Option<Upload> {
        None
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
    /// One for each assignment.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Mark {
    /// From 0 to 100, written as it is to appear.
    Score(String),
    Excused,
    Blank,
}

/// What a system's importer does with a blank cell.
#[derive(Clone, Copy)]
pub(super) enum Upload {
    BlankErases,
    BlankUnknown,
}

/// Marks in the form that a system takes back, ready to be written as CSV.
pub(crate) struct MarkSheet {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
    /// What the upload will do that the teacher may not expect.
    pub advice: String,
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
        mut assignments: Vec<String>,
        mut students: Vec<MarkedStudent>,
        defuse: impl Fn(&str) -> String,
    ) -> MarkSheet {
        let system = self.system();
        for mark in students
            .iter_mut()
            .flat_map(|one| &mut one.marks)
            .filter(|mark| **mark == Mark::Excused)
        {
            *mark =
                system.word_for_excused().map_or(Mark::Blank, |word| Mark::Score(word.to_owned()));
        }
        let left_out = remove_empty_columns(&mut assignments, &mut students);
        let (header, rows) = system.marks(&assignments, &students);
        let defuse_all = |cells: &Cells| cells.iter().map(|cell| defuse(cell)).collect();
        MarkSheet {
            header: defuse_all(&header),
            rows: rows.iter().map(defuse_all).collect(),
            advice: advice(system.upload(), &left_out, &students),
            warning: rejections(system.keys(), &students),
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

/// Uploading one could only erase marks. Returns their names.
fn remove_empty_columns(
    assignments: &mut Vec<String>,
    students: &mut [MarkedStudent],
) -> Vec<String> {
    let mut left_out = Vec::new();
    for column in (0..assignments.len()).rev() {
        if students.iter().all(|one| one.marks[column] == Mark::Blank) {
            left_out.insert(0, assignments.remove(column));
            for student in students.iter_mut() {
                student.marks.remove(column);
            }
        }
    }
    left_out
}

fn advice(upload: Option<Upload>, left_out: &[String], students: &[MarkedStudent]) -> String {
    let mut text = String::new();
    if !left_out.is_empty() {
        text += &format!("Left out, since nobody has a mark in it: {}\n", left_out.join(", "));
    }
    let Some(upload) = upload else { return text };
    let blanks =
        students.iter().flat_map(|one| &one.marks).filter(|mark| **mark == Mark::Blank).count();
    if blanks > 0 {
        let effect = match upload {
            Upload::BlankErases => "The upload erases any mark that is there now.",
            Upload::BlankUnknown => {
                "Check in the upload's preview whether they would erase a mark that is there now."
            }
        };
        text += &format!("Blank cells: {blanks}. {effect}\n");
    }
    text + "Marks are out of 100, so an item that is there already must be too.\n"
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
        row.extend(marked.marks.iter().map(|mark| match mark {
            Mark::Score(text) => text.clone(),
            Mark::Excused | Mark::Blank => String::new(),
        }));
        rows.push(row);
    }
    (header, rows)
}

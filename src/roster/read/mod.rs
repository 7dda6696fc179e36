//! From the bytes of a file to its students.
//!
//! `text` and `workbook` turn bytes into rows. `headings` finds the row of headings. With one,
//! `table` reads the students; with a single column, `name_list` does.

mod columns;
mod error;
mod headings;
mod name_list;
mod real_name;
mod row;
mod skip;
mod table;
mod text;
mod workbook;

pub(crate) use columns::Field;
pub(crate) use error::ReadError;
pub(super) use real_name::is_suffix;
pub(super) use row::Record;
pub(crate) use skip::SkipReason;

use self::headings::HeadingRow;
use self::row::Row;
use super::Layout;
use super::identity::{Detail, StudentIndex};
use crate::model::Student;

const MEGABYTE: usize = 1024 * 1024;
/// A caller need read no more than one byte past this to get the refusal.
pub(crate) const MAX_FILE_BYTES: usize = 10 * MEGABYTE;
const MAX_UNPACKED_BYTES: usize = 50 * MEGABYTE;
/// Not counting empty rows, the headings, or what is above them.
const MAX_ROWS: usize = 10_000;
/// The headings must be among this many rows at the top.
const HEADING_SEARCH_ROWS: usize = 50;
/// Reading stops here, since a list that gets this far is too long wherever its headings are.
const ROWS_TO_READ: usize = HEADING_SEARCH_ROWS + MAX_ROWS + 1;

/// What the teacher said about the file. A column is named by its heading, and an empty heading
/// says that there is no such column.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    pub name_column: Option<String>,
    pub first_name_column: Option<String>,
    pub last_name_column: Option<String>,
    pub id_column: Option<String>,
    pub email_column: Option<String>,
    pub user_column: Option<String>,
    pub section_column: Option<String>,
    pub sheet: Option<String>,
}

/// A file that was understood. It has at least one student, and no two that cannot be told apart.
#[derive(Debug)]
pub(crate) struct ClassList {
    pub layout: Layout,
    pub source: Source,
    /// The heading of each column that was read. A list of names has none.
    pub columns: Vec<(Field, String)>,
    pub unused_headings: Vec<String>,
    pub students: Vec<StudentRow>,
    /// Every other row that has something in it.
    pub skipped: Vec<SkippedRow>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Text { encoding: &'static str },
    Sheet { name: String },
}

#[derive(Debug)]
pub(crate) struct StudentRow {
    /// As a spreadsheet numbers it, from 1.
    pub row: usize,
    pub student: Student,
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct SkippedRow {
    pub row: usize,
    pub reason: SkipReason,
}

impl ClassList {
    fn new(layout: Layout, source: Source) -> Self {
        Self {
            layout,
            source,
            columns: Vec::new(),
            unused_headings: Vec::new(),
            students: Vec::new(),
            skipped: Vec::new(),
        }
    }

    pub(super) fn has_column(&self, field: Field) -> bool {
        self.columns.iter().any(|(used, _)| *used == field)
    }

    fn skip(&mut self, row: &Row, reason: SkipReason) {
        self.skipped.push(SkippedRow { row: row.number, reason });
    }
}

/// The rows of a file that are not empty, and the likeliest headings among them.
struct Grid {
    source: Source,
    rows: Vec<Row>,
    headings: HeadingRow,
}

/// Reads CSV, tab-separated text, a list of names or an `.xlsx` workbook, whatever its file name.
pub(crate) fn read_class_list(bytes: &[u8], options: &ReadOptions) -> Result<ClassList, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(ReadError::FileTooLarge);
    }
    let grid = match workbook::read(bytes, options)? {
        Some(grid) => grid,
        None => text::read(bytes, options)?,
    };
    let list = if grid.headings.starts_a_table() {
        table::read(&grid, options)?
    } else {
        name_list::read(&grid, options)?
    };
    if list.students.is_empty() {
        return Err(ReadError::NoStudents { skipped: list.skipped });
    }
    refuse_duplicates(&list.students)?;
    Ok(list)
}

/// A student's surest detail must be theirs alone, or the next import could not find them again.
/// Lesser ones may be shared: two students can have one name, and twins their parent's email.
fn refuse_duplicates(rows: &[StudentRow]) -> Result<(), ReadError> {
    let index = StudentIndex::new(rows.iter().map(|row| &row.student));
    for (position, StudentRow { row, student }) in rows.iter().enumerate() {
        for detail in Detail::SUREST_FIRST {
            let Some(value) = detail.of(student) else { continue };
            if let Some(&other) = index.sharing(detail, student).iter().find(|&&p| p != position) {
                return Err(ReadError::Duplicate {
                    first_row: rows[other].row.min(*row),
                    second_row: rows[other].row.max(*row),
                    detail,
                    value: value.to_owned(),
                });
            }
            break;
        }
    }
    Ok(())
}

/// For the fuzzer: whatever the bytes, reading ends, and what it says is safe to show.
#[cfg(any(test, fuzzing))]
pub(crate) fn check_any_bytes(bytes: &[u8]) {
    use super::{PlanOptions, describe_list, describe_plan, plan_import};

    let said = match read_class_list(bytes, &ReadOptions::default()) {
        Err(error) => error.to_string(),
        Ok(list) => {
            assert!((1..=MAX_ROWS).contains(&list.students.len()));
            assert!(list.students.iter().all(|row| !row.student.full_name().is_empty()));
            let plan =
                plan_import(&list, &[], &[], PlanOptions::default(), |_| true, &mut rand::rng());
            describe_list(&list) + &describe_plan(&plan.expect("an empty hall has room for all"))
        }
    };
    assert!(!said.contains(|c: char| c.is_control() && c != '\n'));
}

//! Step three: a student from each row that is one.

use std::collections::BTreeMap;

use super::error::{CellFault, ReadError};
use super::mapping::{Mapping, Shape, TOP_ROWS};
use super::name_list::{self, Line};
use super::options::{MAX_CELL_CHARS, MAX_ROWS, ReadOptions};
use super::repeats;
use crate::model::{SourceCells, Student, StudentParts};
use crate::roster::class_list::{ClassList, Column, SkippedRow, StudentRow};
use crate::roster::field::Field;
use crate::roster::layout::Layout;
use crate::roster::row::{Record, Row, Source, heading_key};
use crate::roster::skip::SkipReason;
use crate::roster::{real_name, skip};

const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"];

enum Found {
    Student(Box<StudentParts>),
    Nobody(SkipReason),
}

pub(super) fn read(mapping: &Mapping, options: &ReadOptions) -> Result<ClassList, ReadError> {
    if mapping.rows.len() > MAX_ROWS {
        return Err(ReadError::TooManyRows);
    }
    let table = Table::new(mapping, options);
    let above = mapping
        .above
        .iter()
        .map(|row| SkippedRow { row: row.number, reason: SkipReason::AboveHeadings });
    let mut skipped: Vec<SkippedRow> = above.collect();
    let mut students = Vec::new();
    let mut students_rows = Vec::new();
    let mut leavers = Vec::new();
    for (position, row) in mapping.rows.iter().enumerate() {
        let found = match &mapping.shape {
            Shape::NameList { advice } => table.read_line(row, position, advice)?,
            Shape::Table => table.read_row(row)?,
        };
        match found {
            Found::Nobody(reason) => {
                if matches!(reason, SkipReason::Status { .. }) {
                    let student = Student::new(table.parts(row));
                    leavers.push(StudentRow {
                        row: row.number,
                        student,
                        preferred_name: String::new(),
                    });
                }
                skipped.push(SkippedRow { row: row.number, reason });
            }
            Found::Student(parts) => {
                let preferred_name = table.cell(row, Field::PreferredName).to_owned();
                students.push(StudentRow {
                    row: row.number,
                    student: Student::new(*parts),
                    preferred_name,
                });
                students_rows.push(row);
            }
        }
    }
    if students.is_empty() && leavers.is_empty() {
        return Err(ReadError::NoStudents { skipped });
    }
    let declined = options.columns.iter().filter(|(_, heading)| heading.is_empty());
    Ok(ClassList {
        layout: table.layout,
        source: mapping.source.clone(),
        columns: columns(mapping, &students_rows),
        declined: declined.map(|(&field, _)| field).collect(),
        students: repeats::merge(students)?,
        leavers,
        skipped,
    })
}

fn columns(mapping: &Mapping, students_rows: &[&Row]) -> Vec<Column> {
    let all_rows: Vec<&Row> = mapping.rows.iter().collect();
    let column = |(index, heading): (usize, &str)| {
        let field = mapping.columns.iter().find(|&(_, &used)| used == index).map(|(&one, _)| one);
        // A status may be filled in only for those who have left.
        let rows = if field == Some(Field::Status) { &all_rows } else { students_rows };
        let cells = rows.iter().map(|row| row.cell(index)).filter(|cell| !cell.is_empty());
        Column { heading: heading.to_owned(), field, values: cells.map(str::to_owned).collect() }
    };
    mapping.headings.possible_headings().map(column).collect()
}

struct Table<'a> {
    mapping: &'a Mapping<'a>,
    options: &'a ReadOptions,
    layout: Layout,
    columns_by_key: BTreeMap<String, usize>,
    /// The headings that the system has given to Gamehall's marks.
    own_columns: SourceCells,
    role_column: Option<usize>,
    /// Whether some row's role says "student". If so, every other role is taken for staff.
    roles_name_students: bool,
}

impl<'a> Table<'a> {
    fn new(mapping: &'a Mapping<'a>, options: &'a ReadOptions) -> Self {
        let mut columns_by_key = BTreeMap::new();
        for (column, heading) in mapping.headings.possible_headings() {
            columns_by_key.entry(heading_key(heading)).or_insert(column);
        }
        let layout = match mapping.shape {
            Shape::NameList { .. } => Layout::Names,
            Shape::Table => {
                Layout::recognise(&Record { columns: &columns_by_key, row: &mapping.headings })
            }
        };
        let role_column = columns_by_key.get("role").or(columns_by_key.get("roles")).copied();
        let roles_name_students = role_column.is_some_and(|column| {
            mapping.rows.iter().any(|row| skip::is_student_role(row.cell(column)))
        });
        let own_columns = layout.system().own_columns(&mapping.headings);
        Self {
            mapping,
            options,
            layout,
            columns_by_key,
            own_columns,
            role_column,
            roles_name_students,
        }
    }

    fn read_line(&self, row: &Row, position: usize, advice: &str) -> Result<Found, ReadError> {
        let rows = self.mapping.rows;
        let may_have_a_title =
            self.mapping.columns.is_empty() && !self.options.no_header && position < TOP_ROWS;
        let is_the_title = may_have_a_title
            && position < name_list::title_length(&rows[..rows.len().min(TOP_ROWS)]);
        match name_list::judge(row, is_the_title) {
            Line::Name(name) => {
                check(row, Field::Name, &name)?;
                Ok(Found::Student(Box::new(real_name::from_whole(&name))))
            }
            Line::Skipped(reason) => Ok(Found::Nobody(reason)),
            Line::MoreThanAName => {
                Err(ReadError::NoHeadings { row: row.number, advice: advice.to_owned() })
            }
        }
    }

    fn read_row(&self, row: &'a Row) -> Result<Found, ReadError> {
        let parts = self.parts(row);
        if let Some(reason) = self.reason_to_skip(row, &parts) {
            return Ok(Found::Nobody(reason));
        }
        if self.holds_other_headings(row) {
            return Err(ReadError::OtherHeadings { row: row.number });
        }
        if matches!(self.mapping.source, Source::Text { .. })
            && row.overflows(&self.mapping.headings)
        {
            return Err(ReadError::TooManyCells { row: row.number });
        }
        for (field, column) in self.stored_columns() {
            check(row, field, row.cell(column))?;
        }
        Ok(Found::Student(Box::new(parts)))
    }

    fn stored_columns(&self) -> impl Iterator<Item = (Field, usize)> {
        let columns = self.mapping.columns.iter().map(|(&field, &column)| (field, column));
        columns.filter(|(field, _)| field.is_stored())
    }

    /// Empty if there is no such column.
    fn cell<'r>(&self, row: &'r Row, field: Field) -> &'r str {
        self.mapping.columns.get(&field).map(|&column| row.cell(column)).unwrap_or_default()
    }

    fn record(&self, row: &'a Row) -> Record<'_> {
        Record { columns: &self.columns_by_key, row }
    }

    fn parts(&self, row: &'a Row) -> StudentParts {
        let cell = |field| self.cell(row, field);
        let system = self.layout.system();
        let record = self.record(row);

        let mut parts = self.name(row);
        parts.id = cell(Field::Id).to_owned();
        if parts.id.is_empty() && !self.options.columns.contains_key(&Field::Id) {
            parts.id = system.spare_id(&record).unwrap_or_default().to_owned();
        }
        // Brightspace puts a `#` in front, which survives when its columns are copied elsewhere.
        parts.user_name = cell(Field::UserName).trim_start_matches('#').to_owned();
        parts.email = cell(Field::Email).to_owned();
        parts.section = cell(Field::Section).to_owned();
        parts.memberships = system.joining().split(&parts.section);
        parts.source_cells = self.own_columns.clone();
        for &heading in system.columns_to_keep() {
            if let Some(text) = record.cell(heading) {
                parts.source_cells.insert(heading.to_owned(), text.to_owned());
            }
        }
        parts
    }

    fn name(&self, row: &Row) -> StudentParts {
        let [name, first, last] =
            [Field::Name, Field::FirstName, Field::LastName].map(|field| self.cell(row, field));
        // One word beside an empty "Vorname" is a surname, and must not become the public name.
        let lacks_a_first_name =
            self.mapping.columns.contains_key(&Field::FirstName) && first.is_empty();
        if lacks_a_first_name && last.is_empty() && !name.contains([' ', ',']) {
            real_name::from_cells("", "", name)
        } else {
            real_name::from_cells(name, first, last)
        }
    }

    fn reason_to_skip(&self, row: &'a Row, parts: &StudentParts) -> Option<SkipReason> {
        let name = &parts.full_name;
        let role = self.role_column.map(|column| row.cell(column)).unwrap_or_default();
        let status = self.cell(row, Field::Status);
        if let Some(reason) = self.layout.system().reason_to_skip(&self.record(row), parts) {
            Some(reason)
        } else if skip::is_no_name(name) {
            Some(SkipReason::NoName)
        } else if self.repeats_headings(row) {
            Some(SkipReason::RepeatedHeadings)
        } else if skip::is_summary_label(name) || (row.filled_cells() == 1 && skip::is_note(name)) {
            Some(SkipReason::Note(name.clone()))
        } else if self.is_staff(role) {
            Some(SkipReason::Role(role.to_owned()))
        } else if skip::has_left(status) {
            Some(SkipReason::Status { name: name.clone(), status: status.to_owned() })
        } else {
            None
        }
    }

    /// As when two exports are pasted together.
    fn repeats_headings(&self, row: &Row) -> bool {
        let repeats = |column| {
            heading_key(row.cell(column)) == heading_key(self.mapping.headings.cell(column))
        };
        self.stored_columns().all(|(_, column)| repeats(column))
    }

    /// As when a second export has its columns in another order, or a form above the table has
    /// been taken for the headings.
    fn holds_other_headings(&self, row: &Row) -> bool {
        let is_a_heading =
            |column| self.columns_by_key.contains_key(&heading_key(row.cell(column)));
        Field::Name.doubt_about(self.cell(row, Field::Name)).is_some()
            || self.stored_columns().all(|(_, column)| is_a_heading(column))
    }

    fn is_staff(&self, role: &str) -> bool {
        let is_other = !role.is_empty() && !skip::is_student_role(role);
        skip::is_staff_role(role) || (self.roles_name_students && is_other)
    }
}

/// Refuses a cell that cannot be what its writer meant.
fn check(row: &Row, field: Field, text: &str) -> Result<(), ReadError> {
    let fault = if text.chars().count() > MAX_CELL_CHARS {
        CellFault::TooLong
    } else if text.contains(char::REPLACEMENT_CHARACTER) {
        CellFault::LostLetters
    } else if SPREADSHEET_ERRORS.contains(&text) {
        CellFault::SpreadsheetError(text.to_owned())
    } else if field.is_part_of_a_name() && text.contains('?') {
        CellFault::QuestionMark
    } else if matches!(field, Field::Id | Field::UserName) && is_rounded(text) {
        CellFault::Rounded(text.to_owned())
    } else {
        return Ok(());
    };
    Err(ReadError::BadCell { row: row.number, field, fault })
}

/// Like `1.23457E+11`, with a point or a comma. `12E34` may well be an ID.
fn is_rounded(text: &str) -> bool {
    let number = text.to_uppercase().replace(',', ".");
    number.contains('E') && number.contains(['+', '.']) && number.parse::<f64>().is_ok()
}

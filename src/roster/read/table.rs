//! The students of a file that has headings.

use std::collections::BTreeMap;

use super::columns::Columns;
use super::row::{Record, Row, heading_key};
use super::{
    ClassList, Field, Grid, MAX_ROWS, ReadError, ReadOptions, SkipReason, Source, StudentRow,
    real_name, skip,
};
use crate::model::{Student, StudentParts};
use crate::roster::Layout;

pub(super) fn read(grid: &Grid, options: &ReadOptions) -> Result<ClassList, ReadError> {
    let (above, rest) = grid.rows.split_at(grid.headings.position);
    let Some((headings, rows)) = rest.split_first() else { return Err(ReadError::Empty) };
    if rows.len() > MAX_ROWS {
        return Err(ReadError::TooManyRows);
    }
    let table = Table::new(headings, rows, options)?;

    let mut list = ClassList::new(table.layout, grid.source.clone());
    for (field, column) in table.columns.iter() {
        list.columns.push((field, headings.cell(column).to_owned()));
    }
    for (column, heading) in headings.cells() {
        if !table.columns.iter().any(|(_, used)| used == column) {
            list.unused_headings.push(heading.to_owned());
        }
    }
    for row in above {
        list.skip(row, SkipReason::AboveHeadings);
    }
    for row in rows {
        let parts = table.parts(row, options);
        if let Some(reason) = table.reason_to_skip(row, &parts) {
            list.skip(row, reason);
            continue;
        }
        if table.holds_other_headings(row) {
            return Err(ReadError::OtherHeadings { row: row.number });
        }
        let is_text = matches!(grid.source, Source::Text { .. });
        if is_text && row.overflows(headings) {
            return Err(ReadError::TooManyCells { row: row.number });
        }
        for (field, column) in table.columns.iter() {
            row.check(field, row.cell(column))?;
        }
        list.students.push(StudentRow { row: row.number, student: Student::new(parts) });
    }
    Ok(list)
}

struct Table<'a> {
    headings: &'a Row,
    layout: Layout,
    columns: Columns,
    columns_by_key: BTreeMap<String, usize>,
    role_column: Option<usize>,
    /// Whether some row's role says "student". If so, every other role is taken for staff.
    roles_name_students: bool,
}

impl<'a> Table<'a> {
    fn new(headings: &'a Row, rows: &[Row], options: &ReadOptions) -> Result<Self, ReadError> {
        let mut columns_by_key = BTreeMap::new();
        for (column, heading) in headings.possible_headings() {
            columns_by_key.entry(heading_key(heading)).or_insert(column);
        }
        let role_column = columns_by_key.get("role").or(columns_by_key.get("roles")).copied();
        let roles_name_students = role_column
            .is_some_and(|column| rows.iter().any(|row| skip::is_student_role(row.cell(column))));
        Ok(Self {
            headings,
            layout: Layout::recognise(&Record { columns: &columns_by_key, row: headings }),
            columns: Columns::choose(headings, options)?,
            columns_by_key,
            role_column,
            roles_name_students,
        })
    }

    fn record(&self, row: &'a Row) -> Record<'_> {
        Record { columns: &self.columns_by_key, row }
    }

    fn parts(&self, row: &'a Row, options: &ReadOptions) -> StudentParts {
        let cell = |field| self.columns.cell(row, field);
        let system = self.layout.system();
        let record = self.record(row);

        let mut parts = self.name(row);
        parts.id = cell(Field::Id).to_owned();
        if parts.id.is_empty() && options.id_column.is_none() {
            parts.id = system.spare_id(&record).unwrap_or_default().to_owned();
        }
        // Brightspace puts a `#` in front, which survives when its columns are copied elsewhere.
        parts.user_name = cell(Field::UserName).trim_start_matches('#').to_owned();
        parts.email = cell(Field::Email).to_owned();
        parts.section = cell(Field::Section).to_owned();
        for &heading in system.columns_to_keep() {
            if let Some(text) = record.cell(heading) {
                parts.source_cells.insert(heading.to_owned(), text.to_owned());
            }
        }
        parts
    }

    fn name(&self, row: &Row) -> StudentParts {
        let [name, first, last] = [Field::Name, Field::FirstName, Field::LastName]
            .map(|field| self.columns.cell(row, field));
        // One word beside an empty "Vorname" is a surname, and must not become the public name.
        let lacks_a_first_name = self.columns.of(Field::FirstName).is_some() && first.is_empty();
        if lacks_a_first_name && last.is_empty() && !name.contains([' ', ',']) {
            real_name::from_cells("", "", name)
        } else {
            real_name::from_cells(name, first, last)
        }
    }

    fn reason_to_skip(&self, row: &'a Row, parts: &StudentParts) -> Option<SkipReason> {
        let name = &parts.full_name;
        let role = self.role_column.map(|column| row.cell(column)).unwrap_or_default();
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
        } else {
            None
        }
    }

    /// As when two exports are pasted together.
    fn repeats_headings(&self, row: &Row) -> bool {
        let repeats =
            |column| heading_key(row.cell(column)) == heading_key(self.headings.cell(column));
        self.columns.iter().all(|(_, column)| repeats(column))
    }

    /// As when a second export has its columns in another order, or a form above the table has
    /// been taken for the headings.
    fn holds_other_headings(&self, row: &Row) -> bool {
        let is_a_heading =
            |column| self.columns_by_key.contains_key(&heading_key(row.cell(column)));
        Field::Name.is_usually_headed(self.columns.cell(row, Field::Name))
            || self.columns.iter().all(|(_, column)| is_a_heading(column))
    }

    fn is_staff(&self, role: &str) -> bool {
        let is_other = !role.is_empty() && !skip::is_student_role(role);
        skip::is_staff_role(role) || (self.roles_name_students && is_other)
    }
}

//! Step two: which table is meant, where its students start, and which column holds what.

use std::collections::BTreeMap;

use strum::IntoEnumIterator;

use super::error::{NAME_FLAGS, ReadError};
use super::options::{HEADING_SEARCH_ROWS, ReadOptions};
use crate::roster::field::Field;
use crate::roster::quoting::quoted_list;
use crate::roster::row::{Grid, MAX_HEADINGS, Row, Source, heading_key};
use crate::roster::{advice, skip};

/// A list of names has its heading, if any, among this many rows.
pub(super) const TOP_ROWS: usize = 4;

pub(super) struct Mapping<'a> {
    pub source: &'a Source,
    pub above: &'a [Row],
    /// The columns' numbers with `--no-header`, and empty for a bare list of names.
    pub headings: Row,
    pub rows: &'a [Row],
    pub columns: BTreeMap<Field, usize>,
    pub shape: Shape,
}

pub(super) enum Shape {
    Table,
    /// Each row should be one name. `advice` is for the teacher if one is not.
    NameList {
        advice: String,
    },
}

/// The row of a grid that looks most like headings. It may not be any.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    grid: &'a Grid,
    position: usize,
    known_fields: usize,
}

pub(super) fn choose<'a>(
    grids: &'a [Grid],
    options: &ReadOptions,
) -> Result<Mapping<'a>, ReadError> {
    let best = likeliest_of_all(grids, options)?;
    if options.no_header && !options.columns.is_empty() {
        numbered_table(best.grid, options)
    } else if best.known_fields > 0 {
        below_headings(best, best.advice(options), options)
    } else {
        // In a list of names, the comma of "Alfa, Ana" separates nothing.
        name_list(&grids[0], best, options)
    }
}

fn numbered_table<'a>(grid: &'a Grid, options: &ReadOptions) -> Result<Mapping<'a>, ReadError> {
    let rows = rows_of(grid)?;
    let headings = numbered_headings(grid);
    let columns = map_columns(&headings, rows, options, &headings)?;
    if !has_a_name(&columns) {
        return Err(ReadError::NoNameNumber { first_row: rows[0].texts() });
    }
    Ok(Mapping { source: &grid.source, above: &[], headings, rows, columns, shape: Shape::Table })
}

/// `advice` is for the teacher if the headings turn out to be a student.
fn below_headings<'a>(
    found: Candidate<'a>,
    advice: String,
    options: &ReadOptions,
) -> Result<Mapping<'a>, ReadError> {
    let all = rows_of(found.grid)?;
    let (above, rows) = (&all[..found.position], &all[found.position + 1..]);
    let headings = found.row().clone();
    if found.is_a_student() {
        return Err(ReadError::StudentForHeadings { row: headings.number, advice });
    }
    let columns = map_columns(&headings, rows, options, &headings)?;
    if !has_a_name(&columns) {
        return Err(ReadError::NoNameColumn { headings: headings.texts() });
    }
    Ok(Mapping { source: &found.grid.source, above, headings, rows, columns, shape: Shape::Table })
}

/// `best` is what the headings would be, if the file is a table after all.
fn name_list<'a>(
    grid: &'a Grid,
    best: Candidate,
    options: &ReadOptions,
) -> Result<Mapping<'a>, ReadError> {
    let rows = rows_of(grid)?;
    let shape = Shape::NameList { advice: best.advice(options) };
    let is_a_heading =
        |row: &Row| !options.no_header && row.filled_cells() == 1 && known_fields(row, options) > 0;
    if let Some(position) = rows.iter().take(TOP_ROWS).rposition(is_a_heading) {
        let heading = Candidate { grid, position, known_fields: 1 };
        return Ok(Mapping { shape, ..below_headings(heading, best.advice(options), options)? });
    }
    let headings = Row::new(0);
    // This finds no column, but it refuses a flag that names one.
    let columns = map_columns(&headings, rows, options, best.row())?;
    Ok(Mapping { source: &grid.source, above: &[], headings, rows, columns, shape })
}

fn rows_of(grid: &Grid) -> Result<&[Row], ReadError> {
    match grid.unclosed_quote {
        Some(row) => Err(ReadError::UnclosedQuote { row }),
        None => Ok(&grid.rows),
    }
}

/// A last name alone will not do, since it would become the public name.
fn has_a_name(columns: &BTreeMap<Field, usize>) -> bool {
    columns.contains_key(&Field::Name) || columns.contains_key(&Field::FirstName)
}

fn likeliest_of_all<'a>(
    grids: &'a [Grid],
    options: &ReadOptions,
) -> Result<Candidate<'a>, ReadError> {
    let candidates: Vec<Candidate> =
        grids.iter().filter_map(|grid| likeliest_in(grid, options)).collect();
    let sheet_name = |grid: &Grid| match &grid.source {
        Source::Sheet { name } => Some(name.clone()),
        Source::Text { .. } => None,
    };
    let sheets: Vec<String> = grids.iter().filter_map(sheet_name).collect();
    // A sheet of notes beside the list is no reason to ask.
    if sheets.len() > 1 && candidates.iter().filter(|one| one.known_fields > 0).count() != 1 {
        return Err(ReadError::SeveralSheets { sheets });
    }
    likeliest(candidates).ok_or(ReadError::Empty)
}

fn likeliest_in<'a>(grid: &'a Grid, options: &ReadOptions) -> Option<Candidate<'a>> {
    let mut candidates = Vec::new();
    let mut widest_above = 1;
    for (position, row) in grid.rows.iter().enumerate().take(HEADING_SEARCH_ROWS) {
        let mut known_fields = known_fields(row, options);
        // One known word proves little. It may be the title "Students", or somebody's role.
        if options.no_header || (known_fields == 1 && row.filled_cells() <= widest_above) {
            known_fields = 0;
        }
        widest_above = widest_above.max(row.filled_cells());
        candidates.push(Candidate { grid, position, known_fields });
    }
    likeliest(candidates)
}

/// The first of those with the most known headings, and then the most cells.
fn likeliest(candidates: Vec<Candidate>) -> Option<Candidate> {
    candidates.into_iter().rev().max_by_key(|one| (one.known_fields, one.row().filled_cells()))
}

impl<'a> Candidate<'a> {
    fn row(&self) -> &'a Row {
        &self.grid.rows[self.position]
    }

    fn is_a_student(&self) -> bool {
        let next = self.grid.rows.get(self.position + 1);
        let is_like_the_next = next.is_some_and(|next| advice::are_alike(self.row(), next));
        match known_fields(self.row(), &ReadOptions::default()) {
            0 => is_like_the_next || advice::has_a_students_detail(self.row()),
            // The one known word may be their role, "Student".
            1 => is_like_the_next,
            _ => false,
        }
    }

    /// How to import a table whose headings are unknown or missing.
    fn advice(&self, options: &ReadOptions) -> String {
        let cells = quoted_list(&self.row().texts());
        let mut text = if options.no_header || self.is_a_student() {
            format!("the columns hold: {cells}")
        } else {
            format!("the likeliest headings are: {cells}; if they are, name one with {NAME_FLAGS}")
        };
        match advice::flags_without_headings(&self.grid.rows[self.position..]) {
            Some(flags) => {
                if flags.contains(Field::LastName.flag()) {
                    text += ".\nThe command below takes the family name to come first";
                }
                text += ".\nIf the file has no headings, check that these numbers fit its columns, and run:";
                text + &format!("\n{} --no-header {flags}", options.command)
            }
            None => text + "; a file with no headings needs --no-header",
        }
    }
}

fn numbered_headings(grid: &Grid) -> Row {
    let mut headings = Row::new(0);
    // The usual width, so that a row with a stray separator is still refused.
    let mut widths: Vec<usize> = grid.rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    for column in 0..widths[widths.len() / 2].min(MAX_HEADINGS) {
        headings.set(column, &(column + 1).to_string());
    }
    headings
}

fn known_fields(row: &Row, options: &ReadOptions) -> usize {
    Field::iter()
        .filter(|&field| field.is_stored() && !claims(field, row, options).is_empty())
        .count()
}

fn map_columns(
    headings: &Row,
    rows: &[Row],
    options: &ReadOptions,
    shown_headings: &Row,
) -> Result<BTreeMap<Field, usize>, ReadError> {
    let mut columns = BTreeMap::new();
    for field in Field::iter().filter(|&field| is_wanted(field, headings, options)) {
        let column = match claims(field, headings, options)[..] {
            [] if has_flag(field, options) => {
                return Err(ReadError::NoSuchColumn { field, headings: shown_headings.texts() });
            }
            [] => continue,
            [only] => only,
            ref several => {
                let rivals = several.iter().map(|&column| headings.cell(column).to_owned());
                let refusal = || ReadError::SeveralColumns { field, headings: rivals.collect() };
                choose_among(field, several, rows).ok_or_else(refusal)?
            }
        };
        columns.insert(field, column);
    }
    Ok(columns)
}

/// `None` if only the teacher can say which of several columns is the field's.
fn choose_among(field: Field, columns: &[usize], rows: &[Row]) -> Option<usize> {
    // A file may have a fee status too. The one that matters is the one that people leave by.
    let shows_leavers = |&column: &usize| rows.iter().any(|row| skip::has_left(row.cell(column)));
    let with_leavers: Vec<usize> = columns.iter().copied().filter(shows_leavers).collect();
    match (field, &with_leavers[..]) {
        (Field::Status, &[only]) => Some(only),
        (Field::Status, []) | (Field::PreferredName, _) => columns.first().copied(),
        _ => None,
    }
}

fn has_flag(field: Field, options: &ReadOptions) -> bool {
    options.columns.get(&field).is_some_and(|heading| !heading.is_empty())
}

/// A file may give the name both whole and in parts. The parts say more, unless a flag says otherwise.
fn is_wanted(field: Field, headings: &Row, options: &ReadOptions) -> bool {
    let columns_of = |field| claims(field, headings, options);
    let has = |field| !columns_of(field).is_empty();
    let is_only_preferred = || columns_of(Field::FirstName) == columns_of(Field::PreferredName);
    match field {
        _ if options.columns.contains_key(&field) => true,
        Field::Name => !(has(Field::FirstName) && has(Field::LastName)),
        // "Bob" is no part of the real name "Robert Zulu".
        Field::FirstName if has(Field::Name) && !has(Field::LastName) && is_only_preferred() => {
            false
        }
        Field::FirstName | Field::LastName => !has_flag(Field::Name, options),
        _ => true,
    }
}

/// The columns of this row that have the best claim to be the field's.
fn claims(field: Field, row: &Row, options: &ReadOptions) -> Vec<usize> {
    if let Some(heading) = options.columns.get(&field) {
        return columns_headed(row, heading);
    }
    let taken: Vec<usize> =
        options.columns.values().flat_map(|heading| columns_headed(row, heading)).collect();
    let free = row.possible_headings().filter(|(column, _)| !taken.contains(column));
    let doubts: Vec<(usize, usize)> =
        free.filter_map(|(column, text)| Some((field.doubt_about(text)?, column))).collect();
    let least = doubts.iter().map(|&(doubt, _)| doubt).min();
    doubts.iter().filter(|&&(doubt, _)| Some(doubt) == least).map(|&(_, column)| column).collect()
}

/// The columns with exactly this heading or, failing that, with one that reads the same.
fn columns_headed(row: &Row, heading: &str) -> Vec<usize> {
    let mut found: Vec<_> = row.possible_headings().filter(|(_, text)| *text == heading).collect();
    let key = heading_key(heading);
    if found.is_empty() && !key.is_empty() {
        found = row.possible_headings().filter(|(_, text)| heading_key(text) == key).collect();
    }
    found.into_iter().map(|(column, _)| column).collect()
}

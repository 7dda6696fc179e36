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
    /// `Some` if each row should be one name: what to tell the teacher if one is not.
    pub name_list_advice: Option<String>,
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
    let is_numbered = options.no_header && !options.columns.is_empty();
    let is_a_table = best.known_fields > 0 || is_numbered;
    // In a list of names, the comma of "Alfa, Ana" separates nothing.
    let grid = if is_a_table { best.grid } else { &grids[0] };
    if let Some(row) = grid.unclosed_quote {
        return Err(ReadError::UnclosedQuote { row });
    }
    let heading_position = if options.no_header {
        None
    } else if is_a_table {
        Some(best.position)
    } else {
        let is_heading = |row: &Row| row.filled_cells() == 1 && known_fields(row, options) > 0;
        grid.rows.iter().take(TOP_ROWS).rposition(is_heading)
    };
    let (above, headings, rows) = match heading_position {
        Some(at) => (&grid.rows[..at], grid.rows[at].clone(), &grid.rows[at + 1..]),
        None if is_numbered => (&[][..], numbered_headings(grid), &grid.rows[..]),
        None => (&[][..], Row::new(0), &grid.rows[..]),
    };
    let has_usual_headings = known_fields(&headings, &ReadOptions::default()) > 0;
    if !has_usual_headings && advice::is_a_student(&headings) {
        return Err(ReadError::StudentForHeadings {
            row: headings.number,
            advice: best.advice(options),
        });
    }

    let shown_headings = if headings.filled_cells() > 0 { &headings } else { best.row() };
    let columns = map_columns(&headings, rows, options, shown_headings)?;
    // A last name alone will not do, since it would become the public name.
    let has_a_name = columns.contains_key(&Field::Name) || columns.contains_key(&Field::FirstName);
    if is_numbered && !has_a_name {
        return Err(ReadError::NoNameNumber { first_row: grid.rows[0].texts() });
    } else if heading_position.is_some() && !has_a_name {
        return Err(ReadError::NoNameColumn { headings: headings.texts() });
    }
    let name_list_advice = (!is_a_table).then(|| best.advice(options));
    Ok(Mapping { source: &grid.source, above, headings, rows, columns, name_list_advice })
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

    /// How to import a table whose headings are unknown or missing.
    fn advice(&self, options: &ReadOptions) -> String {
        let cells = quoted_list(&self.row().texts());
        let mut text = if options.no_header || advice::is_a_student(self.row()) {
            format!("the columns hold: {cells}")
        } else {
            format!("the likeliest headings are: {cells}; if they are, name one with {NAME_FLAGS}")
        };
        match advice::flags_without_headings(&self.grid.rows[self.position..]) {
            Some(flags) => {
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
            // A file may have a fee status too. The one that matters is the one that people leave by.
            [first, ref rest @ ..] if !field.is_stored() => {
                let shows_leavers =
                    |&column: &usize| rows.iter().any(|row| skip::has_left(row.cell(column)));
                [first].iter().chain(rest).copied().find(shows_leavers).unwrap_or(first)
            }
            ref several => {
                let rivals = several.iter().map(|&column| headings.cell(column).to_owned());
                return Err(ReadError::SeveralColumns { field, headings: rivals.collect() });
            }
        };
        columns.insert(field, column);
    }
    Ok(columns)
}

fn has_flag(field: Field, options: &ReadOptions) -> bool {
    options.columns.get(&field).is_some_and(|heading| !heading.is_empty())
}

/// A file may give the name both whole and in parts. The parts say more, unless a flag says otherwise.
fn is_wanted(field: Field, headings: &Row, options: &ReadOptions) -> bool {
    let has = |field| !claims(field, headings, options).is_empty();
    match field {
        _ if options.columns.contains_key(&field) => true,
        Field::Name => !(has(Field::FirstName) && has(Field::LastName)),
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

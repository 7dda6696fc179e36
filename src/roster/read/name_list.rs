//! The students of a file with one name on each line.
//!
//! Any text at all could pass for such a list, so a line that holds more than a name is refused.

use strum::IntoEnumIterator;

use super::columns::Columns;
use super::error::MAX_CELL_CHARS;
use super::row::Row;
use super::{
    ClassList, Field, Grid, MAX_ROWS, ReadError, ReadOptions, SkipReason, StudentRow, real_name,
    skip,
};
use crate::model::Student;
use crate::roster::Layout;

/// A heading or a title is looked for only among this many rows.
const TOP_ROWS: usize = 4;
/// This many digits together are an ID or a year, and no part of a name.
const DIGITS_OF_AN_ID: usize = 4;

pub(super) fn read(grid: &Grid, options: &ReadOptions) -> Result<ClassList, ReadError> {
    if grid.rows.is_empty() {
        return Err(ReadError::Empty);
    }
    let mut list = ClassList::new(Layout::Names, grid.source.clone());
    let rows = skip_top(grid, options, &mut list)?;
    if rows.len() > MAX_ROWS {
        return Err(ReadError::TooManyRows);
    }
    let not_a_name = |row: &Row| ReadError::NoHeadings {
        row: row.number,
        headings: grid.headings.texts.clone(),
    };
    for row in rows {
        let line = line(row);
        if row.filled_cells() == 1 && skip::is_no_name(&line) {
            list.skip(row, SkipReason::NoName);
        } else if line.chars().count() > MAX_CELL_CHARS {
            return Err(not_a_name(row));
        } else if skip::is_note(&line) || skip::is_summary_label(&line) {
            list.skip(row, SkipReason::Note(line));
        } else if row.filled_cells() == 1 && (is_just_a_name(&line) || skip::is_a_lost_name(&line))
        {
            row.check(Field::Name, &line)?;
            let student = Student::new(real_name::from_whole(&line));
            list.students.push(StudentRow { row: row.number, student });
        } else {
            return Err(not_a_name(row));
        }
    }
    Ok(list)
}

/// Deals with a title and a heading, if there are any, and returns the rows below them.
fn skip_top<'a>(
    grid: &'a Grid,
    options: &ReadOptions,
    list: &mut ClassList,
) -> Result<&'a [Row], ReadError> {
    let top = &grid.rows[..grid.rows.len().min(TOP_ROWS)];
    let is_heading = |row: &Row| {
        row.filled_cells() == 1
            && Field::iter().any(|field| !field.columns_in(row, options).is_empty())
    };
    if let Some(position) = top.iter().rposition(is_heading) {
        let heading = &top[position];
        for (field, column) in Columns::choose(heading, options)?.iter() {
            list.columns.push((field, heading.cell(column).to_owned()));
        }
        for row in &top[..position] {
            list.skip(row, SkipReason::AboveHeadings);
        }
        return Ok(&grid.rows[position + 1..]);
    }

    let has_flag = |field: &Field| field.chosen(options).is_some_and(|chosen| !chosen.is_empty());
    if let Some(field) = Field::iter().find(has_flag) {
        return Err(ReadError::NoSuchColumn { field, headings: grid.headings.texts.clone() });
    }
    let (title, rest) = grid.rows.split_at(title_length(top));
    for row in title {
        list.skip(row, SkipReason::Note(line(row)));
    }
    Ok(rest)
}

/// A title gives itself away by a number, as in "Programming 1", or by a blank line below it and
/// a last word in lower case, as in "Evening class". The summary warns of any other lone first line.
fn title_length(top: &[Row]) -> usize {
    let ends_in_lower_case =
        |row| line(row).rsplit(' ').next().is_some_and(|word| word.starts_with(char::is_lowercase));
    if let [first, second, ..] = top
        && second.number > first.number + 1
        && ends_in_lower_case(first)
        && !ends_in_lower_case(second)
    {
        return 1;
    }
    top.iter().position(|row| !line(row).contains(char::is_numeric)).unwrap_or(0)
}

/// The row's text, without a bullet or a number in front or spare separators behind.
fn line(row: &Row) -> String {
    let text = row.texts().join(" ");
    let text = text.trim_end_matches([',', ';', ' ']);
    let after_number = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let marks: &[char] = if after_number == text { &['-', '*', '•'] } else { &['.', ')'] };
    after_number.strip_prefix(marks).unwrap_or(text).trim().to_owned()
}

fn is_just_a_name(line: &str) -> bool {
    let has_symbols = line.contains([';', '@', '|', '=', '<', '>', '{', '}', '\\']);
    let has_id = line.split(|c: char| !c.is_ascii_digit()).any(|run| run.len() >= DIGITS_OF_AN_ID);
    // "Alfa, Ana" is a name. "Ana,Alfa" and "Ana, Alfa, B" are columns, in an unknown order.
    let is_last_first = line.contains(", ") && !line.contains(char::is_numeric);
    let pieces = line.split(',').filter(|piece| !real_name::is_suffix(piece)).count();
    let has_columns = pieces > 2 || (pieces == 2 && !is_last_first);
    line.contains(char::is_alphabetic) && !has_symbols && !has_id && !has_columns
}

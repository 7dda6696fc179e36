//! What a column could be, going by its cells. This only ever advises: no column is read because
//! of how its cells look.

use std::collections::HashSet;

use super::class_list::{ClassList, Column};
use super::field::Field;
use super::layout::Layout;
use super::quoting::{quoted, shell_word};
use super::row::{Row, heading_key};
use super::skip;

/// Fewer digits are more likely a mark, or the number of the row.
const DIGITS_OF_AN_ID: usize = 4;
/// A class this small may have a section for each student.
const TINY_CLASS: usize = 3;
const ROWS_TO_JUDGE_BY: usize = 50;

/// Empty, unless the list lacks an ID, an email or a section that an unused column could give.
pub(crate) fn closing_warning(list: &ClassList) -> String {
    let mut text = String::new();
    for field in [Field::Id, Field::Email, Field::Section] {
        if list.column(field).is_some() || list.declined.contains(&field) {
            continue;
        }
        for column in list.unused_columns().filter(|column| could_give(list, column, field)) {
            text += &format!(
                "Warning: no {field} was read. If it is {}, import again with {} {}\n",
                quoted(&column.heading),
                field.flag(),
                shell_word(&column.heading)
            );
        }
    }
    text
}

fn could_give(list: &ClassList, column: &Column, field: Field) -> bool {
    let values: Vec<&str> = column.values.iter().map(String::as_str).collect();
    // What a system exports beside its own columns is marks and dates. A teacher's own sheet can
    // have Classroom's headings, so there only what looks like marks is passed over.
    let may_be_the_teachers = match list.layout {
        Layout::Spreadsheet => true,
        Layout::Classroom => !nearly_all(&values, is_a_mark),
        _ => false,
    };
    let is_the_role = heading_key(&column.heading).starts_with("role");
    let looks_like_one = 2 * values.len() > list.students.len()
        && may_be_the_teachers
        && !is_the_role
        && likely_field(&values) == Some(field);
    let key = heading_key(&column.heading);
    let may_head_sections = key == "class" || key == "cohort" || key.starts_with("section");
    looks_like_one || (field == Field::Section && may_head_sections && !values.is_empty())
}

fn likely_field(values: &[&str]) -> Option<Field> {
    let different = values.iter().collect::<HashSet<_>>().len();
    if values.is_empty() {
        None
    } else if nearly_all(values, is_an_email) {
        Some(Field::Email)
    } else if 2 * different >= values.len() && nearly_all(values, is_an_id) {
        Some(Field::Id)
    } else if (2..=TINY_CLASS.max(values.len() / 2)).contains(&different) {
        Some(Field::Section)
    } else {
        None
    }
}

/// Three in four, since a column often has a "pending" or an "n/a" in it.
fn nearly_all(values: &[&str], fits: fn(&str) -> bool) -> bool {
    4 * values.iter().filter(|value| fits(value)).count() >= 3 * values.len()
}

fn is_a_mark(text: &str) -> bool {
    text.parse::<f64>().is_ok() && !is_an_id(text)
}

fn is_an_email(text: &str) -> bool {
    !text.contains(' ') && text.split_once('@').is_some_and(|(_, host)| host.contains('.'))
}

fn is_an_id(text: &str) -> bool {
    let is_a_date = text.len() <= "2005-03-04".len() && text.split(['-', '/']).count() == 3;
    digits(text) >= DIGITS_OF_AN_ID && !text.contains([' ', '.', ':']) && !is_a_date
}

fn digits(text: &str) -> usize {
    text.matches(char::is_numeric).count()
}

/// Nobody heads a column with an email address or a long number. A year is not long.
pub(super) fn has_a_students_detail(row: &Row) -> bool {
    let is_a_long_number =
        |cell: &str| cell.len() > DIGITS_OF_AN_ID && cell.chars().all(|c| c.is_ascii_digit());
    row.cells().any(|(_, cell)| is_an_email(cell) || is_a_long_number(cell))
}

/// Whether both have an email, or both an ID that is longer than a year, in one column.
pub(super) fn are_alike(row: &Row, other: &Row) -> bool {
    let is_a_long_id = |cell: &str| is_an_id(cell) && digits(cell) > DIGITS_OF_AN_ID;
    row.cells().any(|(column, cell)| {
        let both = [cell, other.cell(column)];
        both.into_iter().all(is_an_email) || both.into_iter().all(is_a_long_id)
    })
}

/// The column flags for a file with no headings, as far as its cells suggest them.
pub(super) fn flags_without_headings(rows: &[Row]) -> Option<String> {
    let is_a_name = |cell: &&str| {
        let starts_well = cell.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase());
        starts_well && !cell.contains(|c: char| c.is_numeric() || c == '@') && !skip::is_note(cell)
    };
    let mut names = Vec::new();
    let mut others = Vec::new();
    for (column, _) in rows.first()?.possible_headings() {
        let cells = rows.iter().take(ROWS_TO_JUDGE_BY).map(|row| row.cell(column));
        let values: Vec<&str> = cells.filter(|cell| !cell.is_empty()).collect();
        let mostly = |is_so: &dyn Fn(&&str) -> bool| {
            2 * values.iter().filter(|cell| is_so(cell)).count() > values.len()
        };
        if mostly(&is_a_name) {
            names.push((column, mostly(&|cell| cell.contains(' '))));
        } else if values.iter().all(|cell| skip::is_note(cell)) {
            others.push((Field::Section, column));
        } else {
            let field = likely_field(&values).filter(|&field| field != Field::Section);
            others.extend(field.map(|field| (field, column)));
        }
    }
    let mut chosen = match names[..] {
        [] => return None,
        [(last, false), (first, _), ..] => vec![(Field::LastName, last), (Field::FirstName, first)],
        [(whole, _), ..] => vec![(Field::Name, whole)],
    };
    for (field, column) in others {
        if chosen.iter().all(|&(taken, _)| taken != field) {
            chosen.push((field, column));
        }
    }
    let flags = chosen.iter().map(|(field, column)| format!("{} {}", field.flag(), column + 1));
    Some(flags.collect::<Vec<_>>().join(" "))
}

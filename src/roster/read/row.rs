//! One row of a file, with its cells tidied.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::error::{CellFault, MAX_CELL_CHARS};
use super::{Field, ReadError};
use crate::model::{PlainText, caseless};

const MAX_HEADINGS: usize = 1000;
const MAX_HEADING_BYTES: usize = 300;
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#REF!", "#NAME?", "#VALUE!", "#DIV/0!", "#NUM!", "#NULL!"];

pub(super) struct Row {
    /// As a spreadsheet numbers it, from 1.
    pub number: usize,
    /// How many cells it has, counting empty ones.
    pub width: usize,
    /// By column. Empty cells are left out, so one stray cell far to the right costs nothing.
    cells: BTreeMap<usize, String>,
    /// How many of those, after the first column, began with a space.
    spaced_cells: usize,
}

impl Row {
    pub(super) fn new(number: usize) -> Self {
        Self { number, width: 0, cells: BTreeMap::new(), spaced_cells: 0 }
    }

    pub(super) fn set(&mut self, column: usize, text: &str) {
        self.width = self.width.max(column + 1);
        let is_spaced = column > 0 && text.starts_with(' ');
        let text = tidy(text);
        if !text.is_empty() {
            self.spaced_cells += usize::from(is_spaced);
            self.cells.insert(column, text);
        }
    }

    pub(super) fn cell(&self, column: usize) -> &str {
        self.cells.get(&column).map(String::as_str).unwrap_or_default()
    }

    /// The cells that are not empty, each with its column.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|(&column, text)| (column, text.as_str()))
    }

    /// The cells that could be headings. The limits keep the search quick in a file that is no table.
    pub(super) fn possible_headings(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells().take(MAX_HEADINGS).filter(|(_, text)| text.len() <= MAX_HEADING_BYTES)
    }

    pub(super) fn filled_cells(&self) -> usize {
        self.cells.len()
    }

    /// Whether a separator inside a cell has moved every later cell along.
    pub(super) fn overflows(&self, headings: &Row) -> bool {
        // A spare separator at the end is harmless. In `Alfa, Ana,1001,` it is an empty last cell
        // that has been pushed out, and the one comma with a space after it gives that away.
        let is_unevenly_spaced = self.spaced_cells > 0 && self.spaced_cells + 1 < self.cells.len();
        self.cells.keys().any(|&column| column >= headings.width)
            || (self.width > headings.width && is_unevenly_spaced)
    }

    pub(super) fn texts(&self) -> Vec<String> {
        self.cells.values().cloned().collect()
    }

    /// Refuses a cell of this row that cannot be what its writer meant.
    pub(super) fn check(&self, field: Field, text: &str) -> Result<(), ReadError> {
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
        Err(ReadError::BadCell { row: self.number, field, fault })
    }
}

/// A row whose cells can be looked up by heading.
pub(crate) struct Record<'a> {
    /// Columns by the `heading_key` of their headings.
    pub(super) columns: &'a BTreeMap<String, usize>,
    pub(super) row: &'a Row,
}

impl Record<'_> {
    pub(crate) fn has(&self, heading: &str) -> bool {
        self.columns.contains_key(&heading_key(heading))
    }

    /// Whether any cell holds this text.
    pub(crate) fn has_text(&self, text: &str) -> bool {
        self.row.cells().any(|(_, cell)| cell.contains(text))
    }

    /// `None` if there is no such column.
    pub(crate) fn cell(&self, heading: &str) -> Option<&str> {
        self.columns.get(&heading_key(heading)).map(|&column| self.row.cell(column))
    }
}

/// The same for `Student No.`, `student_no` and `STUDENT NO`. Accents are dropped too.
pub(super) fn heading_key(heading: &str) -> String {
    caseless(heading).nfd().filter(|c| c.is_alphanumeric()).collect()
}

/// Undoes what editors, word processors and input methods do to text.
fn tidy(text: &str) -> String {
    let plain = PlainText::new(text);
    let mut typed = String::new();
    for c in plain.as_str().nfc() {
        match c {
            '\u{2018}' | '\u{2019}' => typed.push('\''),
            '\u{2010}'..='\u{2014}' => typed.push('-'),
            // The full-width forms of ASCII.
            '\u{ff01}'..='\u{ff5e}' => typed.extend(c.nfkc()),
            _ => typed.push(c),
        }
    }
    // Some systems write ="0042" to make a spreadsheet keep the zeros.
    let in_formula = typed.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let words: Vec<&str> = in_formula.unwrap_or(&typed).split_whitespace().collect();
    without_zero_decimals(&words.join(" ")).to_owned()
}

/// A tool that takes IDs for numbers writes `42` as `42.0`.
fn without_zero_decimals(text: &str) -> &str {
    match text.strip_suffix(".0").or(text.strip_suffix(".00")) {
        Some(whole) if !whole.is_empty() && whole.bytes().all(|byte| byte.is_ascii_digit()) => {
            whole
        }
        _ => text,
    }
}

/// Like `1.23457E+11`, with a point or a comma. `12E34` may well be an ID.
fn is_rounded(text: &str) -> bool {
    let number = text.to_uppercase().replace(',', ".");
    number.contains('E') && number.contains(['+', '.']) && number.parse::<f64>().is_ok()
}

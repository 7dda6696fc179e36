//! One row of a file, with its cells tidied.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use crate::model::{PlainText, caseless};

pub(super) const MAX_HEADINGS: usize = 1000;
const MAX_HEADING_BYTES: usize = 300;

/// The rows that are not empty, of one sheet or of text cut at one separator.
pub(super) struct Grid {
    pub source: Source,
    pub rows: Vec<Row>,
    /// The first row in which a stray quotation mark swallowed the lines after it.
    pub unclosed_quote: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    Text { encoding: &'static str, is_a_guess: bool },
    Sheet { name: String },
}

#[derive(Clone)]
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

//! The rows of a text file.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::headings::HeadingRow;
use super::row::Row;
use super::{Grid, HEADING_SEARCH_ROWS, ROWS_TO_READ, ReadError, ReadOptions, Source};

/// Guessing the encoding is slow, and must not hold up the refusal of a file that is too long.
const BYTES_TO_GUESS_FROM: usize = 256 * 1024;

pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Grid, ReadError> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[..bytes.len().min(BYTES_TO_GUESS_FROM)];
    detector.feed(sample, sample.len() == bytes.len());
    // A byte order mark overrules the guess.
    let (text, encoding, _) = detector.guess(None, Utf8Detection::Allow).decode(bytes);
    if is_mostly_not_text(&text) {
        return Err(ReadError::UnknownFormat);
    }
    if options.sheet.is_some() {
        return Err(ReadError::SheetOfText);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");

    // The right separator is the one that gives the best headings.
    let mut separator = b'\t';
    let mut headings = HeadingRow::default();
    for candidate in [b'\t', b';', b','] {
        let top = split(&text, candidate, HEADING_SEARCH_ROWS);
        let found = HeadingRow::find(&top.rows, options);
        if found.is_likelier_than(&headings) {
            separator = candidate;
            headings = found;
        }
    }
    if !headings.starts_a_table() {
        // In a list of names, the comma of "Alfa, Ana" separates nothing.
        separator = b'\t';
    }
    let Split { rows, unclosed_quote } = split(&text, separator, ROWS_TO_READ);
    if let Some(row) = unclosed_quote {
        return Err(ReadError::UnclosedQuote { row });
    }
    Ok(Grid { source: Source::Text { encoding: encoding.name() }, rows, headings })
}

/// Any bytes decode as something, but a picture or an old `.xls` is then full of control characters.
fn is_mostly_not_text(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    controls * 20 > text.chars().count()
}

struct Split {
    rows: Vec<Row>,
    /// The first row in which a stray quotation mark swallowed the lines after it.
    unclosed_quote: Option<usize>,
}

/// A cell may hold line ends on purpose, as an address does. They come of a stray quotation mark if
/// the marks do not pair up, or if every line could be a whole row, as with two ditto marks.
fn swallows_rows(record: &csv::StringRecord, written: &str, separator: u8) -> bool {
    if !record.iter().any(|cell| cell.contains('\n')) {
        return false;
    }
    let is_a_whole_row = |line: &str| line.split(char::from(separator)).count() >= record.len();
    let mut lines = written.lines().filter(|line| !line.is_empty());
    written.matches('"').count() % 2 == 1 || lines.all(is_a_whole_row)
}

fn split(text: &str, separator: u8, most_rows: usize) -> Split {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut split = Split { rows: Vec::new(), unclosed_quote: None };
    let mut record = csv::StringRecord::new();
    let mut number = 0;
    let mut start = 0;
    // Reading cannot fail: the text is in memory, is UTF-8, and may have rows of any length.
    while split.rows.len() < most_rows && reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let written = text.get(start..end).unwrap_or_default();
        start = end;

        // The reader passes over blank lines, but a spreadsheet numbers them.
        let blank_lines = written.len() - written.trim_start_matches('\n').len();
        number += blank_lines + 1;
        if swallows_rows(&record, written, separator) {
            split.unclosed_quote.get_or_insert(number);
        }
        let mut row = Row::new(number);
        for (column, cell) in record.iter().enumerate() {
            row.set(column, cell);
        }
        if row.filled_cells() > 0 {
            split.rows.push(row);
        }
    }
    split
}

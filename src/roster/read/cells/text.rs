//! The rows of a text file.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::roster::read::error::ReadError;
use crate::roster::read::options::{ROWS_TO_READ, ReadOptions};
use crate::roster::row::{Grid, Row, Source};

/// Guessing the encoding is slow, and must not hold up the refusal of a file that is too long.
const BYTES_TO_GUESS_FROM: usize = 256 * 1024;

/// The grid of tabs comes first. It is also the file's lines, if there are no tabs.
pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Vec<Grid>, ReadError> {
    // A byte order mark overrules both the flag and the guess.
    let (text, encoding, _) =
        options.encoding.unwrap_or_else(|| guess_encoding(bytes)).decode(bytes);
    if is_mostly_not_text(&text) {
        return Err(ReadError::UnknownFormat);
    }
    if options.sheet.is_some() {
        return Err(ReadError::SheetOfText);
    }
    let text = text.replace("\r\n", "\n").replace('\r', "\n");

    let is_a_guess = options.encoding.is_none() && !encoding.name().starts_with("UTF");
    let source = Source::Text { encoding: encoding.name(), is_a_guess };
    Ok([b'\t', b';', b','].map(|separator| split(&text, separator, source.clone())).into())
}

fn guess_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let sample = &bytes[..bytes.len().min(BYTES_TO_GUESS_FROM)];
    detector.feed(sample, sample.len() == bytes.len());
    detector.guess(None, Utf8Detection::Allow)
}

/// Any bytes decode as something, but a picture or an old `.xls` is then full of control characters.
fn is_mostly_not_text(text: &str) -> bool {
    let controls = text.chars().filter(|c| c.is_control() && !c.is_whitespace()).count();
    controls * 20 > text.chars().count()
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

fn split(text: &str, separator: u8, source: Source) -> Grid {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut grid = Grid { source, rows: Vec::new(), unclosed_quote: None };
    let mut record = csv::StringRecord::new();
    let mut number = 0;
    let mut start = 0;
    // Reading cannot fail: the text is in memory, is UTF-8, and may have rows of any length.
    while grid.rows.len() < ROWS_TO_READ && reader.read_record(&mut record).unwrap_or(false) {
        let end = reader.position().byte() as usize;
        let written = text.get(start..end).unwrap_or_default();
        start = end;

        // The reader passes over blank lines, but a spreadsheet numbers them.
        let blank_lines = written.len() - written.trim_start_matches('\n').len();
        number += blank_lines + 1;
        if swallows_rows(&record, written, separator) {
            grid.unclosed_quote.get_or_insert(number);
        }
        let mut row = Row::new(number);
        for (column, cell) in record.iter().enumerate() {
            row.set(column, cell);
        }
        if row.filled_cells() > 0 {
            grid.rows.push(row);
        }
    }
    grid
}

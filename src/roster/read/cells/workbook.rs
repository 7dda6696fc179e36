//! The rows of an `.xlsx` workbook.

use std::io::{Cursor, Read};
use std::ops::Range;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::Event;
use zip::ZipArchive;

use crate::model::{PlainText, caseless};
use crate::roster::read::error::ReadError;
use crate::roster::read::options::{MAX_UNPACKED_BYTES, ROWS_TO_READ, ReadOptions};
use crate::roster::row::{Grid, Row, Source};

/// In a workbook with more sheets than this, the teacher must choose.
const MAX_SHEETS_TO_SEARCH: usize = 20;
/// A spreadsheet keeps 15 digits of a number, and turns the rest to zeros.
const FIRST_ROUNDED_NUMBER: f64 = 1e15;
/// A date is a count of days, and calamine converts those up to the year 9999.
const DAYS_OF_THE_CALENDAR: Range<f64> = 0.0..2_958_465.0;
/// A longer number format is not a pattern for IDs.
const MAX_PATTERN_BYTES: usize = 64;

/// Excel's most styles, each with its longest number format, come to about a third of this.
const MAX_STYLE_BYTES: usize = 64 << 20;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// `None` if the bytes are not a zip archive, as every workbook is.
pub(super) fn read(bytes: &[u8], options: &ReadOptions) -> Result<Option<Vec<Grid>>, ReadError> {
    let Ok(archive) = ZipArchive::new(Cursor::new(bytes)) else { return Ok(None) };
    check_unpacked_size(archive)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(|_| ReadError::UnknownFormat)?;

    let mut bytes_left = MAX_UNPACKED_BYTES;
    let mut grids = Vec::new();

    for name in sheets_to_search(&workbook, options)? {
        let rows = read_sheet(&mut workbook, &name, &mut bytes_left)?;
        let source = Source::Sheet { name: PlainText::new(name).to_string() };
        grids.push(Grid { source, rows, unclosed_quote: None });
    }
    Ok(Some(grids))
}

/// The sizes that an archive declares can be false, so this unpacks it and counts.
fn check_unpacked_size(mut archive: ZipArchive<Cursor<&[u8]>>) -> Result<(), ReadError> {
    let mut bytes_left = MAX_UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|_| ReadError::UnknownFormat)?;
        if part.size() > bytes_left {
            return Err(ReadError::WorkbookTooLarge);
        }
        let is_styles = part.name_raw().to_ascii_lowercase().ends_with(b"styles.xml");
        let mut unpacked = Vec::new();
        let read = part.take(bytes_left + 1).read_to_end(&mut unpacked);
        let size = read.map_err(|_| ReadError::UnknownFormat)? as u64;
        bytes_left = bytes_left.checked_sub(size).ok_or(ReadError::WorkbookTooLarge)?;
        if is_styles {
            check_styles(&unpacked)?;
        }
    }
    Ok(())
}

/// Calamine copies a number format or a font's name into every style that shares it.
fn check_styles(xml: &[u8]) -> Result<(), ReadError> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().check_end_names = false;
    let (mut styles, mut longest_tag) = (0_usize, 0);
    loop {
        match reader.read_event().map_err(|_| ReadError::UnknownFormat)? {
            Event::Start(tag) | Event::Empty(tag) => {
                styles += usize::from(tag.local_name().as_ref() == "xf");
                longest_tag = longest_tag.max(tag.len());
            }
            Event::Eof => break,
            _ => {}
        }
    }
    if styles.saturating_mul(longest_tag) > MAX_STYLE_BYTES {
        return Err(ReadError::TooManyStyles);
    }
    Ok(())
}

fn sheets_to_search(workbook: &Workbook, options: &ReadOptions) -> Result<Vec<String>, ReadError> {
    let mut names = Vec::new();
    for sheet in workbook.sheets_metadata() {
        if sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible {
            names.push(sheet.name.clone());
        }
    }
    match &options.sheet {
        Some(wanted) => match names.iter().find(|name| caseless(name) == caseless(wanted)) {
            Some(name) => Ok(vec![name.clone()]),
            None => Err(ReadError::NoSuchSheet { sheets: names }),
        },
        None if names.len() > MAX_SHEETS_TO_SEARCH => {
            Err(ReadError::SeveralSheets { sheets: names })
        }
        None => Ok(names),
    }
}

/// Reads cell by cell, because calamine's ranges allocate the whole rectangle that the cells span.
/// Many cells can share one long string, so their text is counted against `bytes_left`.
fn read_sheet(
    workbook: &mut Workbook,
    name: &str,
    bytes_left: &mut usize,
) -> Result<Vec<Row>, ReadError> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(|_| ReadError::UnknownFormat)?;
    let mut rows = Vec::new();
    let mut row = Row::new(0);
    while rows.len() < ROWS_TO_READ {
        let next = reader.next_cell_with_style_id().map_err(|_| ReadError::UnknownFormat)?;
        let Some((cell, style)) = next else { break };
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let format = format.map(|format| format.format_code.as_str()).unwrap_or_default();
        let text = cell_text(cell.get_value(), format);
        *bytes_left = bytes_left.checked_sub(text.len()).ok_or(ReadError::WorkbookTooLarge)?;

        let (row_index, column) = cell.get_position();
        let number = row_index as usize + 1;
        if number != row.number {
            if row.filled_cells() > 0 {
                rows.push(row);
            }
            row = Row::new(number);
        }
        row.set(column as usize, &text);
    }
    if row.filled_cells() > 0 {
        rows.push(row);
    }
    Ok(rows)
}

fn cell_text(value: &DataRef, format: &str) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Int(number) => number_text(*number as f64, format),
        DataRef::Float(number) => number_text(*number, format),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment) if !DAYS_OF_THE_CALENDAR.contains(&moment.as_f64()) => {
            number_text(moment.as_f64(), format)
        }
        // A section may be named after its day or its hour.
        DataRef::DateTime(moment) => {
            let (year, month, day, hour, minute, _, _) = moment.to_ymd_hms_milli();
            if moment.as_f64() < 1.0 {
                format!("{hour:02}:{minute:02}")
            } else {
                format!("{year}-{month:02}-{day:02}")
            }
        }
    }
}

fn number_text(number: f64, format: &str) -> String {
    if number.abs() >= FIRST_ROUNDED_NUMBER {
        // As a spreadsheet writes it in CSV, so that an ID is refused in the same way.
        return format!("{number:E}").replace('E', "E+");
    }
    let plain = number.to_string();
    fill_digit_pattern(&plain, format).unwrap_or(plain)
}

/// The ID that the teacher sees as `0042` or `S-0042` may be the number 42 with the format `0000`
/// or `"S-"0000`. `None` for any other kind of number or format.
fn fill_digit_pattern(digits: &str, format: &str) -> Option<String> {
    if format.len() > MAX_PATTERN_BYTES || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    // A `None` is a place for a digit.
    let mut pattern: Vec<Option<char>> = Vec::new();
    let mut codes = format.chars();
    while let Some(code) = codes.next() {
        match code {
            '0' => pattern.push(None),
            '-' | ' ' => pattern.push(Some(code)),
            '\\' => pattern.push(Some(codes.next()?)),
            '"' => pattern.extend(codes.by_ref().take_while(|&c| c != '"').map(Some)),
            _ => return None,
        }
    }
    let places = pattern.iter().filter(|place| place.is_none()).count();
    if digits.len() > places {
        return None;
    }
    let padded = format!("{digits:0>places$}");
    let mut padded = padded.chars();
    pattern.into_iter().map(|place| place.or_else(|| padded.next())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_or_time_reads_as_one_if_it_can_be_one() {
        use calamine::{ExcelDateTime, ExcelDateTimeType};
        for (days, text) in [(46266.0, "2026-09-01"), (0.375, "09:00"), (1e12, "1000000000000")] {
            let moment = ExcelDateTime::new(days, ExcelDateTimeType::DateTime, false);
            assert_eq!(cell_text(&DataRef::DateTime(moment), "d/m/yy"), text);
        }
    }

    #[test]
    fn a_long_format_that_many_styles_share_is_refused() {
        let styles = |format_bytes: usize| {
            let format = format!("<numFmt formatCode='{}'/>", "0".repeat(format_bytes));
            check_styles(format!("{format}{}", "<xf/>".repeat(65_490)).as_bytes())
        };
        assert!(styles(255).is_ok());
        assert!(matches!(styles(20_000), Err(ReadError::TooManyStyles)));
    }

    #[test]
    fn a_number_reads_as_the_teacher_sees_it() {
        for (number, format, text) in [
            (10001.0, "General", "10001"),
            (10001.0, "0000000", "0010001"),
            (10001.0, "000", "10001"),
            (10001.0, "0.00", "10001"),
            (42.0, "\"S\"0000", "S0042"),
            (1234.0, "000\\-000", "001-234"),
            (123456789012.0, "", "123456789012"),
            (1234567890123450000.0, "0", "1.23456789012345E+18"),
            (2.5, "0000", "2.5"),
        ] {
            assert_eq!(number_text(number, format), text);
        }
    }
}

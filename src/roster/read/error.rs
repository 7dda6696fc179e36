//! Why a file was refused, in words that say what to do about it.

use super::options::{MAX_CELL_CHARS, MAX_FILE_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, MEGABYTE};
use crate::roster::class_list::SkippedRow;
use crate::roster::field::Field;
use crate::roster::identity::Detail;
use crate::roster::quoting::quoted_list;

pub(super) const NAME_FLAGS: &str = "--name-column, or --first-name-column and --last-name-column";

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum ReadError {
    #[error("the file is over {} MB, the most for a class list", MAX_FILE_BYTES / MEGABYTE)]
    FileTooLarge,
    #[error(
        "the workbook unpacks to over {} MB; save the class list's sheet as CSV",
        MAX_UNPACKED_BYTES / MEGABYTE
    )]
    WorkbookTooLarge,
    #[error("the workbook has too many long styles to read; save the class list's sheet as CSV")]
    TooManyStyles,
    #[error("the file has over {MAX_ROWS} rows, the most for a class list")]
    TooManyRows,
    #[error("the file is empty")]
    Empty,
    #[error(
        "the file is neither text nor a readable .xlsx workbook; \
         open it in a spreadsheet and save it as .xlsx or CSV, with no password"
    )]
    UnknownFormat,
    #[error("the workbook has several sheets: {}; choose one with --sheet", quoted_list(.sheets))]
    SeveralSheets { sheets: Vec<String> },
    #[error("--sheet names no sheet of this workbook, which has: {}", quoted_list(.sheets))]
    NoSuchSheet { sheets: Vec<String> },
    #[error("--sheet is for .xlsx workbooks, and this file is text")]
    SheetOfText,
    #[error(
        "no heading says which column holds the names; the headings are: {}; \
         name it with {NAME_FLAGS}",
        quoted_list(.headings)
    )]
    NoNameColumn { headings: Vec<String> },
    #[error(
        "no heading says which column holds the names, and row {row} is not just a name; {advice}"
    )]
    NoHeadings { row: usize, advice: String },
    #[error("the row that would be the headings, row {row}, looks like a student; {advice}")]
    StudentForHeadings { row: usize, advice: String },
    #[error(
        "with --no-header, give the number of the column with {NAME_FLAGS}, counting from 1; \
         the first row is: {}",
quoted_list(.first_row)
)]
    NoNameNumber { first_row: Vec<String> },
    #[error("{} names no column; the headings are: {}", .field.flag(), quoted_list(.headings))]
    NoSuchColumn { field: Field, headings: Vec<String> },
    #[error(
        "more than one column could be the {field}: {}; \
         choose one with {}, or change the other's heading",
        quoted_list(.headings),
        .field.flag()
    )]
    SeveralColumns { field: Field, headings: Vec<String> },
    #[error("row {row} opens a quotation mark (\") and does not close it before the next row")]
    UnclosedQuote { row: usize },
    #[error(
        "row {row} has more cells than there are headings; \
         a cell with the separator in it needs quotes, as in \"Alfa, Ana\""
    )]
    TooManyCells { row: usize },
    #[error(
        "row {row} looks like headings, but not those above it; \
         leave one row of headings, with every student's cells in its order"
    )]
    OtherHeadings { row: usize },
    #[error("row {row}: the {field} {fault}")]
    BadCell { row: usize, field: Field, fault: CellFault },
    #[error(
        "rows {first_row} and {second_row} have the same {detail}, {value}; {}",
        advice_on_duplicate(*.detail)
    )]
    Duplicate { first_row: usize, second_row: usize, detail: Detail, value: String },
    #[error("the file has no students{}", last_skipped(.skipped))]
    NoStudents { skipped: Vec<SkippedRow> },
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum CellFault {
    #[error("is over {MAX_CELL_CHARS} characters long")]
    TooLong,
    #[error("has letters that were lost in saving; save the file as .xlsx or as CSV in UTF-8")]
    LostLetters,
    #[error(
        "has a ? in it, which a spreadsheet writes for a letter that it cannot save; \
         correct it, or save the original as .xlsx or as CSV in UTF-8"
    )]
    QuestionMark,
    #[error("is the spreadsheet error {0}")]
    SpreadsheetError(String),
    #[error("is {0}, a number that a spreadsheet has rounded; enter that column again as text")]
    Rounded(String),
}

fn advice_on_duplicate(detail: Detail) -> &'static str {
    match detail {
        Detail::Id => "correct or remove one of them",
        Detail::UserName | Detail::Email => "remove one, or give each an ID",
        Detail::Name => "remove one, or tell them apart by a middle name, an ID or an email",
    }
}

fn last_skipped(skipped: &[SkippedRow]) -> String {
    match skipped.last() {
        Some(last) => format!("; the last row skipped was row {}: {}", last.row, last.reason),
        None => String::new(),
    }
}

//! The lines of a file with one name on each.
//!
//! Any text at all could pass for such a list, so a line that holds more than a name is refused.

use super::options::MAX_CELL_CHARS;
use crate::roster::row::Row;
use crate::roster::skip::SkipReason;
use crate::roster::{real_name, skip};

/// This many digits together are an ID or a year, and no part of a name.
const DIGITS_OF_AN_ID: usize = 4;

pub(super) enum Line {
    Name(String),
    Skipped(SkipReason),
    MoreThanAName,
}

pub(super) fn judge(row: &Row, is_the_title: bool) -> Line {
    let line = line(row);
    let is_one_cell = row.filled_cells() == 1;
    if is_one_cell && skip::is_no_name(&line) {
        Line::Skipped(SkipReason::NoName)
    } else if line.chars().count() > MAX_CELL_CHARS {
        Line::MoreThanAName
    } else if is_the_title || skip::is_note(&line) || skip::is_summary_label(&line) {
        Line::Skipped(SkipReason::Note(line))
    } else if is_one_cell && (is_just_a_name(&line) || skip::is_a_lost_name(&line)) {
        Line::Name(line)
    } else {
        Line::MoreThanAName
    }
}

/// A title gives itself away by a number, as in "Programming 1", or by a blank line below it and
/// a last word in lower case, as in "Evening class". The summary warns of any other lone first line.
pub(super) fn title_length(top: &[Row]) -> usize {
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

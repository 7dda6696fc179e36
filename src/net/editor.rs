//! Builds lines from the bytes of a client that shows and edits its own typing, such as netcat.

use super::keys::{Key, KeyReader};
use crate::model::{MAX_LINE_BYTES, PlainText};
use crate::session::Input;

pub(super) const BACKSPACE: u8 = 0x08;
pub(super) const ERASE_LINE: u8 = 0x15;

#[derive(Debug, Default)]
pub(crate) struct LineEditor {
    keys: KeyReader,
    line: Vec<u8>,
    /// The line has been refused, and the rest of it is dropped.
    is_too_long: bool,
    last_line_ended_at_cr: bool,
}

impl LineEditor {
    pub(crate) fn push(&mut self, byte: u8) -> Option<Input> {
        match self.keys.push(byte)? {
            Key::Enter => return self.end_line(byte == b'\r'),
            _ if self.is_too_long => {}
            Key::Text(byte) if self.line.len() < MAX_LINE_BYTES => self.line.push(byte),
            Key::Text(_) => {
                self.line = Vec::new();
                self.is_too_long = true;
                return Some(Input::TooLong);
            }
            Key::Backspace => self.erase_character(),
            Key::EraseLine => self.line.clear(),
            Key::EndOfInput => return self.end_of_input(),
            _ => {}
        }
        None
    }

    /// At the end of the stream, a last line that had no line end.
    pub(crate) fn finish(&mut self) -> Option<Input> {
        if self.line.is_empty() { None } else { self.end_line(false) }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self { last_line_ended_at_cr: self.last_line_ended_at_cr, ..Self::default() };
    }

    pub(crate) fn end_of_input(&self) -> Option<Input> {
        (self.line.is_empty() && !self.is_too_long).then_some(Input::Quit)
    }

    pub(crate) fn line(&self) -> &[u8] {
        &self.line
    }

    pub(crate) fn last_line_ended_at_cr(&self) -> bool {
        self.last_line_ended_at_cr
    }

    /// Erases a whole UTF-8 character, or one byte if the line does not end in one.
    fn erase_character(&mut self) {
        let tail = &self.line[self.line.len().saturating_sub(char::MAX_LEN_UTF8)..];
        let whole = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let width = whole.and_then(|chunk| chunk.valid().chars().last()).map_or(1, char::len_utf8);
        self.line.truncate(self.line.len().saturating_sub(width));
    }

    fn end_line(&mut self, at_cr: bool) -> Option<Input> {
        let was_refused = std::mem::take(&mut self.is_too_long);
        self.last_line_ended_at_cr = at_cr;
        let text = PlainText::new(String::from_utf8_lossy(&self.line));
        self.line.clear();
        (!was_refused).then_some(Input::Line(text))
    }
}

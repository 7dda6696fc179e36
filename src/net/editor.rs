//! Builds lines from typed bytes, as a terminal would: line ends, Backspace and escape sequences.

use crate::model::{MAX_LINE_BYTES, PlainText};
use crate::session::Input;

const NUL: u8 = 0x00;
const END_OF_INPUT: u8 = 0x04;
const BELL: u8 = 0x07;
pub(super) const BACKSPACE: u8 = 0x08;
pub(super) const ERASE_LINE: u8 = 0x15;
const ESCAPE: u8 = 0x1b;
pub(super) const DELETE: u8 = 0x7f;

#[derive(Debug, Default)]
pub(crate) struct LineEditor {
    line: Vec<u8>,
    state: State,
    last_line_ended_at_cr: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    #[default]
    Text,
    AfterCr,
    Escape,
    /// `ESC [` or `ESC O`, up to a final byte: an arrow key, a colour.
    Sequence,
    /// `ESC ]` and its kin, up to a bell or `ESC \`: a window title, a link.
    String,
    /// The line has been refused, and the rest of it is dropped.
    TooLong,
}

impl LineEditor {
    pub(crate) fn push(&mut self, byte: u8) -> Option<Input> {
        if self.state == State::AfterCr {
            self.state = State::Text;
            if matches!(byte, b'\n' | NUL) {
                return None;
            }
        }
        self.state = match (self.state, byte) {
            (_, b'\r' | b'\n') => return self.end_line(byte == b'\r'),
            (State::TooLong, _) => State::TooLong,
            (_, ESCAPE) => State::Escape,
            (State::Escape, b'[' | b'O') | (State::Sequence, b' '..=b'?') => State::Sequence,
            (State::Escape, b']' | b'P' | b'X' | b'^' | b'_') => State::String,
            (State::Escape, b' '..=b'/') => State::Escape,
            (State::Escape | State::Sequence, b'0'..=b'~') | (State::String, BELL) => State::Text,
            (State::String, _) => State::String,
            _ => return self.push_text(byte),
        };
        None
    }

    /// At the end of the stream, a last line that had no line end.
    pub(crate) fn finish(&mut self) -> Option<Input> {
        if self.line.is_empty() { None } else { self.end_line(false) }
    }

    pub(crate) fn clear(&mut self) {
        self.line.clear();
        self.state = State::Text;
    }

    pub(crate) fn end_of_input(&self) -> Option<Input> {
        (self.line.is_empty() && self.state != State::TooLong).then_some(Input::Quit)
    }

    pub(crate) fn line(&self) -> &[u8] {
        &self.line
    }

    pub(crate) fn last_line_ended_at_cr(&self) -> bool {
        self.last_line_ended_at_cr
    }

    fn push_text(&mut self, byte: u8) -> Option<Input> {
        self.state = State::Text;
        match byte {
            BACKSPACE | DELETE => self.erase_character(),
            ERASE_LINE => self.line.clear(),
            END_OF_INPUT => return self.end_of_input(),
            _ if byte.is_ascii_control() && byte != b'\t' => {}
            _ if self.line.len() < MAX_LINE_BYTES => self.line.push(byte),
            _ => {
                self.line = Vec::new();
                self.state = State::TooLong;
                return Some(Input::TooLong);
            }
        }
        None
    }

    /// Erases a whole UTF-8 character, or one byte if the line does not end in one.
    fn erase_character(&mut self) {
        let tail = &self.line[self.line.len().saturating_sub(char::MAX_LEN_UTF8)..];
        let whole = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let width = whole.and_then(|chunk| chunk.valid().chars().last()).map_or(1, char::len_utf8);
        self.line.truncate(self.line.len().saturating_sub(width));
    }

    fn end_line(&mut self, at_cr: bool) -> Option<Input> {
        let was_refused = self.state == State::TooLong;
        self.state = if at_cr { State::AfterCr } else { State::Text };
        self.last_line_ended_at_cr = at_cr;
        let text = PlainText::new(String::from_utf8_lossy(&self.line));
        self.line.clear();
        (!was_refused).then_some(Input::Line(text))
    }
}

//! Line editing for a client that sends raw keys: the job that a terminal does for netcat.

use super::line::Line;
use super::screen::Screen;
use crate::model::{MAX_LINE_BYTES, PlainText};
use crate::net::keys::{Key, KeyReader};
use crate::session::{Input, Prompt, may_hold_a_secret};

/// Keys go in through `push`, the server's words through `show`, and `take_output` gives what
/// makes the client's screen match. A secret is never part of that output.
pub(crate) struct EchoingEditor {
    keys: KeyReader,
    line: Line,
    screen: Screen,
    is_secret: bool,
    /// People type their password at the name prompt too, so nothing of a login is remembered.
    is_in_a_login: bool,
    /// The line has been refused, and the rest of it is dropped.
    is_too_long: bool,
}

impl EchoingEditor {
    pub(crate) fn new(columns: u32) -> Self {
        Self {
            keys: KeyReader::default(),
            line: Line::default(),
            screen: Screen::new(columns),
            is_secret: false,
            is_in_a_login: false,
            is_too_long: false,
        }
    }

    pub(crate) fn resize(&mut self, columns: u32) {
        self.screen.resize(columns);
    }

    /// Alt with `]`, `[` or `O` begins as a sequence does, and nothing ends it.
    pub(crate) fn is_after_escape(&self) -> bool {
        !matches!(self.keys, KeyReader::Ready | KeyReader::AfterCr)
    }

    /// Nothing followed the Escape in time, so it was the key itself, which does nothing.
    pub(crate) fn forget_escape(&mut self) {
        self.keys = KeyReader::Ready;
    }

    pub(crate) fn push(&mut self, byte: u8) -> Option<Input> {
        match self.keys.push(byte)? {
            Key::Enter if std::mem::take(&mut self.is_too_long) => None,
            Key::Enter => Some(self.enter()),
            // The replies to these two start with a line end of their own.
            Key::Interrupt => {
                self.is_too_long = false;
                self.leave_line("^C");
                Some(Input::Interrupt)
            }
            _ if self.is_too_long => None,
            Key::EndOfInput if self.line.len() == 0 => {
                self.leave_line("");
                Some(Input::Quit)
            }
            Key::Text(_) if self.line.len() == MAX_LINE_BYTES => {
                self.is_too_long = true;
                self.leave_line("\r\n");
                Some(Input::TooLong)
            }
            // Nobody could see what had been recalled.
            Key::Up | Key::Down if self.is_secret => None,
            key => {
                self.line.edit(key);
                None
            }
        }
    }

    /// At the end of the stream, a last line that had no line end.
    pub(crate) fn finish(&mut self) -> Option<Input> {
        (self.line.len() > 0).then(|| self.enter())
    }

    /// Shows whole lines and then a prompt's text. `asked` is `None` if nothing new is being asked.
    pub(crate) fn show(&mut self, lines: &str, prompt: &str, asked: Option<&Prompt>) {
        if lines.is_empty() && prompt.is_empty() && asked.is_none() {
            return;
        }
        let was_secret =
            std::mem::replace(&mut self.is_secret, asked.is_some_and(Prompt::is_secret));
        self.is_in_a_login = asked.is_none_or(Prompt::is_in_dialog);
        // Half a password must not be redrawn at another prompt, nor half a command become one.
        if was_secret != self.is_secret || asked.is_none() {
            self.line.take();
        }
        self.screen.show(lines, prompt);
    }

    pub(crate) fn take_output(&mut self) -> String {
        self.echo();
        self.screen.take_output()
    }

    fn enter(&mut self) -> Input {
        let bytes = self.leave_line("\r\n");
        let text = PlainText::new(String::from_utf8_lossy(&bytes));
        if !self.is_in_a_login && !may_hold_a_secret(text.as_str()) {
            self.line.remember(bytes);
        }
        Input::Line(text)
    }

    /// Leaves the line on the screen with `mark` after it, and returns it.
    fn leave_line(&mut self, mark: &str) -> Vec<u8> {
        self.line.edit(Key::End);
        self.echo();
        self.screen.leave_line(mark);
        self.line.take()
    }

    fn echo(&mut self) {
        let (before, after) = if self.is_secret { Default::default() } else { self.line.halves() };
        self.screen.set_typed(&printable(before), &printable(after));
    }
}

/// Leaves out what would steer a terminal, and a last character that has not all arrived yet.
fn printable(typed: &[u8]) -> String {
    let unfinished = typed.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    let text = String::from_utf8_lossy(&typed[..typed.len() - unfinished]);
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|c| !c.is_control()).collect()
}

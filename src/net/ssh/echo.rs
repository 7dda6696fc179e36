//! Line editing for a client that sends raw keys: the job that a terminal does for netcat.

use unicode_segmentation::UnicodeSegmentation;

use super::screen::Screen;
use crate::net::LineEditor;
use crate::net::editor::{BACKSPACE, DELETE};
use crate::session::Input;

const CTRL_C: u8 = 0x03;
const CTRL_Z: u8 = 0x1a;
const CTRL_BACKSLASH: u8 = 0x1c;
/// More than the longest emoji. Looking back no further keeps Backspace cheap on a long line.
const LONGEST_CHARACTER_BYTES: usize = 64;

/// Keys go in through `push`, the server's words through `show`, and `take_output` gives what
/// makes the client's screen match. A secret is never part of that output.
pub(crate) struct EchoingEditor {
    editor: LineEditor,
    screen: Screen,
    is_secret: bool,
}

impl EchoingEditor {
    pub(crate) fn new(columns: u32) -> Self {
        Self { editor: LineEditor::default(), screen: Screen::new(columns), is_secret: false }
    }

    pub(crate) fn resize(&mut self, columns: u32) {
        self.screen.resize(columns);
    }

    pub(crate) fn push(&mut self, byte: u8) -> Option<Input> {
        if matches!(byte, b'\r' | b'\n' | CTRL_C | CTRL_Z | CTRL_BACKSLASH) {
            // The editor is about to forget the line.
            self.echo();
        }
        let input = match byte {
            CTRL_C | CTRL_Z | CTRL_BACKSLASH => {
                self.editor.clear();
                Input::Interrupt
            }
            BACKSPACE | DELETE => {
                self.erase_character();
                return None;
            }
            _ => self.editor.push(byte)?,
        };
        match input {
            // The replies to these two start with a line end of their own.
            Input::Interrupt => self.screen.leave_line("^C"),
            Input::Quit => {
                self.echo();
                self.screen.leave_line("");
            }
            _ => self.screen.end_line(),
        }
        Some(input)
    }

    /// At the end of the stream, a last line that had no line end.
    pub(crate) fn finish(&mut self) -> Option<Input> {
        if self.editor.line().is_empty() { None } else { self.push(b'\n') }
    }

    /// Shows whole lines and then a prompt. `is_secret` is `None` if nothing new is being asked.
    pub(crate) fn show(&mut self, lines: &str, prompt: &str, is_secret: Option<bool>) {
        if lines.is_empty() && prompt.is_empty() && is_secret.is_none() {
            return;
        }
        let was_secret = std::mem::replace(&mut self.is_secret, is_secret.unwrap_or(false));
        // Half a password must not be redrawn at another prompt, nor half a command become one.
        if (was_secret != self.is_secret || is_secret.is_none()) && !self.editor.line().is_empty() {
            self.editor.clear();
        }
        self.screen.show(lines, prompt);
    }

    pub(crate) fn take_output(&mut self) -> String {
        self.echo();
        self.screen.take_output()
    }

    fn echo(&mut self) {
        let typed = if self.is_secret { &[] } else { self.editor.line() };
        self.screen.set_typed(printable(typed));
    }

    /// Erases what a reader takes for one character: a letter with its accents, or a whole emoji.
    fn erase_character(&mut self) {
        let line = self.editor.line();
        let tail = &line[line.len().saturating_sub(LONGEST_CHARACTER_BYTES)..];
        let whole = tail.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let last = whole.and_then(|chunk| chunk.valid().graphemes(true).next_back());
        for _ in 0..last.map_or(1, |character| character.chars().count()) {
            self.editor.push(BACKSPACE);
        }
    }
}

/// Leaves out what would steer a terminal, and a last character that has not all arrived yet.
fn printable(typed: &[u8]) -> String {
    let unfinished = typed.utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    let text = String::from_utf8_lossy(&typed[..typed.len() - unfinished]);
    let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|c| !c.is_control()).collect()
}

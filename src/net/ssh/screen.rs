//! The last line of a client's terminal, which holds the prompt and what has been typed after it.
//! On a narrow terminal that line takes several rows.

use std::fmt::Write;

use unicode_width::UnicodeWidthChar;

/// For a client that does not know its width, and says 0.
const USUAL_COLUMNS: usize = 80;
const CLEAR_BELOW: &str = "\x1b[J";

/// Remembers what is on that line, and collects the output that changes it.
pub(super) struct Screen {
    columns: usize,
    prompt: String,
    typed: String,
    output: String,
}

/// Counted from the start of the prompt.
#[derive(Clone, Copy, Default)]
struct Cursor {
    row: usize,
    column: usize,
}

impl Screen {
    pub(super) fn new(columns: u32) -> Self {
        let mut screen =
            Self { columns: 0, prompt: String::new(), typed: String::new(), output: String::new() };
        screen.resize(columns);
        screen
    }

    pub(super) fn resize(&mut self, columns: u32) {
        self.columns = if columns < 2 { USUAL_COLUMNS } else { columns as usize };
    }

    pub(super) fn take_output(&mut self) -> String {
        std::mem::take(&mut self.output)
    }

    /// Puts `lines` where the last line was, and starts a new one below them.
    pub(super) fn show(&mut self, mut lines: &str, prompt: &str) {
        if !self.prompt.is_empty() || !self.typed.is_empty() {
            self.wipe();
            // News starts by ending the prompt's line, which is no longer there.
            lines = lines.strip_prefix("\r\n").unwrap_or(lines);
        }
        self.output.push_str(lines);
        prompt.clone_into(&mut self.prompt);
        self.typed.clear();
        self.print(prompt);
    }

    pub(super) fn set_typed(&mut self, typed: String) {
        if typed == self.typed {
            return;
        }
        let before = self.cursor();
        let old = std::mem::replace(&mut self.typed, typed.clone());
        if let Some(added) = typed.strip_prefix(&old) {
            self.print(added);
            return;
        }
        // Backspace cannot climb a row, and terminals disagree about the width of an emoji.
        let erased = old.strip_prefix(&typed).filter(|erased| erased.is_ascii());
        match erased {
            Some(erased) if self.cursor().row == before.row => {
                self.output.push_str(&"\x08 \x08".repeat(erased.len()));
            }
            _ => {
                self.wipe_rows(before.row);
                self.print(&format!("{}{typed}", self.prompt));
            }
        }
    }

    /// Enter: the line stays on the screen, and the cursor goes to the next.
    pub(super) fn end_line(&mut self) {
        self.leave_line("\r\n");
    }

    /// The line stays on the screen, with `mark` after it.
    pub(super) fn leave_line(&mut self, mark: &str) {
        self.output.push_str(mark);
        self.prompt.clear();
        self.typed.clear();
    }

    /// `text` is the end of what the line now holds.
    fn print(&mut self, text: &str) {
        self.output.push_str(text);
        // After filling a row, a terminal waits for one more character before it moves down.
        let Cursor { row, column } = self.cursor();
        if row > 0 && column == 0 && text.chars().any(|c| c.width() > Some(0)) {
            self.output.push_str(" \r");
        }
    }

    fn wipe(&mut self) {
        self.wipe_rows(self.cursor().row);
    }

    fn wipe_rows(&mut self, rows_above: usize) {
        if rows_above > 0 {
            // Writing to a `String` cannot fail.
            let _ = write!(self.output, "\x1b[{rows_above}A");
        }
        self.output.extend(["\r", CLEAR_BELOW]);
    }

    fn cursor(&self) -> Cursor {
        let mut cursor = Cursor::default();
        for width in self.prompt.chars().chain(self.typed.chars()).filter_map(|c| c.width()) {
            // A wide character is never split between rows.
            if cursor.column + width > self.columns {
                cursor = Cursor { row: cursor.row + 1, column: 0 };
            }
            cursor.column += width;
            if cursor.column >= self.columns {
                cursor = Cursor { row: cursor.row + 1, column: 0 };
            }
        }
        cursor
    }
}

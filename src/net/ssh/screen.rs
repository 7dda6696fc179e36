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
    /// Where the terminal's own cursor is.
    cursor: Cursor,
    output: String,
}

/// Counted from the start of the prompt.
#[derive(Clone, Copy, Default, PartialEq)]
struct Cursor {
    row: usize,
    column: usize,
}

impl Screen {
    pub(super) fn new(columns: u32) -> Self {
        let mut screen = Self {
            columns: 0,
            prompt: String::new(),
            typed: String::new(),
            cursor: Cursor::default(),
            output: String::new(),
        };
        screen.resize(columns);
        screen
    }

    pub(super) fn resize(&mut self, columns: u32) {
        let was_wrapped = self.place_after(&self.typed).row > 0;
        let old = self.columns;
        self.columns = if columns < 2 { USUAL_COLUMNS } else { columns as usize };
        // Some terminals wrap a line afresh and some do not, so there is no telling which row it now
        // starts on. Climbing too far would erase earlier output, so it starts again below.
        if self.columns != old && (was_wrapped || self.place_after(&self.typed).row > 0) {
            self.output.extend(["\r\n", CLEAR_BELOW]);
            self.print(&format!("{}{}", self.prompt, self.typed));
        }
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

    /// The cursor goes between the two.
    pub(super) fn set_typed(&mut self, before: &str, after: &str) {
        let typed = format!("{before}{after}");
        if typed != self.typed {
            self.redraw(typed);
        }
        let mut place = self.place_after(before);
        // A wide character that does not fit is on the next row, and the cursor goes with it.
        if place.column + after.chars().next().and_then(|next| next.width()).unwrap_or(0)
            > self.columns
        {
            place = Cursor { row: place.row + 1, column: 0 };
        }
        self.move_to(place);
    }

    /// The line stays on the screen, with `mark` after it.
    pub(super) fn leave_line(&mut self, mark: &str) {
        self.output.push_str(mark);
        self.prompt.clear();
        self.typed.clear();
        self.cursor = Cursor::default();
    }

    fn redraw(&mut self, typed: String) {
        let is_at_the_end = self.cursor == self.place_after(&self.typed);
        let old = std::mem::replace(&mut self.typed, typed.clone());
        let end = self.place_after(&typed);
        // Backspace cannot climb a row, and terminals disagree about the width of an emoji.
        let erased = old
            .strip_prefix(&typed)
            .filter(|erased| erased.is_ascii() && end.row == self.cursor.row);
        if is_at_the_end && let Some(added) = typed.strip_prefix(&old) {
            self.print(added);
        } else if is_at_the_end && let Some(erased) = erased {
            self.output.push_str(&"\x08 \x08".repeat(erased.len()));
            self.cursor = end;
        } else {
            self.wipe();
            self.print(&format!("{}{typed}", self.prompt));
        }
    }

    /// `text` is the end of what the line now holds.
    fn print(&mut self, text: &str) {
        self.output.push_str(text);
        self.cursor = self.place_after(&self.typed);
        // After filling a row, a terminal waits for one more character before it moves down.
        let Cursor { row, column } = self.cursor;
        if row > 0 && column == 0 && text.chars().any(|c| c.width() > Some(0)) {
            self.output.push_str(" \r");
        }
    }

    fn wipe(&mut self) {
        self.step(self.cursor.row, 'A');
        self.output.extend(["\r", CLEAR_BELOW]);
    }

    fn move_to(&mut self, place: Cursor) {
        let from = std::mem::replace(&mut self.cursor, place);
        self.step(from.row.saturating_sub(place.row), 'A');
        self.step(place.row.saturating_sub(from.row), 'B');
        self.step(place.column.saturating_sub(from.column), 'C');
        self.step(from.column.saturating_sub(place.column), 'D');
    }

    /// The letters are those of the arrow keys: up, down, right, left.
    fn step(&mut self, cells: usize, direction: char) {
        if cells > 0 {
            // Writing to a `String` cannot fail.
            let _ = write!(self.output, "\x1b[{cells}{direction}");
        }
    }

    fn place_after(&self, typed: &str) -> Cursor {
        let mut cursor = Cursor::default();
        for width in self.prompt.chars().chain(typed.chars()).filter_map(|c| c.width()) {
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

//! Text on its way to a terminal: line ends, wrapping, columns and colour.

use std::fmt::{Display, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// One short of 80, where some terminals add a blank line.
const WIDTH: usize = 79;

/// A game of Collect Pairs, and the menu with its news.
const USUAL_REPLY_BYTES: usize = 768;

/// A space, and the Braille and Hangul characters that print as one.
const BLANKS: [char; 6] = [' ', '\u{2800}', '\u{115f}', '\u{1160}', '\u{3164}', '\u{ffa0}'];
const LONGEST_GAP: &str = "    ";
const CONTINUED: &str = "  | ";

pub(super) const PLAIN: Style = Style::new();
pub(super) const HEADING: Style = Style::new().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default();
pub(super) const NEWS: Style = AnsiColor::Yellow.on_default();
pub(super) const CHAT: Style = AnsiColor::Cyan.on_default();

pub(super) struct Screen {
    text: String,
    pub color: bool,
}

pub(super) enum Column<'title> {
    Left(&'title str),
    Right(&'title str),
}

impl Column<'_> {
    fn title(&self) -> &str {
        match self {
            Self::Left(title) | Self::Right(title) => title,
        }
    }
}

impl Screen {
    pub(super) fn new(color: bool) -> Self {
        Self { text: String::with_capacity(USUAL_REPLY_BYTES), color }
    }

    pub(super) fn len(&self) -> usize {
        self.text.len()
    }

    pub(super) fn into_text(self) -> String {
        self.text
    }

    /// Text that brings its own line ends, or needs none.
    pub(super) fn raw(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(super) fn part(&mut self, text: impl Display) {
        // Writing to a `String` cannot fail.
        let _ = write!(self.text, "{text}");
    }

    pub(super) fn blank(&mut self) {
        self.raw("\r\n");
    }

    pub(super) fn line(&mut self, text: impl Display) {
        self.part(text);
        self.blank();
    }

    pub(super) fn styled(&mut self, style: Style, text: impl Display) {
        if self.color { self.line(format_args!("{style}{text}{style:#}")) } else { self.line(text) }
    }

    /// Wraps at spaces. A `\n` in the text starts a new line.
    pub(super) fn prose(&mut self, style: Style, text: &str) {
        for paragraph in text.lines() {
            let mut line = String::new();
            for word in paragraph.split(' ') {
                if !line.is_empty() && line.width() + word.width() > WIDTH {
                    self.styled(style, std::mem::take(&mut line).trim_end());
                }
                line.extend([word, " "]);
            }
            self.styled(style, line.trim_end());
        }
    }

    /// A player's message. If the terminal wrapped it, its writer could choose what starts the next
    /// line, such as `[announcement]`. So long gaps are cut, and later lines are marked.
    pub(super) fn message(&mut self, style: Style, text: &str) {
        let mut line = String::new();
        for word in text.split(BLANKS) {
            if word.is_empty() && line.ends_with(LONGEST_GAP) {
                continue;
            }
            let fits_on_a_line = CONTINUED.len() + greatest_width(word) < WIDTH;
            if fits_on_a_line && greatest_width(&line) + greatest_width(word) >= WIDTH {
                self.styled(style, line.trim_end());
                line = CONTINUED.to_owned();
            }
            for character in word.chars() {
                if greatest_width(&line) >= WIDTH - 1 {
                    self.styled(style, &line);
                    line = CONTINUED.to_owned();
                }
                line.push(character);
            }
            line.push(' ');
        }
        self.styled(style, line.trim_end());
    }

    /// Columns as wide as their widest cell, by the width that a terminal gives each character.
    pub(super) fn table(&mut self, columns: &[Column], rows: &[(Style, Vec<String>)]) {
        let titles = columns.iter().map(|column| column.title().to_owned());
        let header = (HEADING, titles.collect::<Vec<_>>());
        let lines: Vec<_> = std::iter::once(&header).chain(rows).collect();
        let mut widths = vec![0; columns.len()];
        for (_, cells) in &lines {
            for (width, cell) in widths.iter_mut().zip(cells) {
                *width = cell.width().max(*width);
            }
        }
        for (style, cells) in lines {
            let mut line = String::new();
            for ((cell, column), width) in cells.iter().zip(columns).zip(&widths) {
                let padding = " ".repeat(width - cell.width());
                match column {
                    Column::Left(_) => line.extend([cell, &padding, "  "]),
                    Column::Right(_) => line.extend([&padding, cell, "  "]),
                }
            }
            if !line.trim_end().is_empty() {
                self.styled(*style, line.trim_end());
            }
        }
    }
}

/// Some terminals draw a ligature or an emoji with its skin tone as one glyph, and some as several.
fn greatest_width(text: &str) -> usize {
    let drawn_apart = text.chars().filter_map(UnicodeWidthChar::width).sum();
    text.width().max(drawn_apart)
}

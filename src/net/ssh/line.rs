//! The line that is being typed, with its cursor, and the lines before it.

use std::collections::VecDeque;

use unicode_segmentation::UnicodeSegmentation;

use crate::net::keys::Key;

/// More than the longest emoji. Looking no further keeps a key cheap on a long line.
const LONGEST_CHARACTER_BYTES: usize = 64;
const MOST_REMEMBERED: usize = 50;

/// It holds bytes, since a character arrives one byte at a time and may never be finished.
#[derive(Default)]
pub(super) struct Line {
    bytes: Vec<u8>,
    cursor: usize,
    /// The newest first.
    earlier: VecDeque<Vec<u8>>,
    /// While an earlier line is shown: which one, and what had been typed before Up.
    recalled: Option<(usize, Vec<u8>)>,
}

impl Line {
    pub(super) fn len(&self) -> usize {
        self.bytes.len()
    }

    /// What is before the cursor, and what is after it.
    pub(super) fn halves(&self) -> (&[u8], &[u8]) {
        self.bytes.split_at(self.cursor)
    }

    pub(super) fn take(&mut self) -> Vec<u8> {
        self.cursor = 0;
        self.recalled = None;
        std::mem::take(&mut self.bytes)
    }

    pub(super) fn remember(&mut self, line: Vec<u8>) {
        if !line.trim_ascii().is_empty() && self.earlier.front() != Some(&line) {
            self.earlier.truncate(MOST_REMEMBERED - 1);
            self.earlier.push_front(line);
        }
    }

    pub(super) fn edit(&mut self, key: Key) {
        match key {
            Key::Text(byte) => {
                self.bytes.insert(self.cursor, byte);
                self.cursor += 1;
            }
            Key::Left => self.cursor = self.start_of_previous(),
            Key::Right => self.cursor = self.end_of_next(),
            Key::Home => self.cursor = 0,
            Key::End => self.cursor = self.len(),
            Key::Backspace => self.erase(self.start_of_previous(), self.cursor),
            Key::Delete => self.erase(self.cursor, self.end_of_next()),
            Key::EraseLine => self.erase(0, self.cursor),
            Key::EraseWord => {
                let space =
                    self.halves().0.trim_ascii_end().iter().rposition(u8::is_ascii_whitespace);
                self.erase(space.map_or(0, |space| space + 1), self.cursor);
            }
            Key::Up => self.recall(self.recalled.as_ref().map_or(0, |(shown, _)| shown + 1)),
            Key::Down => match self.recalled.take_if(|(shown, _)| *shown == 0) {
                Some((_, draft)) => self.replace(draft),
                None => {
                    if let Some((shown, _)) = self.recalled {
                        self.recall(shown - 1)
                    }
                }
            },
            Key::Enter | Key::Interrupt | Key::EndOfInput => {}
        }
    }

    fn erase(&mut self, from: usize, to: usize) {
        self.bytes.drain(from..to);
        self.cursor = from;
    }

    fn recall(&mut self, index: usize) {
        let Some(line) = self.earlier.get(index).cloned() else { return };
        let draft = self.recalled.take().map_or_else(|| self.bytes.clone(), |(_, draft)| draft);
        self.recalled = Some((index, draft));
        self.replace(line);
    }

    fn replace(&mut self, bytes: Vec<u8>) {
        self.cursor = bytes.len();
        self.bytes = bytes;
    }

    /// A step is what a reader takes for one character: a letter with its accents, or a whole emoji.
    fn start_of_previous(&self) -> usize {
        let near = &self.bytes[self.cursor.saturating_sub(LONGEST_CHARACTER_BYTES)..self.cursor];
        let whole = near.utf8_chunks().last().filter(|chunk| chunk.invalid().is_empty());
        let character = whole.and_then(|chunk| chunk.valid().graphemes(true).next_back());
        self.cursor.saturating_sub(character.map_or(1, str::len))
    }

    fn end_of_next(&self) -> usize {
        let near = &self.bytes[self.cursor..self.len().min(self.cursor + LONGEST_CHARACTER_BYTES)];
        let character =
            near.utf8_chunks().next().and_then(|chunk| chunk.valid().graphemes(true).next());
        self.len().min(self.cursor + character.map_or(1, str::len))
    }
}

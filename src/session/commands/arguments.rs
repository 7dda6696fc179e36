//! Reading the words that follow a command.

use super::Command;
use crate::model::{Name, PageRequest, Refusal, Title};
use crate::session::keyboards::as_ascii;

/// The words after a command. Their number has been checked against its usage.
#[derive(Clone, Copy)]
pub(in crate::session) struct Arguments<'line> {
    pub command: &'static Command,
    pub text: &'line str,
}

impl<'line> Arguments<'line> {
    pub(in crate::session) fn first(self) -> &'line str {
        split_word(self.text).0
    }

    /// The words after the first.
    pub(in crate::session) fn rest(self) -> Self {
        Self { text: split_word(self.text).1, ..self }
    }

    /// The first word, as a player to look for.
    pub(in crate::session) fn name(self) -> Name {
        Name::unchecked(self.first())
    }

    /// The first word, as a tournament to look for.
    pub(in crate::session) fn title(self) -> Title {
        Title::unchecked(self.first())
    }

    /// `on` or `off`.
    pub(in crate::session) fn switch(self) -> Result<bool, Refusal> {
        match self.text.to_ascii_lowercase().as_str() {
            "on" => Ok(true),
            "off" => Ok(false),
            _ => Err(self.command.misuse()),
        }
    }

    /// `confirm`, or nothing.
    pub(in crate::session) fn confirmation(self) -> Result<bool, Refusal> {
        match self.text.to_ascii_lowercase().as_str() {
            "confirm" => Ok(true),
            "" => Ok(false),
            _ => Err(self.command.misuse()),
        }
    }

    pub(in crate::session) fn page(self) -> Result<PageRequest, Refusal> {
        read_page(self.text).ok_or(self.command.misuse())
    }
}

/// The first word of a trimmed line, and the rest.
pub(in crate::session) fn split_word(line: &str) -> (&str, &str) {
    match line.split_once(' ') {
        Some((word, rest)) => (word, rest.trim_start()),
        None => (line, ""),
    }
}

/// An argument that may have been left out.
pub(in crate::session) fn optional(word: &str) -> Option<&str> {
    if word.is_empty() { None } else { Some(word) }
}

/// No word is the first page. A number that no list has is left for the list to refuse.
pub(in crate::session) fn read_page(word: &str) -> Option<PageRequest> {
    let word = as_ascii(word);
    let digits = word.strip_prefix('-').unwrap_or(&word);
    if word.is_empty() {
        Some(PageRequest::Number(1))
    } else if word.eq_ignore_ascii_case("me") {
        Some(PageRequest::AroundMe)
    } else if digits.bytes().all(|byte| byte.is_ascii_digit()) {
        Some(PageRequest::Number(word.parse().unwrap_or(0)))
    } else {
        None
    }
}

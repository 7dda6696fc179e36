//! Reading the words that follow a command.

use super::{AtStake, Name, PageRequest, Refusal, Title, as_ascii};

/// The words after a command. Their number has been checked against its usage.
#[derive(Clone, Copy)]
pub(crate) struct Arguments<'line> {
    /// The command's words in lower case, then what it takes: `[OPTIONAL]`, `TEXT` to the end.
    pub usage: &'static str,
    pub text: &'line str,
}

impl<'line> Arguments<'line> {
    pub(crate) fn command_name(self) -> &'static str {
        command_name(self.usage)
    }

    pub(crate) fn misuse(self) -> Refusal {
        Refusal::Usage { usage: self.usage }
    }

    /// Refuses too few or too many words.
    pub(crate) fn check_count(self) -> Result<(), Refusal> {
        let parameters = || self.usage[self.command_name().len()..].split_whitespace();
        let required = parameters().filter(|word| !word.starts_with('[')).count();
        let takes_the_rest =
            ["TEXT", "PASSWORD", "...", "...]"].iter().any(|end| self.usage.ends_with(end));
        let given = self.text.split_whitespace().count();
        let fits = required <= given && (takes_the_rest || given <= parameters().count());
        if fits { Ok(()) } else { Err(self.misuse()) }
    }

    /// What cannot be undone is done only when `confirm` follows its target.
    pub(crate) fn require_confirmation(self, at_stake: AtStake) -> Result<(), Refusal> {
        if self.rest().confirmation()? {
            return Ok(());
        }
        Err(self.unconfirmed(at_stake))
    }

    /// For a command whose options come before `confirm`: the other words, and whether it was there.
    pub(crate) fn split_off_confirmation(self) -> (Self, bool) {
        match self.text.rsplit_once(' ') {
            Some((text, last)) if last.eq_ignore_ascii_case("confirm") => {
                (Self { text: text.trim_end(), ..self }, true)
            }
            _ => (self, false),
        }
    }

    /// Asks for these same words again, with `confirm` after them.
    pub(crate) fn unconfirmed(self, at_stake: AtStake) -> Refusal {
        Refusal::Unconfirmed {
            command: self.command_name(),
            target: self.text.to_owned(),
            at_stake,
        }
    }

    pub(crate) fn first(self) -> &'line str {
        split_word(self.text).0
    }

    /// The words after the first.
    pub(crate) fn rest(self) -> Self {
        Self { text: split_word(self.text).1, ..self }
    }

    /// The first word, as a player to look for.
    pub(crate) fn name(self) -> Name {
        Name::unchecked(self.first())
    }

    /// The first word, as a tournament to look for.
    pub(crate) fn title(self) -> Title {
        Title::unchecked(self.first())
    }

    /// `on` or `off`.
    pub(crate) fn switch(self) -> Result<bool, Refusal> {
        match self.text.to_ascii_lowercase().as_str() {
            "on" => Ok(true),
            "off" => Ok(false),
            _ => Err(self.misuse()),
        }
    }

    /// `confirm`, or nothing.
    pub(crate) fn confirmation(self) -> Result<bool, Refusal> {
        match self.text.to_ascii_lowercase().as_str() {
            "confirm" => Ok(true),
            "" => Ok(false),
            _ => Err(self.misuse()),
        }
    }

    pub(crate) fn page(self) -> Result<PageRequest, Refusal> {
        read_page(self.text).ok_or(self.misuse())
    }
}

/// The words that start a command's usage, such as `tournament start`.
pub(crate) fn command_name(usage: &'static str) -> &'static str {
    let is_command_word =
        |word: &&str| word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-');
    let length_with_spaces: usize =
        usage.split(' ').take_while(is_command_word).map(|word| word.len() + 1).sum();
    &usage[..length_with_spaces - 1]
}

/// The first word of a trimmed line, and the rest.
pub(crate) fn split_word(line: &str) -> (&str, &str) {
    match line.split_once(' ') {
        Some((word, rest)) => (word, rest.trim_start()),
        None => (line, ""),
    }
}

/// An argument that may have been left out.
pub(crate) fn optional(word: &str) -> Option<&str> {
    if word.is_empty() { None } else { Some(word) }
}

/// No word is the first page. A number that no list has is left for the list to refuse.
pub(crate) fn read_page(word: &str) -> Option<PageRequest> {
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

//! Text from a user that is safe to put on someone else's screen.

use std::fmt;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// One trimmed line with no control characters and nothing that changes text direction.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PlainText(String);

impl PlainText {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        let mut text = text.into();
        if !text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            let spaced = text.chars().map(|c| if c.is_whitespace() { ' ' } else { c });
            text = spaced.filter(|&c| !is_hidden(c)).collect();
        }
        if text.trim().len() < text.len() {
            text = text.trim().to_owned();
        }
        Self(text)
    }

    /// For a line of a picture or of code, in which a tab is four spaces.
    pub(crate) fn with_its_indent(line: &str) -> String {
        let line = line.replace('\t', "    ");
        let indent = line.len() - line.trim_start_matches(' ').len();
        format!("{:indent$}{}", "", Self::new(line))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// Joiners stay, because Persian and emoji need them.
fn is_hidden(c: char) -> bool {
    c.is_control()
        || matches!(
            c,
            '\u{61c}'
                | '\u{200b}'
                | '\u{200e}'
                | '\u{200f}'
                | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{206f}'
                | '\u{feff}'
        )
}

impl fmt::Display for PlainText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// So that `Jose` finds `José`.
pub(crate) fn without_accents(text: &str) -> String {
    text.nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// Lower-case hex digits, two to a byte.
pub(crate) fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

pub(crate) fn from_hex(digits: &str) -> Option<Vec<u8>> {
    let digits: Vec<u8> =
        digits.chars().map(|digit| Some(digit.to_digit(16)? as u8)).collect::<Option<_>>()?;
    let (pairs, odd_one) = digits.as_chunks();
    odd_one.is_empty().then(|| pairs.iter().map(|[high, low]| 16 * high + low).collect())
}

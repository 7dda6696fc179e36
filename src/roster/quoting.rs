//! Quotes a file's text for the teacher, cut short if the file was not what it seemed.

use crate::model::PlainText;

const MAX_ITEMS: usize = 30;
const MAX_CHARS: usize = 60;

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", PlainText::new(text.chars().take(MAX_CHARS).collect::<String>()))
}

/// Like `"a", "b"`.
pub(super) fn quoted_list(items: &[String]) -> String {
    shortened(items.iter().map(|item| quoted(item)).collect()).join(", ")
}

pub(super) fn shortened(mut items: Vec<String>) -> Vec<String> {
    if items.len() > MAX_ITEMS {
        let left_out = items.split_off(MAX_ITEMS).len();
        items.push(format!("and {left_out} more"));
    }
    items
}

/// As it must be typed to be one word of a command.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:=".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.to_owned()
    } else if text.contains(['"', '$', '`', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        // Windows knows only this kind of quotation mark.
        format!("\"{text}\"")
    }
}

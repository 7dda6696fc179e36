//! Moves and commands as other keyboards type them.

use std::borrow::Cow;

/// East Asian keyboards have a wide copy of each printable ASCII character, in the same order.
const WIDE: std::ops::RangeInclusive<char> = '！'..='～';
/// The zero of each script whose keyboards type digits of their own. One to nine follow it.
const ZEROS: [char; 16] =
    ['٠', '۰', '०', '০', '੦', '૦', '୦', '௦', '౦', '೦', '൦', '๐', '໐', '༠', '၀', '០'];
const ARABIC_DECIMAL_MARK: char = '\u{66b}';

/// Turns `５０` and `٥٠` into `50`. It is never used on a name, a password or a message.
pub(crate) fn as_ascii(line: &str) -> Cow<'_, str> {
    if line.is_ascii() { line.into() } else { line.chars().map(ascii_twin).collect() }
}

fn ascii_twin(typed: char) -> char {
    let after = |first: char| u32::from(typed).checked_sub(first.into());
    let twin = if WIDE.contains(&typed) {
        after(*WIDE.start()).and_then(|offset| char::from_u32(u32::from('!') + offset))
    } else if typed == ARABIC_DECIMAL_MARK {
        Some('.')
    } else {
        ZEROS.iter().find_map(|&zero| char::from_digit(after(zero)?, 10))
    };
    twin.unwrap_or(typed)
}

/// Whether the line has a numeral that [`as_ascii`] does not read, such as `五` or `²`.
pub(crate) fn has_other_numerals(line: &str) -> bool {
    let is_numeral = |c: char| c.is_numeric() || "〇一二三四五六七八九十百".contains(c);
    as_ascii(line).chars().any(|c| !c.is_ascii() && is_numeral(c))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_and_letters_are_read_as_meant() {
        for typed in ["５０", "٥٠", "۵۰", "५०", "๕๐"] {
            assert_eq!(as_ascii(typed), "50");
            assert!(!has_other_numerals(typed));
        }
        assert_eq!(as_ascii("ｈ ＄１０．５ ١٠٫٥"), "h $10.5 10.5");
        assert!(has_other_numerals("5²") && has_other_numerals("五十"));
    }
}

//! Raw bytes from a terminal, as the keys that were pressed.

const BELL: u8 = 0x07;
const ESCAPE: u8 = 0x1b;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Key {
    /// One byte of a character.
    Text(u8),
    Enter,
    Backspace,
    Delete,
    Left,
    Right,
    Home,
    End,
    Up,
    Down,
    EraseWord,
    EraseLine,
    Interrupt,
    EndOfInput,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum KeyReader {
    #[default]
    Ready,
    AfterCr,
    /// The Escape key itself, or the start of another key's sequence. Only time tells which.
    Escape,
    /// `ESC [` or `ESC O`, up to a final byte. In `ESC [ 1 ; 5 C` only the first number matters.
    Sequence {
        number: u8,
        is_past_it: bool,
    },
    /// `ESC [ [`, with which the Linux console begins F1 to F5. One letter follows.
    FunctionKey,
    /// `ESC ]` and its kin, up to a bell or `ESC \`: a window title or a link in pasted text.
    String,
}

impl KeyReader {
    pub(crate) fn push(&mut self, byte: u8) -> Option<Key> {
        let (next, key) = match (*self, byte) {
            (Self::AfterCr, b'\n' | 0) | (Self::String, BELL) => (Self::Ready, None),
            (_, b'\r') => (Self::AfterCr, Some(Key::Enter)),
            (_, ESCAPE) => (Self::Escape, None),
            (Self::Escape, b'[' | b'O') => (Self::Sequence { number: 0, is_past_it: false }, None),
            (Self::Escape, b']' | b'P' | b'X' | b'^' | b'_') | (Self::String, b' '..) => {
                (Self::String, None)
            }
            (Self::Sequence { number: 0, is_past_it: false }, b'[') => (Self::FunctionKey, None),
            (Self::FunctionKey, b'A'..=b'E') => (Self::Ready, None),
            (Self::Escape, b' '..=b'/') => (Self::Escape, None),
            (Self::Escape, b'0'..=b'~') => (Self::Ready, None),
            (Self::Sequence { number, is_past_it: false }, b'0'..=b'9') => {
                let number = number.saturating_mul(10).saturating_add(byte - b'0');
                (Self::Sequence { number, is_past_it: false }, None)
            }
            (Self::Sequence { number, .. }, b' '..=b'?') => {
                (Self::Sequence { number, is_past_it: true }, None)
            }
            (Self::Sequence { number, .. }, b'@'..=b'~') => (Self::Ready, named_key(number, byte)),
            _ => (Self::Ready, plain_key(byte)),
        };
        *self = next;
        key
    }
}

/// Terminals differ: xterm, VT220 and rxvt each have their own Home and End.
fn named_key(number: u8, last: u8) -> Option<Key> {
    Some(match (last, number) {
        (b'A', _) => Key::Up,
        (b'B', _) => Key::Down,
        (b'C', _) => Key::Right,
        (b'D', _) => Key::Left,
        (b'H', _) | (b'~', 1 | 7) => Key::Home,
        (b'F', _) | (b'~', 4 | 8) => Key::End,
        (b'~', 3) => Key::Delete,
        _ => return None,
    })
}

fn plain_key(byte: u8) -> Option<Key> {
    // Holding Ctrl takes 64 off a capital letter.
    let with_ctrl = byte.is_ascii_control().then_some(byte ^ 0x40);
    Some(match with_ctrl {
        None | Some(b'I') => Key::Text(byte),
        Some(b'J') => Key::Enter,
        Some(b'H' | b'?') => Key::Backspace,
        Some(b'A') => Key::Home,
        Some(b'E') => Key::End,
        Some(b'W') => Key::EraseWord,
        Some(b'U') => Key::EraseLine,
        Some(b'C' | b'Z' | b'\\') => Key::Interrupt,
        Some(b'D') => Key::EndOfInput,
        Some(_) => return None,
    })
}

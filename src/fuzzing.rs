//! What the targets in `fuzz/` run. Only `cargo fuzz` compiles this.

use crate::model::{MAX_LINE_BYTES, Money, Name, PlainText};
use crate::net::ssh::EchoingEditor;
use crate::net::{Item, TelnetDecoder};
use crate::session::{Input, Prompt, all_commands, nearest_command, parse_command};
use crate::tournament::Settings;

/// Whatever comes in, a line that comes out is bounded and safe to show.
pub fn decoder(bytes: &[u8]) {
    let mut decoder = TelnetDecoder::default();
    for item in bytes.iter().filter_map(|&byte| decoder.push(byte)) {
        if let Item::Input(Input::Line(line)) = item {
            assert!(line.as_str().chars().count() <= MAX_LINE_BYTES);
            assert!(!line.as_str().contains(char::is_control));
            assert_eq!(PlainText::new(line.as_str()), line);
        }
    }
}

/// Whatever keys come in over SSH, lines are bounded and safe to show, and a secret is not echoed.
pub fn ssh_keys(columns: u8, keys: &[u8]) {
    for is_secret in [false, true] {
        let mut editor = EchoingEditor::new(columns.into());
        editor.show("", "", Some(if is_secret { &Prompt::Password } else { &Prompt::Menu }));
        for &key in keys {
            if let Some(Input::Line(line)) = editor.push(key) {
                assert!(line.as_str().chars().count() <= MAX_LINE_BYTES);
                assert_eq!(PlainText::new(line.as_str()), line);
            }
            let echo = editor.take_output();
            assert!(echo.chars().all(|c| !c.is_control() || "\r\n\x08\x1b".contains(c)));
            assert!(!is_secret || ["", "\r\n", "^C"].contains(&echo.as_str()));
        }
    }
}

/// A command, a name or a list of options that is accepted reads back the same as it is shown.
pub fn commands(text: &str) {
    let line = PlainText::new(text);
    nearest_command(line.as_str(), all_commands());
    if let Some((command, arguments)) = parse_command(line.as_str()) {
        assert!(line.as_str().ends_with(arguments));
        assert_eq!(parse_command(command.name()).map(|(same, _)| same.usage), Some(command.usage));
    }
    if let Ok(name) = Name::parse(line.as_str()) {
        assert_eq!(Name::unchecked(line.as_str()), name);
        assert_eq!(Name::parse(name.as_str()).map(|again| again.to_string()), Ok(name.to_string()));
        assert_eq!(PlainText::new(name.as_str()).as_str(), name.as_str());
    }
    if let Ok(settings) = Settings::parse(line.as_str()) {
        assert_eq!(Settings::parse(&settings.options()), Ok(settings));
    }
}

/// Whatever the bytes, reading a class list ends, and what it says is safe to show.
pub fn class_list(bytes: &[u8]) {
    crate::roster::check_any_bytes(bytes);
}

/// An amount that is accepted is not negative, and reads back the same as it is shown.
pub fn money(text: &str) {
    if let Ok(amount) = text.parse::<Money>() {
        assert!(amount >= Money::ZERO);
        assert_eq!(amount.to_string().parse(), Ok(amount));
    }
}

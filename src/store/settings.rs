//! A tournament's settings as stored text, such as `format=points games=guess rounds=6 clock=60s`.
//!
//! It is what a teacher types, with the edition of the rules. The limits on typing do not apply, so
//! they can change and every stored tournament still opens. What it counts for is no part of the
//! text: that belongs to the course, and has columns of its own.

use std::collections::HashMap;

use crate::model::{Counts, Section};
use crate::tournament::{Edition, OPTIONS, SECTION, Settings};

pub(super) fn write(settings: &Settings) -> String {
    let settings = &Settings { counts: Counts::Practice, ..settings.clone() };
    let mut text = format!("rules={}", settings.edition.number());
    for option in
        OPTIONS.iter().filter(|option| option.key != SECTION && option.is_worth_showing(settings))
    {
        text += &format!(" {}", option.pair(settings));
    }
    // A section's name may hold anything, so it runs to the end and is kept exactly.
    if let Some(section) = &settings.section {
        text += &format!(" {SECTION}={section}");
    }
    text
}

/// `None` if the text is damaged. Version 1 of the database has only the basic options.
pub(super) fn read(text: &str) -> Option<Settings> {
    let (text, section) = text.split_once(&format!(" {SECTION}=")).unwrap_or((text, ""));
    let values: HashMap<&str, &str> =
        text.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    let edition = values.get("rules").map(|number| number.parse()).transpose().ok()?;
    let mut settings = Settings {
        section: Section::parse(section),
        edition: Edition::from_number(edition)?,
        ..Settings::default()
    };
    for option in OPTIONS {
        match values.get(option.key) {
            Some(value) => (option.read)(value, &mut settings)?,
            None if option.is_basic => return None,
            None => {}
        }
    }
    Some(Settings { counts: Counts::Practice, ..settings })
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn stored_settings_open_even_if_the_command_would_refuse_them() {
        let stored = "format=bankroll games=guess rounds=500 clock=7200s break=1500ms";
        assert!(Settings::parse(stored).is_err());
        let settings = read(stored).unwrap();
        assert_eq!((settings.rounds, settings.clock), (500, Duration::from_hours(2)));
        assert_eq!(settings.edition, Edition::First);
        assert_eq!(read(&write(&settings)), Some(settings));
    }

    #[test]
    fn a_sections_name_cannot_pose_as_an_option() {
        let section = Section::parse("A rounds=1 section=B");
        let settings = Settings { section, ..Settings::parse("rank=skill speed=off").unwrap() };
        assert_eq!(read(&write(&settings)), Some(settings));
    }

    #[test]
    fn damaged_settings_are_not_guessed_at() {
        assert_eq!(read("format=points games= rounds=6 clock=60s break=5s"), None);
        assert_eq!(read("format=points games=guess clock=60s break=5s"), None);
    }
}

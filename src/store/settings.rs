//! A tournament's settings as stored text, such as `format=points games=guess rounds=6 clock=60s`.
//!
//! It looks like what a teacher types, but has a reader of its own. That way the command's limits
//! and defaults can change, and every stored tournament still opens.

use std::collections::HashMap;
use std::time::Duration;

use crate::model::Section;
use crate::tournament::{Edition, Rank, Settings};

/// A section's name may hold anything, so it comes last and runs to the end.
const SECTION: &str = " section=";

pub(super) fn write(settings: &Settings) -> String {
    let games: Vec<&str> = settings.games.iter().map(|&game| game.into()).collect();
    let section = settings.section.as_ref().map(|section| format!("{SECTION}{section}"));
    format!(
        "format={} games={} rounds={} clock={}ms break={}ms rank={} speed={} rules={}{}",
        settings.format,
        games.join(","),
        settings.rounds,
        settings.clock.as_millis(),
        settings.break_time.as_millis(),
        settings.rank,
        if settings.speed_counts { "on" } else { "off" },
        settings.edition.number(),
        section.unwrap_or_default(),
    )
}

/// `None` if the text is damaged. Version 1 of the database stops at `break`.
pub(super) fn read(text: &str) -> Option<Settings> {
    let (text, section) = text.split_once(SECTION).unwrap_or((text, ""));
    let values: HashMap<&str, &str> =
        text.split(' ').filter_map(|pair| pair.split_once('=')).collect();
    let time = |key: &str| -> Option<Duration> { humantime::parse_duration(values.get(key)?).ok() };
    let games = values.get("games")?.split(',').map(|word| word.parse().ok());
    let edition = values.get("rules").map(|number| number.parse()).transpose().ok()?;
    Some(Settings {
        format: values.get("format")?.parse().ok()?,
        games: games.collect::<Option<_>>()?,
        rounds: values.get("rounds")?.parse().ok().filter(|&rounds| rounds > 0)?,
        clock: time("clock")?,
        break_time: time("break")?,
        rank: values.get("rank").map_or(Some(Rank::Wins), |word| word.parse().ok())?,
        speed_counts: values.get("speed") != Some(&"off"),
        section: Section::parse(section),
        edition: Edition::from_number(edition)?,
    })
}

#[cfg(test)]
mod tests {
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

//! Every option of a tournament: how it is read, shown and stored, and until when it may change.
//!
//! An option is a field of [`Settings`] and a row here.

use std::ops::RangeInclusive;
use std::time::Duration;

use strum::VariantNames;

use super::{Format, Settings};
use crate::model::{Counts, Section, Title, read_duration};

const ROUNDS: RangeInclusive<u32> = 1..=100;
pub(crate) const CLOCK: RangeInclusive<Duration> = Duration::from_secs(1)..=Duration::from_hours(1);
const BREAK: RangeInclusive<Duration> = Duration::ZERO..=Duration::from_mins(10);

/// A section's name may hold anything, so wherever options are written out it comes last.
pub(crate) const SECTION: &str = "section";

#[derive(Debug)]
pub(crate) struct OptionRule {
    pub key: &'static str,
    /// The value as a teacher would type it, which is also how it is stored.
    pub show: fn(&Settings) -> String,
    /// Reads back what `show` gives. It knows no limits, so that every stored tournament still
    /// opens after they have changed.
    pub read: fn(&str, &mut Settings) -> Option<()>,
    /// The limits on what may be typed.
    pub(super) is_allowed: fn(&Settings) -> bool,
    /// It ends the sentence "KEY must be ...".
    pub(super) expected: fn() -> String,
    pub(super) may_change: Until,
    /// Whether it is shown and stored even at its default.
    pub is_basic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Until {
    Start,
    Finish,
    Always,
}

pub(crate) const OPTIONS: &[OptionRule] = &[
    OptionRule {
        key: "format",
        show: |settings| settings.format.to_string(),
        read: |text, settings| put(&mut settings.format, text.parse().ok()),
        is_allowed: |_| true,
        expected: || format!("one of: {}", Format::VARIANTS.join(", ")),
        may_change: Until::Start,
        is_basic: true,
    },
    OptionRule {
        key: "games",
        show: |settings| settings.games.iter().map(|game| game.id()).collect::<Vec<_>>().join(","),
        read: |text, settings| {
            put(&mut settings.games, text.split(',').map(|word| word.parse().ok()).collect())
        },
        is_allowed: |_| true,
        expected: || "a list of games, with commas.".into(),
        may_change: Until::Start,
        is_basic: true,
    },
    OptionRule {
        key: "rounds",
        show: |settings| settings.rounds.to_string(),
        read: |text, settings| put(&mut settings.rounds, text.parse().ok().filter(|&n| n > 0)),
        is_allowed: |settings| ROUNDS.contains(&settings.rounds),
        expected: || format!("a number from {} to {}.", ROUNDS.start(), ROUNDS.end()),
        may_change: Until::Finish,
        is_basic: true,
    },
    OptionRule {
        key: "clock",
        show: |settings| show_time(settings.clock),
        read: |text, settings| put(&mut settings.clock, read_time(text)),
        is_allowed: |settings| CLOCK.contains(&settings.clock),
        expected: || "a time like 45s or 2m, from 1 second to 1 hour.".into(),
        may_change: Until::Finish,
        is_basic: true,
    },
    OptionRule {
        key: "break",
        show: |settings| show_time(settings.break_time),
        read: |text, settings| put(&mut settings.break_time, read_time(text)),
        is_allowed: |settings| BREAK.contains(&settings.break_time),
        expected: || "a time like 5s, from 0 seconds to 10 minutes.".into(),
        may_change: Until::Finish,
        is_basic: true,
    },
    OptionRule {
        key: "rank",
        show: |settings| settings.rank.to_string(),
        read: |text, settings| put(&mut settings.rank, text.parse().ok()),
        is_allowed: |_| true,
        expected: || "wins or skill.".into(),
        may_change: Until::Start,
        is_basic: false,
    },
    OptionRule {
        key: "speed",
        show: |settings| if settings.speed_counts { "on" } else { "off" }.into(),
        read: |text, settings| {
            put(&mut settings.speed_counts, ["on", "off"].contains(&text).then_some(text == "on"))
        },
        is_allowed: |_| true,
        expected: || "on or off.".into(),
        may_change: Until::Start,
        is_basic: false,
    },
    OptionRule {
        key: "counts",
        show: |settings| match &settings.counts {
            Counts::Towards(item) => item.to_string(),
            Counts::Practice | Counts::MakeUp(_) => "no".into(),
        },
        read: |text, settings| match text {
            "no" | "off" | "auto" => put(&mut settings.counts, Some(Counts::Practice)),
            // Taken for a name, it would put every tournament that has it into one item.
            "yes" | "on" => None,
            item => put(&mut settings.counts, Title::parse(item).ok().map(Counts::Towards)),
        },
        is_allowed: |_| true,
        expected: || "an item's name, or no.".into(),
        may_change: Until::Always,
        is_basic: false,
    },
    OptionRule {
        key: "makeup",
        show: |settings| match &settings.counts {
            Counts::MakeUp(item) => item.to_string(),
            _ => "no".into(),
        },
        read: |text, settings| match (text, settings.counts.clone()) {
            ("no" | "off", Counts::MakeUp(item)) => {
                put(&mut settings.counts, Some(Counts::Towards(item)))
            }
            ("no" | "off", _) => Some(()),
            (item, _) => put(&mut settings.counts, Title::parse(item).ok().map(Counts::MakeUp)),
        },
        is_allowed: |_| true,
        expected: || "an item's name, or no.".into(),
        may_change: Until::Always,
        is_basic: false,
    },
    OptionRule {
        key: SECTION,
        show: |settings| settings.section.as_ref().map_or("all", Section::as_str).into(),
        read: |text, settings| match text {
            "all" => put(&mut settings.section, Some(None)),
            name => {
                put(&mut settings.section, Section::parse(name.trim_matches(['"', '\''])).map(Some))
            }
        },
        is_allowed: |_| true,
        expected: || "a section's name, or all.".into(),
        may_change: Until::Start,
        is_basic: false,
    },
];

impl OptionRule {
    pub(crate) fn named(key: &str) -> Option<&'static Self> {
        OPTIONS.iter().find(|option| option.key == key)
    }

    /// Such as `clock=60s`.
    pub(crate) fn pair(&self, settings: &Settings) -> String {
        format!("{}={}", self.key, (self.show)(settings))
    }

    pub(crate) fn is_worth_showing(&self, settings: &Settings) -> bool {
        self.is_basic || (self.show)(settings) != (self.show)(&Settings::default())
    }
}

/// Fills the field if there is a value for it.
fn put<T>(field: &mut T, value: Option<T>) -> Option<()> {
    *field = value?;
    Some(())
}

/// A time such as `45s`, in whole milliseconds.
pub(crate) fn read_time(typed: &str) -> Option<Duration> {
    read_duration(typed).filter(|time| time.subsec_nanos() % 1_000_000 == 0)
}

fn show_time(time: Duration) -> String {
    match time.as_millis() {
        millis if millis % 1000 == 0 => format!("{}s", millis / 1000),
        millis => format!("{millis}ms"),
    }
}

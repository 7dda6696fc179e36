//! Calendar time, for what is stored. The clock of a round uses `Instant` instead.

use std::fmt;

use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{Span, SpanRelativeTo};

const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

/// A moment, to the microsecond. The hall reads the clock, and passes one to whatever needs it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Timestamp(i64);

impl Timestamp {
    /// Since 1970, in UTC.
    pub(crate) const fn from_micros(micros: i64) -> Self {
        Self(micros)
    }

    pub(crate) const fn from_seconds(seconds: i64) -> Self {
        Self(seconds.saturating_mul(1_000_000))
    }

    pub(crate) fn micros(self) -> i64 {
        self.0
    }

    pub(crate) fn seconds(self) -> i64 {
        self.0.div_euclid(1_000_000)
    }

    /// Counted in UTC.
    pub(crate) fn day(self) -> i64 {
        self.seconds() / SECONDS_IN_A_DAY
    }

    pub(crate) fn in_zone(self, zone: &TimeZone) -> jiff::ZonedDateTime {
        let time = jiff::Timestamp::from_microsecond(self.0).unwrap_or(jiff::Timestamp::MAX);
        time.to_zoned_datetime(zone.clone())
    }
}

/// A length of time as people write one, such as `45s`, `1h 30m` or `2 days`.
pub(crate) fn read_duration(typed: &str) -> Option<Duration> {
    if typed == "0" {
        return Some(Duration::ZERO);
    }
    // `1:30` could be hours or minutes.
    let span: Span = typed.parse().ok().filter(|_| !typed.contains(':'))?;
    span.to_duration(SpanRelativeTo::days_are_24_hours()).ok()?.try_into().ok()
}

impl From<jiff::Timestamp> for Timestamp {
    fn from(time: jiff::Timestamp) -> Self {
        Self(time.as_microsecond())
    }
}

/// Such as `2027-01-20T17:00:00Z`.
impl fmt::Display for Timestamp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_zone(&TimeZone::UTC).strftime("%FT%TZ").fmt(f)
    }
}

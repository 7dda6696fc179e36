//! A longer clock for one player.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use super::Refusal;

/// By how many percent a player's clock is longer. Nothing public may show it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ExtraTime(pub u32);

impl ExtraTime {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const PERCENT: RangeInclusive<u32> = 1..=400;

    /// Reads `50%`, `+50 %`, `50` or `off`.
    pub(crate) fn parse(typed: &str) -> Result<Self, Refusal> {
        if typed.eq_ignore_ascii_case("off") {
            return Ok(Self::NONE);
        }
        match typed.trim_end_matches('%').trim_end().parse() {
            Ok(percent) if percent == 0 || Self::PERCENT.contains(&percent) => Ok(Self(percent)),
            _ => Err(Refusal::BadExtraTime),
        }
    }

    /// What is added to a clock of this length.
    pub(crate) fn of(self, clock: Duration) -> Duration {
        clock * self.0 / 100
    }

    /// The time that takes the same share of an ordinary clock.
    pub(crate) fn scale_down(self, millis: u64) -> u64 {
        millis.saturating_mul(100) / (100 + u64::from(self.0))
    }
}

impl fmt::Display for ExtraTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

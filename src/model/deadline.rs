//! When homework is due. It follows the wall clock, so it passes even while the server is down.

use std::fmt;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Span, ToSpan, ZonedDateTime};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Deadline(ZonedDateTime);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadlineFault {
    Unreadable,
    /// Such as `1/2/27`, which is January in some countries and February in others.
    AmbiguousDate,
    /// The clocks skip that time, or show it twice.
    AmbiguousTime,
    Past,
}

impl Deadline {
    /// Reads a day, which means its end; a day and a time; or a span from `now`, in whose zone it is.
    pub(crate) fn parse(typed: &str, now: &ZonedDateTime) -> Result<Self, DeadlineFault> {
        let zone = now.time_zone().clone();
        let due = if let Ok(span) = typed.parse::<Span>() {
            now.checked_add(span)
        } else if let Ok(instant) = typed.parse::<jiff::Timestamp>() {
            Ok(instant.to_zoned_datetime(zone))
        } else if let Ok(time) = typed.parse::<DateTime>()
            && typed.contains(['t', 'T', ' '])
        {
            return zone
                .to_ambiguous_zoned_datetime(time)
                .unambiguous()
                .map(Self)
                .map_err(|_| DeadlineFault::AmbiguousTime);
        } else if let Ok(day) = typed.parse::<Date>() {
            day.tomorrow()
                .and_then(|next| next.to_zoned_datetime(zone)?.checked_sub(1.millisecond()))
        } else if typed.split_once(['/', '.', '-']).is_some_and(|(first, _)| first.len() <= 2) {
            return Err(DeadlineFault::AmbiguousDate);
        } else {
            return Err(DeadlineFault::Unreadable);
        };
        due.map(Self).map_err(|_| DeadlineFault::Unreadable)
    }

    /// `None` for a number that is no date.
    pub(crate) fn from_millis(millis: i64) -> Option<Self> {
        Some(Self(jiff::Timestamp::from_millisecond(millis).ok()?.to_zoned_datetime(TimeZone::UTC)))
    }

    /// Since 1970, as it is stored.
    pub(crate) fn millis(&self) -> i64 {
        self.0.timestamp().as_millisecond()
    }

    pub(crate) fn shown_in(&self, zone: &TimeZone) -> Self {
        Self(self.0.with_time_zone(zone.clone()))
    }

    pub(crate) fn has_passed(&self) -> bool {
        jiff::Timestamp::now() >= self.0.timestamp()
    }

    /// For programs, such as `2027-01-20T23:59:59-05:00`.
    pub(crate) fn rfc_3339(&self) -> String {
        self.0.strftime("%FT%T%:z").to_string()
    }
}

/// Such as `Wed 20 Jan 2027 23:59 EST`.
impl fmt::Display for Deadline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%a %-d %b %Y %H:%M %Z").fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Result<String, DeadlineFault> {
        // The clocks go forward on the 14th.
        let now = "2027-03-10T09:00[America/New_York]".parse().unwrap();
        Deadline::parse(typed, &now).map(|due| due.to_string())
    }

    #[test]
    fn a_deadline_keeps_its_time_of_day_across_daylight_saving() {
        for (typed, due) in [
            ("7d", "Wed 17 Mar 2027 09:00 EDT"),
            ("90s", "Wed 10 Mar 2027 09:01 EST"),
            ("2027-03-14", "Sun 14 Mar 2027 23:59 EDT"),
            ("2027-03-20t17:00", "Sat 20 Mar 2027 17:00 EDT"),
            ("2027-03-20 17:00", "Sat 20 Mar 2027 17:00 EDT"),
            ("2027-03-20t17:00z", "Sat 20 Mar 2027 13:00 EDT"),
        ] {
            assert_eq!(read(typed).as_deref(), Ok(due), "{typed}");
        }
    }

    #[test]
    fn what_could_mean_two_times_or_none_is_refused() {
        for (typed, fault) in [
            ("1/2/27", DeadlineFault::AmbiguousDate),
            ("01-02-2027", DeadlineFault::AmbiguousDate),
            ("2027-03-14t02:30", DeadlineFault::AmbiguousTime),
            ("2027-11-07t01:30", DeadlineFault::AmbiguousTime),
            ("2027-02-30", DeadlineFault::Unreadable),
            ("friday", DeadlineFault::Unreadable),
            ("19000y", DeadlineFault::Unreadable),
        ] {
            assert_eq!(read(typed), Err(fault), "{typed}");
        }
    }
}

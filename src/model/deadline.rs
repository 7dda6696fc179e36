//! When homework is due, as a teacher types it and as it is shown.

use std::fmt;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Span, ZonedDateTime};

use super::Timestamp;

const MICROS_IN_A_MINUTE: i64 = 60_000_000;
/// A deadline is at this point of the minute that it shows, so that it includes all of it.
const END_OF_A_MINUTE: i64 = MICROS_IN_A_MINUTE - 1000;

/// What follows `due=`.
#[derive(Clone, Copy, Debug)]
pub(crate) enum DueDate {
    At(Timestamp),
    After(Span),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeadlineFault {
    Unreadable,
    /// Such as `1/2/27`, which is January in some countries and February in others.
    AmbiguousDate,
    /// The clocks skip that time, or show it twice.
    AmbiguousTime,
    Past,
}

impl DueDate {
    /// Reads a day, which means its end; a day and a time; or a span such as `7d`.
    pub(crate) fn parse(typed: &str, zone: &TimeZone) -> Result<Self, DeadlineFault> {
        let shape: String =
            typed.chars().map(|c| if c.is_ascii_digit() { '0' } else { c }).collect();
        let time = match shape.to_ascii_lowercase().as_str() {
            "0000-00-00" => typed.parse::<Date>().map(|day| day.at(23, 59, 0, 0)),
            "0000-00-00t00:00" | "0000-00-00 00:00" => typed.parse::<DateTime>(),
            _ if is_a_date_with_the_year_last(&shape) => return Err(DeadlineFault::AmbiguousDate),
            _ => return read_span(typed).map(Self::After).ok_or(DeadlineFault::Unreadable),
        };
        let time = zone.to_ambiguous_zoned_datetime(time.map_err(|_| DeadlineFault::Unreadable)?);
        let time = time.unambiguous().map_err(|_| DeadlineFault::AmbiguousTime)?;
        Ok(Self::At(end_of_its_minute(time.timestamp().into())))
    }

    /// A span is counted from `start`. Its days are those of the calendar in `zone`.
    pub(crate) fn counted_from(
        self,
        start: Timestamp,
        zone: &TimeZone,
    ) -> Result<Timestamp, DeadlineFault> {
        let span = match self {
            Self::At(due) => return Ok(due),
            Self::After(span) => span,
        };
        let end = start.in_zone(zone).checked_add(span).map_err(|_| DeadlineFault::Unreadable)?;
        let is_in_seconds = span.get_seconds() != 0 || span.is_zero();
        let end = end.timestamp().into();
        Ok(if is_in_seconds { end } else { end_of_its_minute(end) })
    }
}

fn is_a_date_with_the_year_last(shape: &str) -> bool {
    let parts: Vec<&str> = shape.split(['/', '.', '-']).collect();
    parts.len() == 3 && ["0", "00"].contains(&parts[0])
}

/// Whole weeks, days, hours, minutes and seconds, such as `7d` or `1 day 12h`.
fn read_span(typed: &str) -> Option<Span> {
    let is_plain = typed.starts_with(|c: char| c.is_ascii_digit())
        && typed.chars().all(|c| c.is_ascii_alphanumeric() || c == ' ');
    let span: Span = typed.parse().ok().filter(|_| is_plain)?;
    let has_other_units = span.get_years() != 0
        || span.get_months() != 0
        || span.get_milliseconds() != 0
        || span.get_microseconds() != 0
        || span.get_nanoseconds() != 0;
    (!has_other_units && !span.is_negative()).then_some(span)
}

fn end_of_its_minute(time: Timestamp) -> Timestamp {
    Timestamp::from_micros(
        time.micros() - time.micros().rem_euclid(MICROS_IN_A_MINUTE) + END_OF_A_MINUTE,
    )
}

/// A moment as the class's clocks show it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct LocalTime(ZonedDateTime);

impl LocalTime {
    pub(crate) fn new(time: Timestamp, zone: &TimeZone) -> Self {
        Self(time.in_zone(zone))
    }

    /// For programs, such as `2027-01-20T23:59:59-05:00`.
    pub(crate) fn rfc_3339(&self) -> String {
        self.0.strftime("%FT%T%:z").to_string()
    }
}

/// Such as `Wed 20 Jan 2027 23:59 EST`, with the seconds unless it is the end of that minute.
impl fmt::Display for LocalTime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = Timestamp::from(self.0.timestamp());
        let has_the_whole_minute = time == end_of_its_minute(time);
        let layout =
            if has_the_whole_minute { "%a %-d %b %Y %H:%M %Z" } else { "%a %-d %b %Y %T %Z" };
        self.0.strftime(layout).fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(typed: &str) -> Result<LocalTime, DeadlineFault> {
        // The clocks go forward on the 14th.
        let now: ZonedDateTime = "2027-03-10T09:00:20[America/New_York]".parse().unwrap();
        let zone = now.time_zone();
        let due = DueDate::parse(typed, zone)?.counted_from(now.timestamp().into(), zone)?;
        Ok(LocalTime::new(due, zone))
    }

    #[test]
    fn a_deadline_keeps_its_time_of_day_across_daylight_saving() {
        for (typed, due) in [
            ("7d", "Wed 17 Mar 2027 09:00 EDT"),
            ("1 day 2h", "Thu 11 Mar 2027 11:00 EST"),
            ("90s", "Wed 10 Mar 2027 09:01:50 EST"),
            ("2027-03-14", "Sun 14 Mar 2027 23:59 EDT"),
            ("2027-03-20t17:00", "Sat 20 Mar 2027 17:00 EDT"),
            ("2027-03-20 17:00", "Sat 20 Mar 2027 17:00 EDT"),
        ] {
            assert_eq!(read(typed).unwrap().to_string(), due, "{typed}");
        }
    }

    #[test]
    fn a_deadline_includes_the_minute_that_it_shows() {
        assert_eq!(read("2027-03-20T23:59"), read("2027-03-20"));
        assert_eq!(read("2027-03-20T17:00").unwrap().rfc_3339(), "2027-03-20T17:00:59-04:00");
        assert_eq!(read("1h").unwrap().rfc_3339(), "2027-03-10T10:00:59-05:00");
    }

    #[test]
    fn what_could_mean_two_times_or_none_is_refused() {
        for (typed, fault) in [
            ("1/2/27", DeadlineFault::AmbiguousDate),
            ("01-02-2027", DeadlineFault::AmbiguousDate),
            ("2027-03-14t02:30", DeadlineFault::AmbiguousTime),
            ("2027-11-07t01:30", DeadlineFault::AmbiguousTime),
        ] {
            assert_eq!(read(typed), Err(fault), "{typed}");
        }
        let unreadable = "2027-02-30|friday|19000y|1mo|23:59:59|7d 17:00:00|-1d|1d ago|p7d|7|\
            2027-01-20t17:00[Europe/London]|2027-01-20[America/Toronto]|2027-03-20t17:00z|9999999d";
        for typed in unreadable.split('|') {
            assert_eq!(read(typed), Err(DeadlineFault::Unreadable), "{typed}");
        }
    }
}

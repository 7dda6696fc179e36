//! Small phrases that several kinds of text share.

use std::fmt::{self, Display};
use std::time::Duration;

use crate::model::Millionths;
use crate::model::{Page, Tally};
use crate::session::Label;
use crate::tournament::{OPTIONS, Pause, Settings};

/// In two lines.
pub(super) fn default_options() -> String {
    let settings = Settings::default();
    let others = OPTIONS.iter().filter(|option| !option.is_basic);
    let others: Vec<String> = others.map(|option| option.pair(&settings)).collect();
    format!("{}\n{}", settings.options(), others.join(" "))
}

/// `1 player`, `2 players`.
pub(crate) fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    format!("{number} {noun}{}", if number == N::from(1) { "" } else { "s" })
}

pub(super) fn percent_won(tally: Tally) -> impl Display {
    let per_mille = tally.per_mille();
    fmt::from_fn(move |f| write!(f, "{}.{}%", per_mille / 10, per_mille % 10))
}

/// Rounded up, so a wait is never understated: to whole seconds or, past an hour, to minutes.
pub(super) fn time(time: Duration) -> String {
    let seconds = time.as_millis().div_ceil(1000);
    let seconds = if seconds > 3600 { seconds.next_multiple_of(60) } else { seconds };
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        _ if seconds < 120 => count(seconds, "second"),
        (0, minutes, 0) => count(minutes, "minute"),
        (0, minutes, seconds) => {
            format!("{} {}", count(minutes, "minute"), count(seconds, "second"))
        }
        (hours, 0, _) => count(hours, "hour"),
        (hours, minutes, _) => format!("{} {}", count(hours, "hour"), count(minutes, "minute")),
    }
}

/// `7`, or `7 to 9`.
pub(crate) fn range(low: u16, high: u16) -> String {
    if low == high { low.to_string() } else { format!("{low} to {high}") }
}

/// `a, b, c`.
pub(super) fn list(items: impl IntoIterator<Item = impl Display>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// Empty for a list that fits on one page.
pub(super) fn page_of<T>(page: &Page<T>) -> String {
    if page.pages > 1 { format!(", page {} of {}", page.number, page.pages) } else { String::new() }
}

pub(crate) fn percent(chance: Millionths) -> String {
    format!("{}%", chance.out_of_100())
}

pub(super) fn contest_name(contest: &Label) -> String {
    if contest.is_duel { "Duel".into() } else { format!("Tournament {}", contest.title) }
}

pub(crate) fn pause_reason(reason: Pause) -> &'static str {
    match reason {
        Pause::Admin => "the teacher stopped the clock",
        Pause::NobodyOnline => "no entrant was online",
        Pause::WriteFailed => "the server cannot save moves just now",
        Pause::ScriptFailed => "the game's script has a fault",
        Pause::Restart => "the server was restarted",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wait_is_never_understated() {
        for (millis, words) in [
            (1, "1 second"),
            (3_599_001, "1 hour"),
            (3_658_000, "1 hour 1 minute"),
            (7_170_000, "2 hours"),
        ] {
            assert_eq!(time(Duration::from_millis(millis)), words);
        }
    }
}

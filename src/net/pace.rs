//! Slows a fast sender down without losing a line.

use std::time::Duration;

use tokio::time::Instant;

const BURST: Duration = Duration::from_secs(5);

pub(super) struct Pace {
    /// Zero when there is no limit.
    interval: Duration,
    /// When the lines so far would have ended, had they come at the allowed rate.
    caught_up: Instant,
}

impl Pace {
    pub(super) fn new(lines_per_second: u32, now: Instant) -> Self {
        let interval = Duration::from_secs(1).checked_div(lines_per_second).unwrap_or_default();
        Self { interval, caught_up: now }
    }

    /// Counts a line, and says how long it must wait, if at all.
    pub(super) fn delay(&mut self, now: Instant) -> Option<Duration> {
        self.caught_up = self.caught_up.max(now) + self.interval;
        (self.caught_up - now).checked_sub(BURST).filter(|delay| !delay.is_zero())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn five_seconds_of_lines_pass_at_once_and_the_rest_at_the_rate() {
        let now = Instant::now();
        let mut pace = Pace::new(10, now);
        assert!((0..50).all(|_| pace.delay(now).is_none()));
        assert_eq!(pace.delay(now), Some(Duration::from_millis(100)));
        assert_eq!(pace.delay(now + Duration::from_millis(100)), Some(Duration::from_millis(100)));
        assert_eq!(pace.delay(now + Duration::from_secs(1)), None);

        let mut unlimited = Pace::new(0, now);
        assert!((0..10_000).all(|_| unlimited.delay(now).is_none()));
    }
}

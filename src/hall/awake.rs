//! The time that the rules go by, which stands still while the process does.
//!
//! Systems differ on whether their clocks run during a sleep or a suspension. So the hall looks at
//! the clock several times a second, and takes a long gap between two looks as time that was lost.
//! A suspension stops the whole process, so one record serves every server in it.

use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use parking_lot::Mutex;

use crate::model::Timestamp;

/// Well over the time between two looks, even on a busy machine.
const LONGEST_GAP: Duration = Duration::from_millis(1500);

static LOST_TIME: Mutex<LostTime> = Mutex::new(LostTime { last_look: None, total: Duration::ZERO });

struct LostTime {
    last_look: Option<Instant>,
    total: Duration,
}

impl LostTime {
    /// Returns all the time that has been lost so far.
    fn look(&mut self, now: Instant) -> Duration {
        let gap = self.last_look.map_or(Duration::ZERO, |last| now - last);
        if gap > LONGEST_GAP {
            self.total += gap;
        }
        self.last_look = Some(now);
        self.total
    }
}

fn time_lost() -> Duration {
    let mut lost = LOST_TIME.lock();
    lost.look(Instant::now())
}

/// It starts from tokio's clock, so that a test can move it. It falls behind that clock, so wait
/// for one of these instants by sleeping for the difference.
pub(crate) fn now() -> Instant {
    // Read before the look, so that a suspension between the two cannot put this ahead.
    let now = tokio::time::Instant::now().into_std();
    now.checked_sub(time_lost()).unwrap_or(now)
}

/// The calendar's time, which runs on whatever the process does. Deadlines of homework go by it.
///
/// It moves with tokio's clock too, which is ahead of the system's only where a test has put it.
pub(crate) fn calendar_now() -> Timestamp {
    let skipped = tokio::time::Instant::now().into_std().saturating_duration_since(Instant::now());
    let since_1970 = (SystemTime::now() + skipped).duration_since(UNIX_EPOCH).unwrap_or_default();
    Timestamp::from_micros(since_1970.as_micros() as i64)
}

/// Keeps the gaps between looks short, for as long as the process runs, and logs those that are not.
pub(super) async fn look_regularly(interval: Duration) {
    let mut reported = time_lost();
    loop {
        tokio::time::sleep(interval).await;
        let lost = time_lost();
        if lost > reported {
            let seconds = (lost - reported).as_secs();
            tracing::warn!(seconds, "the server stood still, so the clocks did too");
            reported = lost;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_long_gap_between_two_looks_is_lost() {
        let (start, mut lost) =
            (Instant::now(), LostTime { last_look: None, total: Duration::ZERO });
        let totals =
            [0, 1, 8, 9, 12].map(|second| lost.look(start + Duration::from_secs(second)).as_secs());
        assert_eq!(totals, [0, 0, 7, 7, 10]);
    }
}

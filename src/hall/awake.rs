//! The time that the rules go by, which stands still while the process does.
//!
//! Systems differ on whether their clocks run during a sleep or a suspension. So the hall looks at
//! the clock several times a second, and takes a long gap between two looks as time that was lost.
//! A suspension stops the whole process, so one record serves every server in it.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

/// Well over the time between two looks, even on a busy machine.
const LONGEST_GAP: Duration = Duration::from_millis(1500);

static WATCH: Mutex<Watch> = Mutex::new(Watch { last_look: None, lost: Duration::ZERO });

struct Watch {
    last_look: Option<Instant>,
    lost: Duration,
}

impl Watch {
    /// Returns all the time lost so far.
    fn look(&mut self, now: Instant) -> Duration {
        let gap = self.last_look.map_or(Duration::ZERO, |last| now - last);
        if gap > LONGEST_GAP {
            self.lost += gap;
        }
        self.last_look = Some(now);
        self.lost
    }
}

/// It starts from tokio's clock, so that a test can move it. It falls behind that clock, so wait
/// for one of these instants by sleeping for the difference.
pub(crate) fn now() -> Instant {
    let mut watch = WATCH.lock();
    let lost = watch.look(Instant::now());
    let now = tokio::time::Instant::now().into_std();
    now.checked_sub(lost).unwrap_or(now)
}

/// Looks at the clock for as long as this is polled.
pub(super) async fn keep_watch(interval: Duration) {
    let time_lost = || WATCH.lock().look(Instant::now());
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

//! "So many in so long" limits.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// When each recent use stops counting.
#[derive(Debug, Default)]
pub(crate) struct RateWindow(VecDeque<Instant>);

impl RateWindow {
    /// Counts a use, or says how long until there is room for one. A `limit` of 0 is no limit.
    pub(crate) fn admit(
        &mut self,
        limit: u32,
        span: Duration,
        now: Instant,
    ) -> Result<(), Duration> {
        self.forget(now);
        if limit == 0 {
            return Ok(());
        }
        if self.0.len() >= limit as usize
            && let Some(&oldest) = self.0.front()
        {
            return Err(oldest - now);
        }
        self.0.push_back(now + span);
        Ok(())
    }

    /// Gives back the latest use, for something that was refused after all.
    pub(crate) fn refund(&mut self) {
        self.0.pop_back();
    }

    fn forget(&mut self, now: Instant) {
        while self.0.pop_front_if(|until| *until <= now).is_some() {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wait_is_until_the_oldest_use_expires() {
        let (start, second) = (Instant::now(), Duration::from_secs(1));
        let mut window = RateWindow::default();
        let mut at = |seconds| window.admit(2, 10 * second, start + seconds * second);
        assert_eq!([at(0), at(3), at(4)], [Ok(()), Ok(()), Err(6 * second)]);
        assert_eq!([at(10), at(11)], [Ok(()), Err(2 * second)]);
    }
}

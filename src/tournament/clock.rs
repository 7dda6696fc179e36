//! A countdown that can be stopped.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    /// Time run before `running_since`.
    banked: Duration,
    running_since: Option<Instant>,
    limit: Duration,
}

impl Clock {
    /// A stopped clock that reads `elapsed` and has `remaining` to run.
    pub(super) fn stopped(elapsed: Duration, remaining: Duration) -> Self {
        Self { banked: elapsed, running_since: None, limit: elapsed + remaining }
    }

    pub(super) fn run(&mut self, now: Instant) {
        self.running_since.get_or_insert(now);
    }

    pub(super) fn stop(&mut self, now: Instant) {
        self.banked = self.elapsed(now);
        self.running_since = None;
    }

    /// A clock that has run out gets the time from now.
    pub(super) fn extend(&mut self, time: Duration, now: Instant) {
        self.limit = self.limit.max(self.elapsed(now)) + time;
    }

    /// Whether the clock had run out at this reading.
    pub(super) fn was_out_at(&self, millis: u64) -> bool {
        Duration::from_millis(millis) > self.limit
    }

    pub(super) fn limit(&self) -> Duration {
        self.limit
    }

    pub(super) fn elapsed(&self, now: Instant) -> Duration {
        let running = self.running_since.map(|since| now.saturating_duration_since(since));
        self.banked + running.unwrap_or_default()
    }

    pub(super) fn remaining(&self, now: Instant) -> Duration {
        self.remaining_with(Duration::ZERO, now)
    }

    /// What would remain if the limit were longer by `extra`.
    pub(super) fn remaining_with(&self, extra: Duration, now: Instant) -> Duration {
        (self.limit + extra).saturating_sub(self.elapsed(now))
    }
}

//! When a view that was built earlier may be shown again.

use std::time::{Duration, Instant};

use super::View;

/// Pages ask twice a second, so a change is on the wall within a second.
pub(super) const REFRESH: Duration = Duration::from_millis(250);
/// Moves wait while a view is copied, so during a round a view is kept for this many times as long
/// as it took to build.
const REST_FACTOR: u32 = 10;

/// The present state of whatever a view shows.
#[derive(Clone, Copy)]
pub(super) struct Source {
    pub version: u64,
    /// A running clock dates a view even if nothing happens.
    pub is_ticking: bool,
}

impl Source {
    pub(super) const ALWAYS_CHANGING: Self = Self { version: 0, is_ticking: true };
    pub(super) const NEVER_CHANGING: Self = Self { version: 0, is_ticking: false };
}

/// What a view was built from, and when.
pub(super) struct Stamp {
    pub version: u64,
    pub began: Instant,
    pub took: Duration,
}

impl Stamp {
    pub(super) fn is_fresh(&self, view: View, source: Source, now: Instant) -> bool {
        let age = now.saturating_duration_since(self.began);
        if source.is_ticking && age < REST_FACTOR * self.took {
            return true;
        }
        let is_recent = age < REFRESH;
        let is_unchanged = self.version == source.version;
        match view {
            // A program that has made a move expects to see it in its next request.
            View::Api(_) => is_unchanged && (is_recent || !source.is_ticking),
            // However fast the moves come, a page's view is built once for each refresh.
            _ => is_recent || (is_unchanged && !source.is_ticking),
        }
    }
}

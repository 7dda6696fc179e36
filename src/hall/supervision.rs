//! Keeps a panic in one task from quietly stopping a part of the server.

use std::panic::AssertUnwindSafe;
use std::time::Duration;

use futures_util::FutureExt;

use crate::metrics::Metrics;

const PAUSE_AFTER_A_PANIC: Duration = Duration::from_secs(1);

/// Runs `work`. If it panics, that is logged and counted, and the result is `None`.
///
/// The hall's locks do not poison, and memory changes only after a commit, so going on is safe.
///
/// It is no `async fn`, whose future would hold `work` twice: as an argument, and as what it awaits.
pub(crate) fn survive<T>(
    metrics: &Metrics,
    work: impl Future<Output = T>,
) -> impl Future<Output = Option<T>> {
    AssertUnwindSafe(work).catch_unwind().map(|result| {
        if result.is_err() {
            metrics.faults.inc();
            tracing::error!("a task has panicked; the server goes on");
        }
        result.ok()
    })
}

/// Starts `work` again after each panic, until it ends by itself.
pub(super) async fn restart_on_panic<Work: Future<Output = ()>>(
    metrics: &Metrics,
    mut work: impl FnMut() -> Work,
) {
    while survive(metrics, work()).await.is_none() {
        tokio::time::sleep(PAUSE_AFTER_A_PANIC).await;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn work_that_panics_is_counted_and_started_again() {
        let metrics = Metrics::new();
        let mut starts = 0;
        restart_on_panic(&metrics, || {
            starts += 1;
            let start = starts;
            async move { assert!(start > 2, "the first two starts fail") }
        })
        .await;
        assert_eq!((starts, metrics.faults.get()), (3, 2));
    }
}

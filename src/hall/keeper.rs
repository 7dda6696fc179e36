//! The tasks that keep deadlines: one for the hall, and one for each contest until it is over.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::time::{sleep, sleep_until};

use super::{Contest, Hall};
use crate::tournament::Pause;

const TICK: Duration = Duration::from_millis(250);

/// The time for the rules. It is tokio's, like the timers that wait for it, so a test can move it.
pub(crate) fn now() -> Instant {
    tokio::time::Instant::now().into_std()
}

impl Hall {
    /// Starts the tasks for what was loaded. They end when the server begins to stop.
    pub(crate) fn keep_deadlines(self: &Arc<Self>) {
        self.lobby.lock().live.iter().for_each(|contest| self.keep(contest.clone()));
        let hall = self.clone();
        self.tasks.spawn(async move {
            while hall.stopping.run_until_cancelled(sleep(TICK)).await.is_some() {
                hall.expire_challenges();
                hall.expire_games().await;
            }
        });
    }

    pub(super) fn keep(self: &Arc<Self>, contest: Arc<Contest>) {
        let hall = self.clone();
        self.tasks.spawn(async move {
            hall.run_contest(&contest).await;
            hall.lobby.lock().live.retain(|live| !Arc::ptr_eq(live, &contest));
        });
    }

    async fn run_contest(&self, contest: &Contest) {
        let mut warned_in = None;
        while !self.stopping.is_cancelled() {
            contest.pause_if_unattended();
            let now = now();
            let (progress, is_due, deadline) =
                contest.read(|t| (t.progress(now), t.due(now).is_some(), t.next_deadline(now)));
            if progress.phase.is_over() {
                return;
            } else if progress.pause == Some(Pause::WriteFailed) {
                sleep(TICK).await;
                let still = contest.read(|t| t.progress(now).pause) == Some(Pause::WriteFailed);
                if still && self.can_save() {
                    let _ = contest.resume();
                }
            } else if is_due {
                if contest.record_due(&self.writer).await.is_err() {
                    sleep(TICK).await;
                }
            } else if progress.closing_soon && warned_in != Some(progress.round()) {
                warned_in = Some(progress.round());
                contest.nudge_all();
            } else {
                tokio::select! {
                    () = contest.changed.notified() => {}
                    () = sleep_until(deadline.unwrap_or(now).into()), if deadline.is_some() => {}
                    () = self.stopping.cancelled() => {}
                }
            }
        }
    }
}

//! The task that keeps one contest's deadlines, from its creation until it is over.

use std::sync::Arc;

use tokio::time::sleep;

use super::{Contest, Contests};
use crate::hall::supervision::restart_on_panic;
use crate::hall::{TICK, now};
use crate::tournament::{Entry, Pause};

const TIME_FOR_A_RELOAD: std::time::Duration = std::time::Duration::from_secs(3);

impl Contests {
    /// Starts a task for each tournament that was loaded unfinished.
    pub(in crate::hall) fn start_deadline_tasks(self: &Arc<Self>) {
        let live = self.lobby.lock().live.clone();
        for contest in live {
            self.start_deadline_task(contest);
        }
    }

    pub(super) fn start_deadline_task(self: &Arc<Self>, contest: Arc<Contest>) {
        let contests = self.clone();
        self.tasks.spawn(async move {
            restart_on_panic(&contests.metrics, || contests.keep_deadlines(&contest)).await;
            let mut lobby = contests.lobby.lock();
            lobby.archive_finished();
            // An account is shown the end when it is next online, but a guest may never be.
            for guest in contest.absent_guests() {
                lobby.release(guest, &contest);
            }
        });
    }

    async fn keep_deadlines(&self, contest: &Contest) {
        let mut alarms_passed_on = None;
        while !self.stopping.is_cancelled() {
            self.pause_if_nobody_comes_back(contest).await;
            let now = now();
            let (progress, due, deadline) = contest.read(|tournament| {
                (tournament.progress(now), tournament.due(now), tournament.next_deadline(now))
            });
            let alarms = contest.read(|tournament| tournament.alarms(now));
            if progress.phase.is_over() {
                return;
            }
            if progress.pause == Some(Pause::WriteFailed) {
                self.resume_if_saving_again(contest).await;
            } else if due == Some(Entry::RoundOpened) && contest.is_for_two() {
                self.deal_the_tables(contest).await;
                if contest.read(|tournament| tournament.due(now)) == due {
                    sleep(TICK).await;
                }
            } else if due.is_some() {
                if contest.record_due().await.is_err() {
                    sleep(TICK).await;
                }
            } else if alarms != alarms_passed_on {
                alarms_passed_on = alarms;
                if alarms.is_some() {
                    contest.nudge_all();
                }
            } else {
                tokio::select! {
                    () = contest.changed() => {}
                    () = sleep(deadline.unwrap_or(now) - now), if deadline.is_some() => {}
                    () = self.stopping.cancelled() => {}
                }
            }
        }
    }

    /// Nothing falls due meanwhile, and a pause takes the clock back to when the last of them went.
    async fn pause_if_nobody_comes_back(&self, contest: &Contest) {
        let since = now();
        while contest.is_unattended() && !self.stopping.is_cancelled() {
            if now() - since >= TIME_FOR_A_RELOAD {
                return drop(contest.pause_as_of(Pause::NobodyOnline, since));
            }
            let _ = tokio::time::timeout(TICK, contest.changed()).await;
        }
    }

    async fn resume_if_saving_again(&self, contest: &Contest) {
        sleep(TICK).await;
        // An admin may have paused it meanwhile, and only they can lift that pause.
        let pause = contest.summary().progress.pause;
        if pause == Some(Pause::WriteFailed) && self.common.writer.is_healthy() {
            let _ = contest.resume();
        }
    }
}

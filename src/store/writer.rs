//! The one thread that writes. Whatever queues up during a commit shares the next one, so a busy
//! server pays for one `fsync` per group and an idle one adds no delay.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use parking_lot::Mutex;
use rusqlite::{ErrorCode, TransactionBehavior, ffi};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::scrub::Scrubber;
use super::{Change, Database, FolderLock, StoreError, log_owner};
use crate::metrics::Metrics;
use crate::model::Refusal;

const LARGEST_GROUP: usize = 4096;
/// After a group this large, the next is given a moment to fill: an `fsync` costs as much CPU as
/// dozens of changes do.
const BUSY_GROUP: usize = 16;
const TIME_TO_FILL: Duration = Duration::from_micros(700);
const PROBE_INTERVAL: Duration = Duration::from_millis(500);
/// Another program's lock is waited for in short steps, so that a stop is noticed between them.
const LOCK_WAIT_STEP: Duration = Duration::from_millis(200);
const LONGEST_LOCK_WAIT: Duration = Duration::from_secs(5);

/// The queue needs no limit of its own: each sender waits for its change before it sends another.
pub(crate) struct Writer {
    queue: mpsc::Sender<Job>,
    health: Arc<Mutex<Health>>,
}

#[derive(Default)]
struct Health {
    /// The latest commit failed, or the thread has ended.
    is_failing: bool,
    busy_since: Option<Instant>,
}

enum Job {
    Write(Box<Change>, oneshot::Sender<Result<(), Refusal>>),
    Close(oneshot::Sender<()>),
}

/// The far end of a [`Writer`], until there is a thread to take from it.
pub(crate) struct WriteQueue {
    jobs: Receiver<Job>,
    health: Arc<Mutex<Health>>,
}

impl WriteQueue {
    /// The lock is held until the database is closed.
    pub(crate) fn start_writing(
        self,
        database: Database,
        lock: FolderLock,
        metrics: Arc<Metrics>,
        stopping: CancellationToken,
    ) -> Result<(), StoreError> {
        database.connection.busy_timeout(LOCK_WAIT_STEP)?;
        let scrubber = Scrubber::new(&database.connection)?;
        let path = database.path.clone();
        let worker = Worker { database, scrubber, health: self.health, metrics, stopping };
        let work = move || {
            let closer = worker.run(&self.jobs);
            log_owner::release(&path);
            drop(lock);
            if let Some(closer) = closer {
                let _ = closer.send(());
            }
        };
        thread::Builder::new()
            .name("gamehall-store".into())
            .spawn(work)
            .map_err(StoreError::Thread)?;
        Ok(())
    }
}

impl Writer {
    /// A commit that has taken this long counts as failing, until it ends.
    pub(crate) const STALL: Duration = Duration::from_secs(2);

    /// Nothing is written until the queue is started, so the database can be read first.
    pub(crate) fn new() -> (Arc<Self>, WriteQueue) {
        let (queue, jobs) = mpsc::channel();
        let health = Arc::<Mutex<Health>>::default();
        (Arc::new(Self { queue, health: health.clone() }), WriteQueue { jobs, health })
    }

    /// Queues the change at once. The future ends when it is on disk.
    ///
    /// It is no `async fn`, whose future would keep room for the change while it waits.
    pub(crate) fn write(
        &self,
        change: Change,
    ) -> impl Future<Output = Result<(), Refusal>> + use<> {
        let (reply, saved) = oneshot::channel();
        // If the thread has gone, the reply is dropped with the job.
        let _ = self.queue.send(Job::Write(Box::new(change), reply));
        async { saved.await.unwrap_or(Err(Refusal::NotSaved)) }
    }

    /// Whether the latest commit succeeded, and none has stalled since.
    pub(crate) fn is_healthy(&self) -> bool {
        let health = self.health.lock();
        !health.is_failing && health.busy_since.is_none_or(|since| since.elapsed() < Self::STALL)
    }

    /// Finishes the writes that are queued, and closes the database.
    pub(crate) async fn close(&self) {
        let (reply, closed) = oneshot::channel();
        let _ = self.queue.send(Job::Close(reply));
        let _ = closed.await;
    }
}

struct Worker {
    database: Database,
    scrubber: Scrubber,
    health: Arc<Mutex<Health>>,
    metrics: Arc<Metrics>,
    stopping: CancellationToken,
}

/// However the thread ends, a panic included, the health check has to show it.
impl Drop for Worker {
    fn drop(&mut self) {
        self.health.lock().is_failing = true;
    }
}

impl Worker {
    fn run(mut self, jobs: &Receiver<Job>) -> Option<oneshot::Sender<()>> {
        loop {
            self.scrub_if_due();
            let first = match jobs.recv_timeout(PROBE_INTERVAL) {
                Ok(job) => job,
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    if self.health.lock().is_failing {
                        let _ = self.commit(&[Change::Probe]);
                    }
                    continue;
                }
            };
            let mut changes = Vec::new();
            let mut replies = Vec::new();
            let mut closer = None;
            for job in iter::once(first).chain(jobs.try_iter()).take(LARGEST_GROUP) {
                match job {
                    Job::Write(change, reply) => {
                        changes.push(*change);
                        replies.push(reply);
                    }
                    Job::Close(reply) => closer = Some(reply),
                }
            }
            let saved = if changes.is_empty() { Ok(()) } else { self.commit(&changes) };
            if saved.is_ok() && changes.iter().any(Change::needs_scrub) {
                // Before the reply, so that what an admin is told is gone has really gone.
                self.scrubber.restart();
                self.scrub_if_due();
            }
            for reply in replies {
                let _ = reply.send(saved.clone());
            }
            if closer.is_some() {
                return closer;
            } else if changes.len() >= BUSY_GROUP {
                thread::sleep(TIME_TO_FILL);
            }
        }
    }

    fn scrub_if_due(&mut self) {
        if self.scrubber.is_due() {
            self.health.lock().busy_since = Some(Instant::now());
            self.scrubber.scrub(&self.database.connection);
            self.health.lock().busy_since = None;
        }
    }

    fn commit(&mut self, changes: &[Change]) -> Result<(), Refusal> {
        let started = Instant::now();
        self.health.lock().busy_since = Some(started);
        let mut result = self.try_commit(changes);
        while is_locked(&result) && started.elapsed() < LONGEST_LOCK_WAIT {
            if self.stopping.is_cancelled() {
                break;
            }
            result = self.try_commit(changes);
        }
        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        self.metrics.commit_failures.inc_by(result.is_err().into());

        let health = Health { is_failing: result.is_err(), busy_since: None };
        let was_failing = std::mem::replace(&mut *self.health.lock(), health).is_failing;
        match (was_failing, &result) {
            (false, Err(cause)) => tracing::error!(%cause, "results cannot be saved"),
            (true, Ok(())) => tracing::info!("results can be saved again"),
            _ => {}
        }
        result.map_err(|cause| self.refusal_for(&cause))
    }

    fn try_commit(&mut self, changes: &[Change]) -> rusqlite::Result<()> {
        let connection = &mut self.database.connection;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        changes.iter().try_for_each(|change| change.execute(&transaction))?;
        transaction.commit()
    }

    /// If only the `fsync` failed, the whole commit is in SQLite's log, and a crash would bring it
    /// back. The next commit goes in the same place, so one is made at once. Unless that reaches
    /// the disk, nobody can say that nothing changed.
    fn refusal_for(&mut self, cause: &rusqlite::Error) -> Refusal {
        let code = cause.sqlite_error().map(|error| error.extended_code);
        if code == Some(ffi::SQLITE_IOERR_FSYNC) && self.try_commit(&[Change::Probe]).is_err() {
            Refusal::SaveUncertain
        } else {
            Refusal::NotSaved
        }
    }
}

fn is_locked(result: &rusqlite::Result<()>) -> bool {
    matches!(result, Err(cause) if cause.sqlite_error_code() == Some(ErrorCode::DatabaseBusy))
}

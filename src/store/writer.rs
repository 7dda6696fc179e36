//! The one thread that writes. Whatever queues up during a commit shares the next one, so a busy
//! server pays for one `fsync` per group and an idle one adds no delay.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use tokio::sync::oneshot;

use super::{Change, Database, FolderLock, StoreError};
use crate::metrics::Metrics;
use crate::model::Refusal;

const LARGEST_GROUP: usize = 4096;
/// After a group this large, the next is given a moment to fill: an `fsync` costs as much CPU as
/// dozens of changes do.
const BUSY_GROUP: usize = 16;
const TIME_TO_FILL: Duration = Duration::from_micros(700);
const PROBE_INTERVAL: Duration = Duration::from_millis(500);

/// The queue needs no limit of its own: each sender waits for its change before it sends another.
pub(crate) struct Writer {
    queue: mpsc::Sender<Job>,
    healthy: Arc<AtomicBool>,
}

enum Job {
    Write(Box<Change>, oneshot::Sender<bool>),
    Close(oneshot::Sender<()>),
}

/// The far end of a [`Writer`], until there is a thread to take from it.
pub(crate) struct WriteQueue {
    jobs: Receiver<Job>,
    healthy: Arc<AtomicBool>,
}

impl WriteQueue {
    /// The lock is held until the database is closed.
    pub(crate) fn start_writing(
        self,
        database: Database,
        lock: FolderLock,
        metrics: Arc<Metrics>,
    ) -> Result<(), StoreError> {
        let worker = Worker { database, healthy: self.healthy, metrics };
        let work = move || {
            let closer = worker.run(&self.jobs);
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
    /// Nothing is written until the queue is started, so the database can be read first.
    pub(crate) fn new() -> (Arc<Self>, WriteQueue) {
        let (queue, jobs) = mpsc::channel();
        let healthy = Arc::new(AtomicBool::new(true));
        (Arc::new(Self { queue, healthy: healthy.clone() }), WriteQueue { jobs, healthy })
    }

    /// Returns once the change is on disk.
    pub(crate) async fn write(&self, change: Change) -> Result<(), Refusal> {
        let (reply, saved) = oneshot::channel();
        // If the thread has gone, the reply is dropped with the job.
        let _ = self.queue.send(Job::Write(Box::new(change), reply));
        if saved.await == Ok(true) { Ok(()) } else { Err(Refusal::NotSaved) }
    }

    /// Whether the latest commit succeeded.
    pub(crate) fn is_healthy(&self) -> bool {
        self.healthy.load(Ordering::Relaxed)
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
    healthy: Arc<AtomicBool>,
    metrics: Arc<Metrics>,
}

impl Worker {
    fn run(mut self, jobs: &Receiver<Job>) -> Option<oneshot::Sender<()>> {
        loop {
            let first = match jobs.recv_timeout(PROBE_INTERVAL) {
                Ok(job) => job,
                Err(RecvTimeoutError::Disconnected) => return None,
                Err(RecvTimeoutError::Timeout) => {
                    if !self.healthy.load(Ordering::Relaxed) {
                        self.commit(&[Change::Probe]);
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
            let saved = changes.is_empty() || self.commit(&changes);
            for reply in replies {
                let _ = reply.send(saved);
            }
            if closer.is_some() {
                return closer;
            } else if changes.len() >= BUSY_GROUP {
                thread::sleep(TIME_TO_FILL);
            }
        }
    }

    fn commit(&mut self, changes: &[Change]) -> bool {
        let started = Instant::now();
        let result = self.database.connection.transaction().and_then(|transaction| {
            changes.iter().try_for_each(|change| change.execute(&transaction))?;
            transaction.commit()
        });
        self.metrics.commit_seconds.observe(started.elapsed().as_secs_f64());
        self.metrics.commit_failures.inc_by(result.is_err().into());
        match (self.healthy.swap(result.is_ok(), Ordering::Relaxed), &result) {
            (true, Err(cause)) => tracing::error!(%cause, "results cannot be saved"),
            (false, Ok(())) => tracing::info!("results can be saved again"),
            _ => {}
        }
        result.is_ok()
    }
}

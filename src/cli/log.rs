//! The server's log. A thread of its own writes it, so a terminal paused with Ctrl-S, or a pipe
//! that nobody reads, costs log lines and never holds up a game.

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

const MOST_WAITING_LINES: usize = 4096;
/// Short, because it is part of the five seconds that a stop may take.
const LAST_LINES_GRACE: Duration = Duration::from_millis(500);

/// The running log.
#[derive(Clone)]
pub(super) struct Log {
    queue: SyncSender<Job>,
    dropped: Arc<AtomicUsize>,
}

enum Job {
    Write(Vec<u8>),
    /// Is answered once all that came before it has been written.
    Confirm(mpsc::Sender<()>),
}

impl Log {
    pub(super) fn start() -> Result<Self> {
        let (queue, jobs) = mpsc::sync_channel(MOST_WAITING_LINES);
        let log = Self { queue, dropped: Arc::default() };
        let dropped = log.dropped.clone();
        thread::Builder::new()
            .name("gamehall-log".into())
            .spawn(move || write_all(&jobs, &dropped))?;

        let levels = std::env::var("RUST_LOG").ok().filter(|levels| !levels.is_empty());
        let levels = levels.and_then(|levels| levels.parse().ok());
        let filter = levels.unwrap_or(Targets::new().with_default(LevelFilter::INFO));
        let writer = log.clone();
        let lines = tracing_subscriber::fmt::layer().with_writer(move || writer.clone());
        tracing_subscriber::registry()
            .with(lines.with_ansi(io::stderr().is_terminal()).with_target(false))
            // The SSH library quotes what clients send, line ends and all.
            .with(filter.with_target("russh", LevelFilter::OFF))
            .init();
        Ok(log)
    }

    /// Writes out the lines that are waiting, unless nobody is reading them.
    pub(super) fn finish(self) {
        let (confirm, confirmed) = mpsc::channel();
        if self.queue.try_send(Job::Confirm(confirm)).is_ok() {
            let _ = confirmed.recv_timeout(LAST_LINES_GRACE);
        }
    }
}

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.queue.try_send(Job::Write(line.to_vec())).is_err() {
            self.dropped.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A failure to write is ignored, since there is nowhere to report it.
fn write_all(jobs: &Receiver<Job>, dropped: &AtomicUsize) {
    while let Ok(first) = jobs.recv() {
        for job in [first].into_iter().chain(jobs.try_iter()) {
            match job {
                Job::Write(line) => drop(io::stderr().write_all(&line)),
                Job::Confirm(waiting) => drop(waiting.send(())),
            }
        }
        let missing = dropped.swap(0, Ordering::Relaxed);
        if missing > 0 {
            let _ = writeln!(
                io::stderr(),
                "{missing} log lines were dropped while the log was not being read"
            );
        }
    }
}

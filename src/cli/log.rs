//! The server's log. A thread of its own writes it, so a terminal paused with Ctrl-S, or a pipe
//! that nobody reads, costs log lines and never holds up a game.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use tracing::level_filters::LevelFilter;
use tracing_appender::non_blocking::{ErrorCounter, NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::EnvFilter;

const MOST_WAITING_LINES: usize = 4096;
/// Short, because it is part of the five seconds that a stop may take.
const LAST_LINES_GRACE: Duration = Duration::from_millis(500);

/// The running log.
pub(super) struct Log {
    writer_thread: WorkerGuard,
}

impl Log {
    pub(super) fn start() -> Result<Self> {
        let dropped = Arc::new(OnceLock::new());
        let (queue, writer_thread) = NonBlockingBuilder::default()
            .buffered_lines_limit(MOST_WAITING_LINES)
            .thread_name("gamehall-log")
            .finish(StandardError { dropped: dropped.clone(), reported: 0 });
        dropped.get_or_init(|| queue.error_counter());

        let filter = EnvFilter::builder()
            .with_default_directive(LevelFilter::INFO.into())
            .from_env_lossy()
            // The SSH library quotes what clients send, line ends and all.
            .add_directive("russh=off".parse()?);
        tracing_subscriber::fmt()
            .with_env_filter(filter)
            .with_writer(queue)
            .with_ansi(io::stderr().is_terminal())
            .with_target(false)
            .init();
        Ok(Self { writer_thread })
    }

    /// Writes out the lines that are waiting, unless nobody is reading them.
    pub(super) fn finish(self) {
        // Dropping the guard waits for the lines. If the queue is full it also prints to standard
        // output, which may be the same paused terminal, so another thread has to do it.
        let (done, finished) = mpsc::channel();
        let _ = thread::Builder::new().spawn(move || {
            drop(self.writer_thread);
            done.send(())
        });
        let _ = finished.recv_timeout(LAST_LINES_GRACE);
    }
}

/// Standard error, with a note wherever lines are missing.
struct StandardError {
    /// Set just after this writer is handed to the queue that does the counting.
    dropped: Arc<OnceLock<ErrorCounter>>,
    reported: usize,
}

impl Write for StandardError {
    /// Never fails: the queue would report a failure with `eprintln!`, which panics on a full disk.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = io::stderr().write_all(line);
        Ok(line.len())
    }

    /// Called each time that the queue has been emptied.
    fn flush(&mut self) -> io::Result<()> {
        let dropped = self.dropped.get().map_or(0, ErrorCounter::dropped_lines);
        let missing = dropped - self.reported;
        self.reported = dropped;
        if missing > 0 {
            writeln!(self, "{missing} log lines were dropped while the log was not being read")?;
        }
        Ok(())
    }
}

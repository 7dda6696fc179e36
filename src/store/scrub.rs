//! Makes what was deleted unreadable.
//!
//! SQLite leaves old bytes in the free parts of its pages and in its log. Its `secure_delete` only
//! clears the copy that is deleted, so the whole file is rewritten instead, and the log emptied.

use std::time::{Duration, Instant};

use rusqlite::{Connection, Result};

const RETRY_AFTER: Duration = Duration::from_secs(5);

/// Remembers a scrub that could not be finished, as when an export is still reading the old pages.
pub(super) struct Scrubber {
    due: Option<Instant>,
    is_rewritten: bool,
}

impl Scrubber {
    /// A scrub that a crash cut short is due at once.
    pub(super) fn new(db: &Connection) -> Result<Self> {
        let is_needed: bool =
            db.query_row("SELECT needs_scrub FROM server", [], |row| row.get(0))?;
        Ok(Self { due: is_needed.then(Instant::now), is_rewritten: false })
    }

    pub(super) fn restart(&mut self) {
        self.due = Some(Instant::now());
        self.is_rewritten = false;
    }

    pub(super) fn is_due(&self) -> bool {
        self.due.is_some_and(|due| due <= Instant::now())
    }

    pub(super) fn scrub(&mut self, db: &Connection) {
        self.due = match self.try_to_scrub(db) {
            Ok(true) => None,
            unfinished => {
                tracing::warn!(cause = ?unfinished.err(), "deleted data is still on disk; will retry");
                Some(Instant::now() + RETRY_AFTER)
            }
        };
    }

    /// `false` if a reader still needs the log.
    fn try_to_scrub(&mut self, db: &Connection) -> Result<bool> {
        if !self.is_rewritten {
            db.execute_batch("VACUUM")?;
            self.is_rewritten = true;
        }
        let is_blocked: bool =
            db.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
        if !is_blocked {
            db.execute_batch("UPDATE server SET needs_scrub = 0")?;
        }
        Ok(!is_blocked)
    }
}

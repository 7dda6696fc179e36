//! Connections that change nothing, even in a folder that nobody may write to.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags, Result};

use super::log_owner::{LOG, beside};

/// SQLite then reads the file alone, whatever is beside it.
const IMMUTABLE: &str = "immutable=1";
const WITHOUT_LOCKS: &str = if cfg!(windows) { "vfs=win32-none" } else { "vfs=unix-none" };

/// A reader usually makes a `-shm` file, to keep in step with any writer. Where it cannot, there is
/// no writer either, since that would have made one.
pub(super) fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
    let first_read = connection.query_row("PRAGMA user_version", [], |_| Ok(()));
    let needs_to_write = matches!(
        first_read.as_ref().map_err(rusqlite::Error::sqlite_error_code),
        Err(Some(ErrorCode::ReadOnly | ErrorCode::CannotOpen))
    );
    let is_there = |suffix: &str| beside(path, suffix).exists();
    if needs_to_write && !is_there("-shm") && !is_there("-journal") {
        // With no locks and an exclusive connection, SQLite reads the log of a server that was
        // killed, and keeps its index in memory.
        connect_alone(path, if is_there(LOG) { WITHOUT_LOCKS } else { IMMUTABLE })
    } else {
        Ok(connection)
    }
}

pub(super) fn connect_without_log(path: &Path) -> Result<Connection> {
    connect_alone(path, IMMUTABLE)
}

fn connect_alone(path: &Path, option: &str) -> Result<Connection> {
    let name = path.to_string_lossy().replace('%', "%25").replace('?', "%3F").replace('#', "%23");
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{name}?{option}"), flags)?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

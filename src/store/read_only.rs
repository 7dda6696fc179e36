//! Connections that change nothing, even in a folder that nobody may write to.

use std::path::Path;

use rusqlite::{Connection, ErrorCode, OpenFlags, Result};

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
    let is_there = |suffix: &str| Path::new(&format!("{}{suffix}", path.display())).exists();
    if needs_to_write && !is_there("-shm") && !is_there("-journal") {
        connect_alone(path, is_there("-wal"))
    } else {
        Ok(connection)
    }
}

fn connect_alone(path: &Path, has_log: bool) -> Result<Connection> {
    let name = path.to_string_lossy().replace('%', "%25").replace('?', "%3F").replace('#', "%23");
    // `immutable` would ignore the log of a server that was killed. With no locks and an exclusive
    // connection, SQLite reads that log and keeps its index in memory.
    let option = if has_log { WITHOUT_LOCKS } else { "immutable=1" };
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(format!("file:{name}?{option}"), flags)?;
    connection.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    Ok(connection)
}

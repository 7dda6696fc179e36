//! Tells whether the write-ahead log beside a database is that database's own.
//!
//! A server that is killed leaves its latest commits in the log. SQLite applies a log to whatever
//! file has the right name, so a backup that is copied over the database would get pages from
//! another time. Each run therefore puts a random id in the database file itself, and the same id
//! in a small file beside the log.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::{StoreError, files, read_only};
use crate::model::hex;

pub(super) const LOG: &str = "-wal";
pub(super) const OWNER: &str = "-owner";
/// In SQLite's file header, this byte is 2 if the file uses a log. A backup never does.
const WRITE_VERSION_OFFSET: usize = 18;
const USES_A_LOG: u8 = 2;

/// The file that has the database's name and then `suffix`.
pub(super) fn beside(database: &Path, suffix: &str) -> PathBuf {
    let mut name = database.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Makes the log this run's, once all that was in it is in the database file.
pub(super) fn claim(connection: &Connection, database: &Path) -> Result<(), StoreError> {
    let owner = beside(database, OWNER);
    // With no owner, a log is trusted. So a crash between these steps cannot lock anyone out.
    files::remove_if_there(&owner)?;
    let run_id = hex(&rand::random::<[u8; 16]>());
    connection.execute("UPDATE server SET run_id = ?", [&run_id])?;
    let is_held_up_by_a_reader: bool =
        connection.query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))?;
    if is_held_up_by_a_reader { Ok(()) } else { files::replace(&owner, &run_id) }
}

/// For after the database has been closed, which deletes its log unless someone is reading.
pub(super) fn release(database: &Path) {
    if !beside(database, LOG).exists() {
        let _ = fs::remove_file(beside(database, OWNER));
    }
}

/// No server may be using the file: on Unix, closing it here would drop SQLite's locks on it.
pub(super) fn has_foreign_log(database: &Path) -> Result<bool, StoreError> {
    if !fs::metadata(beside(database, LOG)).is_ok_and(|log| log.len() > 0) {
        return Ok(false);
    }
    let mut header = [0; WRITE_VERSION_OFFSET + 1];
    File::open(database)
        .and_then(|mut file| file.read_exact(&mut header))
        .map_err(StoreError::io(database))?;
    if header[WRITE_VERSION_OFFSET] != USES_A_LOG {
        return Ok(true);
    }
    let Ok(owner) = fs::read_to_string(beside(database, OWNER)) else { return Ok(false) };
    let run_id = read_only::connect_without_log(database).and_then(|file| {
        file.query_row("SELECT * FROM server", [], |row| row.get::<_, Option<String>>("run_id"))
    });
    Ok(match run_id {
        Ok(run_id) => run_id.as_deref() != Some(owner.trim()),
        // It is of an older version than the one that wrote the log.
        Err(rusqlite::Error::InvalidColumnName(_)) => true,
        // A kill in the middle of a checkpoint leaves a file that only its own log can mend.
        Err(_) => false,
    })
}

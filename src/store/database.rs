//! Opening the database: checks first, then migrations.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, ErrorCode, OptionalExtension, ffi};
use rusqlite_migration::{M, Migrations};

use super::folder::private_file;
use super::{DataFolder, StoreError, read_only, sections};

const APPLICATION_ID: i32 = 0x4748_4C4C;
const BUSY_PAUSE: Duration = Duration::from_millis(50);
/// The log grows for as long as anyone is reading, and is cut back to this afterwards.
const LOG_LIMIT_BYTES: i64 = 8 * 1024 * 1024;
const PAGES_CACHED_FOR_A_CHECK: i64 = 16;
/// Each runs once, in order. One that has landed is never edited.
pub(super) static MIGRATIONS: LazyLock<Vec<M<'static>>> = LazyLock::new(|| {
    vec![
        M::up(include_str!("migrations/1.sql")),
        M::up(include_str!("migrations/2.sql")),
        M::up_with_hook(include_str!("migrations/3.sql"), sections::split_stored_cells),
    ]
});

/// A connection to a Gamehall database, and the reads that can be made through it.
pub(crate) struct Database {
    pub(super) connection: Connection,
    path: PathBuf,
}

impl Database {
    /// Opens the database for the one server that has claimed the folder.
    pub(crate) fn open(folder: &DataFolder) -> Result<Self, StoreError> {
        let path = folder.database();
        if path.exists() {
            roll_back_if_cut_short(&path)?;
            // Through a read-only connection, so that a file that is refused stays untouched.
            let existing = Self::connect_read_only(&path)?;
            existing.version()?;
            existing.check_integrity()?;
        } else {
            // SQLite gives its log files the permissions of this one.
            private_file().create_new(true).open(&path).map_err(StoreError::io(&path))?;
        }
        let mut connection = Connection::open(&path)?;
        connection.execute_batch(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
             PRAGMA foreign_keys = ON;",
        )?;
        connection.pragma_update(None, "journal_size_limit", LOG_LIMIT_BYTES)?;
        Migrations::from_slice(&MIGRATIONS).to_latest(&mut connection)?;
        let database = Self { connection, path };
        database.store_missing_results()?;
        Ok(database)
    }

    /// Opens the database for reading, whether or not a server is using it. Every read then sees
    /// the same moment.
    pub(crate) fn open_read_only(folder: &DataFolder) -> Result<Self, StoreError> {
        Self::open_as_stored(folder)?.brought_up_to(&MIGRATIONS)
    }

    /// Writes a consistent copy to a new file, in the version that is stored.
    pub(crate) fn back_up(folder: &DataFolder, target: &Path) -> Result<(), StoreError> {
        Self::open_as_stored(folder)?.copy_to(target)
    }

    pub(super) fn open_as_stored(folder: &DataFolder) -> Result<Self, StoreError> {
        let path = folder.database();
        if path.try_exists().map_err(StoreError::io(&path))? {
            let database = Self::connect_read_only(&path)?;
            if database.version()? > 0 {
                return Ok(database);
            }
        }
        Err(StoreError::Missing(path))
    }

    /// The reads know only the latest version. An older file is migrated as a copy in memory, since
    /// an older server may still be using it.
    pub(super) fn brought_up_to(mut self, migrations: &[M]) -> Result<Self, StoreError> {
        if self.version()? < migrations.len() {
            let mut copy = Connection::open_in_memory()?;
            // In one step, so that a server's writes cannot make it start again.
            Backup::new(&self.connection, &mut copy)?.run_to_completion(
                i32::MAX,
                BUSY_PAUSE,
                None,
            )?;
            Migrations::from_slice(migrations).to_latest(&mut copy)?;
            self.connection = copy;
            self.store_missing_results()?;
        }
        self.connection.execute_batch("BEGIN")?;
        Ok(self)
    }

    fn copy_to(&self, target: &Path) -> Result<(), StoreError> {
        let file = private_file().create_new(true).open(target).map_err(StoreError::io(target))?;
        // Absolute, so that SQLite takes no name as a URI or as `:memory:`.
        let absolute = std::path::absolute(target).map_err(StoreError::io(target))?;
        let copy = || {
            self.connection.execute("VACUUM INTO ?", [absolute.to_string_lossy()])?;
            file.sync_all().map_err(StoreError::io(target))
        };
        let copied = copy();
        if copied.is_err() {
            // Half a backup must not be mistaken for a whole one.
            let _ = fs::remove_file(target);
        }
        copied
    }

    fn connect_read_only(path: &Path) -> Result<Self, StoreError> {
        Ok(Self { connection: read_only::connect(path)?, path: path.to_owned() })
    }

    /// How many migrations the file has had: 0 if a first start left it empty. A file that is not
    /// ours to use is an error.
    fn version(&self) -> Result<usize, StoreError> {
        let header = self.connection.query_row(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
             FROM pragma_application_id, pragma_user_version",
            [],
            |row| <(i32, i64, i64)>::try_from(row),
        );
        match header.map_err(|cause| self.explain(cause))? {
            (0, 0, 0) => Ok(0),
            (APPLICATION_ID, version, _) if (0..=MIGRATIONS.len() as i64).contains(&version) => {
                Ok(version as usize)
            }
            (APPLICATION_ID, ..) => Err(StoreError::Newer(self.path.clone())),
            _ => Err(StoreError::Foreign(self.path.clone())),
        }
    }

    fn check_integrity(&self) -> Result<(), StoreError> {
        let check = || -> rusqlite::Result<Option<String>> {
            // Each page is read once, so a cache of them would only cost memory.
            self.connection.pragma_update(None, "cache_size", PAGES_CACHED_FOR_A_CHECK)?;
            // A start must not cost more with every tournament, so the tables that grow with them
            // are left out. Damage in one shows when that tournament is read.
            let mut statement = self.connection.prepare(
                "SELECT quick_check FROM sqlite_schema, pragma_quick_check(name)
                 WHERE type = 'table' AND quick_check <> 'ok' AND name NOT IN
                    ('tournament_entries', 'tournament_results', 'expected_students', 'attempts')",
            )?;
            statement.query_row([], |row| row.get(0)).optional()
        };
        match check().map_err(|cause| self.explain(cause))? {
            Some(problem) => Err(self.damaged(problem)),
            None => Ok(()),
        }
    }

    fn explain(&self, cause: rusqlite::Error) -> StoreError {
        match cause.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => StoreError::Foreign(self.path.clone()),
            Some(ErrorCode::DatabaseCorrupt) => self.damaged(cause.to_string()),
            _ => cause.into(),
        }
    }

    pub(super) fn damaged(&self, detail: impl Into<String>) -> StoreError {
        StoreError::Damaged { path: self.path.clone(), detail: detail.into().replace('\n', " ") }
    }
}

/// A first start switches the file to its write-ahead log. A kill just then leaves a journal that
/// only a connection with the right to write can roll back.
fn roll_back_if_cut_short(path: &Path) -> rusqlite::Result<()> {
    let read = |db: Connection| db.query_row("SELECT count(*) FROM sqlite_schema", [], |_| Ok(()));
    let failure = read(read_only::connect(path)?).err();
    let code = failure.as_ref().and_then(rusqlite::Error::sqlite_error);
    if code.is_some_and(|error| error.extended_code == ffi::SQLITE_READONLY_ROLLBACK) {
        read(Connection::open(path)?)?;
    }
    Ok(())
}

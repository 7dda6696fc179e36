//! Opening the database: checks first, then migrations.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::backup::Backup;
use rusqlite::{Connection, ErrorCode, OptionalExtension, ffi};
use rusqlite_migration::{M, Migrations};

use super::backup::discard_draft;
use super::files::{create_private, draft_of};
use super::migrations::MIGRATIONS;
use super::{DataFolder, StoreError, log_owner, read_only};

const APPLICATION_ID: i32 = 0x4748_4C4C;
const BUSY_PAUSE: Duration = Duration::from_millis(50);
/// The log grows for as long as anyone is reading, and is cut back to this afterwards.
const LOG_LIMIT_BYTES: i64 = 8 * 1024 * 1024;
const PAGES_CACHED_FOR_A_CHECK: i64 = 16;

/// A connection to a Gamehall database, and the reads that can be made through it.
pub(crate) struct Database {
    pub(super) connection: Connection,
    pub(super) path: PathBuf,
    /// Where the file was kept as it had been, if opening it has upgraded it.
    pub copy_before_upgrade: Option<PathBuf>,
}

/// How much of a database is checked for damage.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Check {
    Everything,
    /// A start must not cost more with every tournament. Damage in one shows when it is read.
    TablesThatStaySmall,
}

impl Database {
    pub(super) fn new(connection: Connection, path: &Path) -> Self {
        Self { connection, path: path.to_owned(), copy_before_upgrade: None }
    }

    /// Opens the database for the one server that has claimed the folder.
    pub(crate) fn open(folder: &DataFolder) -> Result<Self, StoreError> {
        let path = folder.database();
        if !path.exists() {
            create(folder)?;
        }
        require_contents(&path)?;
        require_own_log(&path)?;
        roll_back_if_cut_short(&path)?;
        // Through a read-only connection, so that a file that is refused stays untouched.
        let existing = Self::new(read_only::connect(&path)?, &path);
        let is_older = existing.version()? < MIGRATIONS.len();
        existing.check_integrity(Check::TablesThatStaySmall)?;
        let copy_before_upgrade = is_older.then(|| folder.name_for_a_copy("upgrade"));
        if let Some(copy) = &copy_before_upgrade {
            existing.copy_to(copy)?;
        }
        drop(existing);

        let connection = connect_and_upgrade(&path).inspect_err(|_| {
            // A failed upgrade changes nothing, and each new try would leave another copy.
            copy_before_upgrade.iter().for_each(|copy| discard_draft(copy));
        })?;
        let database = Self { connection, path, copy_before_upgrade };
        database.store_missing_results()?;
        log_owner::claim(&database.connection, &database.path)?;
        Ok(database)
    }

    /// Opens the database for reading, whether or not a server is using it. Every read then sees
    /// the same moment.
    pub(crate) fn open_read_only(folder: &DataFolder) -> Result<Self, StoreError> {
        Self::open_as_stored(folder)?.brought_up_to(&MIGRATIONS)
    }

    pub(super) fn open_as_stored(folder: &DataFolder) -> Result<Self, StoreError> {
        let path = folder.database();
        if !path.try_exists().map_err(StoreError::io(&path))? {
            return Err(StoreError::Missing(path));
        }
        // A server has made these checks as it started.
        if !folder.is_in_use()? {
            require_contents(&path)?;
            require_own_log(&path)?;
        }
        let database = Self::new(read_only::connect(&path)?, &path);
        database.version()?;
        Ok(database)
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

    /// How many migrations the file has had. A file that is not ours to use is an error.
    pub(super) fn version(&self) -> Result<usize, StoreError> {
        let header = self.connection.query_row(
            "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema)
             FROM pragma_application_id, pragma_user_version",
            [],
            |row| <(i32, i64, i64)>::try_from(row),
        );
        match header.map_err(|cause| self.explain(cause))? {
            (0, 0, 0) => Err(StoreError::Empty(self.path.clone())),
            (APPLICATION_ID, version, _) if (0..=MIGRATIONS.len() as i64).contains(&version) => {
                Ok(version as usize)
            }
            (APPLICATION_ID, ..) => Err(StoreError::Newer(self.path.clone())),
            _ => Err(StoreError::Foreign(self.path.clone())),
        }
    }

    pub(super) fn check_integrity(&self, check: Check) -> Result<(), StoreError> {
        let find_problem = || -> rusqlite::Result<Option<String>> {
            // Each page is read once, so a cache of them would only cost memory.
            self.connection.pragma_update(None, "cache_size", PAGES_CACHED_FOR_A_CHECK)?;
            let sql = match check {
                Check::Everything => {
                    "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check <> 'ok'"
                }
                Check::TablesThatStaySmall => {
                    "SELECT quick_check FROM sqlite_schema, pragma_quick_check(name)
                     WHERE type = 'table' AND quick_check <> 'ok' AND name NOT IN
                        ('tournament_entries', 'tournament_results', 'expected_students', 'debts', 'attempts',
                        'attempt_sources')"
                }
            };
            self.connection.query_row(sql, [], |row| row.get(0)).optional()
        };
        match find_problem().map_err(|cause| self.explain(cause))? {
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

/// Under another name until it is whole, so that an empty file is never one of ours.
fn create(folder: &DataFolder) -> Result<(), StoreError> {
    let path = folder.database();
    let draft = draft_of(&path);
    discard_draft(&draft);
    // SQLite gives its log files the permissions of this one.
    create_private(&draft).map_err(StoreError::io(&path))?;
    Migrations::from_slice(&MIGRATIONS).to_latest(&mut Connection::open(&draft)?)?;
    fs::rename(&draft, &path).map_err(StoreError::io(&path))
}

fn connect_and_upgrade(path: &Path) -> Result<Connection, StoreError> {
    let mut connection = Connection::open(path)?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
         PRAGMA foreign_keys = ON;",
    )?;
    connection.pragma_update(None, "journal_size_limit", LOG_LIMIT_BYTES)?;
    Migrations::from_slice(&MIGRATIONS).to_latest(&mut connection)?;
    Ok(connection)
}

/// SQLite would take an empty file for a new database, and delete the log beside it.
pub(super) fn require_contents(path: &Path) -> Result<(), StoreError> {
    match fs::metadata(path).map_err(StoreError::io(path))?.len() {
        0 => Err(StoreError::Empty(path.to_owned())),
        _ => Ok(()),
    }
}

fn require_own_log(path: &Path) -> Result<(), StoreError> {
    if log_owner::has_foreign_log(path)? {
        return Err(StoreError::ForeignLog(path.to_owned()));
    }
    Ok(())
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

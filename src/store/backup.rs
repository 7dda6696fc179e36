//! Backups: making one, and putting one in the place of the database.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::database::{Check, require_contents};
use super::files::{create_private, draft_of, remove_if_there};
use super::log_owner::{LOG, OWNER, beside, has_foreign_log};
use super::{DataFolder, Database, StoreError, read_only};

/// What SQLite and `log_owner` keep beside a database.
const COMPANIONS: [&str; 4] = [LOG, OWNER, "-shm", "-journal"];

/// Writes a consistent copy to a new file, in the version that is stored.
pub(crate) fn back_up(folder: &DataFolder, target: &Path) -> Result<(), StoreError> {
    Database::open_as_stored(folder)?.copy_to(target)
}

/// Makes `backup` the folder's database. Returns where the one that was there has been kept.
pub(crate) fn restore(folder: &DataFolder, backup: &Path) -> Result<Option<PathBuf>, StoreError> {
    require_contents(backup)?;
    let _no_server = folder.claim()?;
    let database = folder.database();
    // The backup may be the very file that is replaced, if it was copied there by hand.
    let draft = draft_of(&database);
    open_checked(backup)?.write_draft(&draft)?;

    let kept = database.exists().then(|| set_aside(folder)).transpose()?;
    for suffix in COMPANIONS {
        remove_if_there(&beside(&database, suffix))?;
    }
    fs::rename(&draft, &database).map_err(StoreError::io(&database))?;
    Ok(kept)
}

fn open_checked(backup: &Path) -> Result<Database, StoreError> {
    let connection = if has_foreign_log(backup)? {
        read_only::connect_without_log(backup)?
    } else {
        read_only::connect(backup)?
    };
    let database = Database::new(connection, backup);
    database.version()?;
    database.check_integrity(Check::Everything)?;
    Ok(database)
}

/// Byte for byte and with its log, since the database may be too damaged to read.
fn set_aside(folder: &DataFolder) -> Result<PathBuf, StoreError> {
    let kept = folder.name_for_a_copy("restore");
    for suffix in ["", LOG, OWNER] {
        let (from, to) = (beside(&folder.database(), suffix), beside(&kept, suffix));
        let copy = || {
            let mut file = create_private(&to)?;
            io::copy(&mut fs::File::open(&from)?, &mut file)?;
            file.sync_all()
        };
        if from.exists() {
            copy().map_err(StoreError::io(&to))?;
        }
    }
    Ok(kept)
}

impl Database {
    /// The copy gets its name only when it is whole, so half of one cannot be taken for a backup.
    pub(super) fn copy_to(&self, target: &Path) -> Result<(), StoreError> {
        if target.exists() {
            return Err(StoreError::io(target)(io::ErrorKind::AlreadyExists.into()));
        }
        let draft = draft_of(target);
        self.write_draft(&draft)?;
        fs::rename(&draft, target).map_err(StoreError::io(target))
    }

    fn write_draft(&self, draft: &Path) -> Result<(), StoreError> {
        let file = create_private(draft).map_err(StoreError::io(draft))?;
        let write = || {
            // Absolute, so that SQLite takes no name as a URI or as `:memory:`.
            let absolute = std::path::absolute(draft).map_err(StoreError::io(draft))?;
            self.connection.execute("VACUUM INTO ?", [absolute.to_string_lossy()])?;
            file.sync_all().map_err(StoreError::io(draft))
        };
        write().inspect_err(|_| discard_draft(draft))
    }
}

/// Removes what an unfinished copy has written.
pub(crate) fn discard_draft(draft: &Path) {
    for suffix in ["", "-journal"] {
        let _ = fs::remove_file(beside(draft, suffix));
    }
}

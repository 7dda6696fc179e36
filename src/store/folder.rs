//! The data folder: who may read it, who is using it, and the small files beside the database.

use std::fmt;
use std::fs::{self, File, TryLockError};
use std::io;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::StoreError;
use super::files::{private_file, remove_if_there, replace, restrict};
use crate::model::{Password, hex};

const DATABASE: &str = "gamehall.db";
const LOCK: &str = "gamehall.lock";
const ADMIN_KEY: &str = "admin.key";
const ADMIN_ADDRESS: &str = "admin.address";
/// How the name of a copy starts, which an upgrade or a restore has kept of the database.
const COPY: &str = "gamehall-before-";

#[derive(Clone, Debug)]
pub(crate) struct DataFolder(PathBuf);

/// Held for as long as a server uses the folder. The system releases it even after a crash.
pub(crate) struct FolderLock(
    #[expect(dead_code, reason = "closing the file releases the lock")] File,
);

impl DataFolder {
    pub(crate) fn new(path: &Path) -> Self {
        Self(path.to_owned())
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.0.join(DATABASE)
    }

    /// Creates the folder if need be and takes it for one server.
    pub(crate) fn claim(&self) -> Result<FolderLock, StoreError> {
        fs::create_dir_all(&self.0).map_err(StoreError::io(&self.0))?;
        let file = private_file().create(true).open(self.0.join(LOCK));
        let file = file.map_err(StoreError::io(&self.0))?;
        // `gamehall admin` holds the lock for an instant, to see whether a server is running.
        for _ in 0..10 {
            match file.try_lock() {
                Ok(()) => {
                    if let Err(cause) = self.make_private() {
                        tracing::warn!(%cause, "cannot make the data folder private");
                    }
                    // A crashed server's port may belong to anyone by now.
                    let _ = fs::remove_file(self.0.join(ADMIN_ADDRESS));
                    return Ok(FolderLock(file));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(20)),
                Err(TryLockError::Error(cause)) => return Err(StoreError::io(&self.0)(cause)),
            }
        }
        Err(StoreError::InUse(self.0.clone()))
    }

    pub(crate) fn admin_key(&self) -> Result<Password, StoreError> {
        let path = self.0.join(ADMIN_KEY);
        let text = fs::read_to_string(&path).map_err(StoreError::io(&path))?;
        Password::choose(text.trim_start_matches('\u{feff}')).map_err(|_| {
            let advice = "the key is not 6 to 128 characters; delete the file to get a new one";
            StoreError::io(&path)(io::Error::other(advice))
        })
    }

    pub(crate) fn ensure_admin_key(&self) -> Result<Password, StoreError> {
        if !self.0.join(ADMIN_KEY).exists() {
            replace(&self.0.join(ADMIN_KEY), &hex(&rand::random::<[u8; 16]>()))?;
        }
        self.admin_key()
    }

    pub(crate) fn publish_admin_address(&self, address: SocketAddr) -> Result<(), StoreError> {
        replace(&self.0.join(ADMIN_ADDRESS), &address.to_string())
    }

    /// Where the server that holds this folder takes admin commands, if one does.
    pub(crate) fn admin_address(&self) -> Result<Option<SocketAddr>, StoreError> {
        if !self.is_in_use()? {
            return Ok(None);
        }
        match fs::read_to_string(self.0.join(ADMIN_ADDRESS)) {
            Ok(text) => Ok(text.trim().parse().ok()),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(StoreError::io(&self.0)(cause)),
        }
    }

    /// Whether a server has claimed the folder.
    pub(super) fn is_in_use(&self) -> Result<bool, StoreError> {
        match File::open(self.0.join(LOCK)) {
            Ok(lock) => Ok(lock.try_lock_shared().is_err()),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(false),
            Err(cause) => Err(StoreError::io(&self.0)(cause)),
        }
    }

    /// A path that no file has, such as `gamehall-before-upgrade-2027-01-20-1.db`.
    pub(super) fn name_for_a_copy(&self, event: &str) -> PathBuf {
        let day = jiff::Timestamp::now().strftime("%F").to_string();
        let path = |number: u32| self.0.join(format!("{COPY}{event}-{day}-{number}.db"));
        let mut number = 1;
        while path(number).exists() {
            number += 1;
        }
        path(number)
    }

    /// The files of every copy that an upgrade or a restore has kept.
    pub(crate) fn copies(&self) -> Result<Vec<PathBuf>, StoreError> {
        let mut copies = Vec::new();
        for entry in fs::read_dir(&self.0).map_err(StoreError::io(&self.0))? {
            let entry = entry.map_err(StoreError::io(&self.0))?;
            if entry.file_name().to_string_lossy().starts_with(COPY) {
                copies.push(entry.path());
            }
        }
        copies.sort();
        Ok(copies)
    }

    pub(crate) fn remove_copies(&self) -> Result<(), StoreError> {
        self.copies()?.iter().try_for_each(|copy| remove_if_there(copy))
    }

    /// A folder that holds other things too, such as a home folder, keeps its permissions.
    fn make_private(&self) -> io::Result<()> {
        let is_ours =
            |name: &str| [DATABASE, LOCK, COPY, "admin."].iter().any(|n| name.starts_with(n));
        let entries = fs::read_dir(&self.0)?.collect::<io::Result<Vec<_>>>()?;
        let (ours, others): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| is_ours(&entry.file_name().to_string_lossy()));
        ours.iter().try_for_each(|entry| restrict(&entry.path()))?;
        if others.is_empty() { restrict(&self.0) } else { Ok(()) }
    }
}

impl fmt::Display for DataFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

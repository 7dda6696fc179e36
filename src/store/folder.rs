//! The data folder: who may read it, who is using it, and the small files beside the database.

use std::fmt;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::StoreError;
use crate::model::{Password, hex};

const DATABASE: &str = "gamehall.db";
const LOCK: &str = "gamehall.lock";
const ADMIN_KEY: &str = "admin.key";
const ADMIN_ADDRESS: &str = "admin.address";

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
            self.replace(ADMIN_KEY, &hex(&rand::random::<[u8; 16]>()))?;
        }
        self.admin_key()
    }

    pub(crate) fn publish_admin_address(&self, address: SocketAddr) -> Result<(), StoreError> {
        self.replace(ADMIN_ADDRESS, &address.to_string())
    }

    /// Where the server that holds this folder takes admin commands, if one does.
    pub(crate) fn admin_address(&self) -> Result<Option<SocketAddr>, StoreError> {
        let read = || match File::open(self.0.join(LOCK))?.try_lock_shared() {
            Ok(()) => Ok(None),
            Err(_) => Ok(fs::read_to_string(self.0.join(ADMIN_ADDRESS))?.trim().parse().ok()),
        };
        read().or_else(|cause: io::Error| match cause.kind() {
            io::ErrorKind::NotFound => Ok(None),
            _ => Err(StoreError::io(&self.0)(cause)),
        })
    }

    /// Through a rename, so that a crash cannot leave half a file.
    fn replace(&self, name: &str, line: &str) -> Result<(), StoreError> {
        let draft = self.0.join(format!("{name}.new"));
        let path = self.0.join(name);
        let write = || {
            let mut file = private_file().create(true).truncate(true).open(&draft)?;
            writeln!(file, "{line}")?;
            file.sync_all()?;
            fs::rename(&draft, &path)
        };
        write().map_err(StoreError::io(&path))
    }

    /// A folder that holds other things too, such as a home folder, keeps its permissions.
    fn make_private(&self) -> io::Result<()> {
        let is_ours = |name: &str| [DATABASE, LOCK, "admin."].iter().any(|n| name.starts_with(n));
        let entries = fs::read_dir(&self.0)?.collect::<io::Result<Vec<_>>>()?;
        let (ours, others): (Vec<_>, Vec<_>) =
            entries.iter().partition(|entry| is_ours(&entry.file_name().to_string_lossy()));
        ours.iter().try_for_each(|entry| restrict(&entry.path(), 0o600))?;
        if others.is_empty() { restrict(&self.0, 0o700) } else { Ok(()) }
    }
}

impl fmt::Display for DataFolder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

/// Options for writing a file that only its owner can read.
pub(crate) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

#[cfg(unix)]
fn restrict(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}

/// Elsewhere a folder inherits its access rules.
#[cfg(not(unix))]
fn restrict(_: &Path, _: u32) -> io::Result<()> {
    Ok(())
}

//! Writing files that only their owner can read, and that are whole or not there at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::StoreError;

/// Where a file is written until it is whole.
pub(crate) fn draft_of(path: &Path) -> PathBuf {
    path.with_added_extension("unfinished")
}

/// Creates the file, or empties one that is there. Either way only its owner can read it.
pub(crate) fn create_private(path: &Path) -> io::Result<File> {
    let file = private_file().create(true).truncate(true).open(path)?;
    make_private(&file)?;
    Ok(file)
}

/// A pipe or a terminal is left as it is.
pub(crate) fn make_private(file: &File) -> io::Result<()> {
    let metadata = file.metadata()?;
    match for_the_owner_alone(&metadata) {
        Some(permissions) if metadata.is_file() => file.set_permissions(permissions),
        _ => Ok(()),
    }
}

/// For a file or a folder.
pub(super) fn restrict(path: &Path) -> io::Result<()> {
    for_the_owner_alone(&fs::metadata(path)?)
        .map_or(Ok(()), |permissions| fs::set_permissions(path, permissions))
}

/// Through a rename, so that a crash cannot leave half a file.
pub(super) fn replace(path: &Path, line: &str) -> Result<(), StoreError> {
    let draft = draft_of(path);
    let write = || {
        let mut file = create_private(&draft)?;
        writeln!(file, "{line}")?;
        file.sync_all()?;
        fs::rename(&draft, path)
    };
    write().map_err(StoreError::io(path))
}

pub(super) fn remove_if_there(path: &Path) -> Result<(), StoreError> {
    match fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => Err(StoreError::io(path)(cause)),
        _ => Ok(()),
    }
}

/// Options for writing a file that, if it is new, only its owner can read.
pub(super) fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// `None` if nobody else has any access as it is.
#[cfg(unix)]
fn for_the_owner_alone(metadata: &fs::Metadata) -> Option<fs::Permissions> {
    use std::os::unix::fs::PermissionsExt;
    let mode = metadata.permissions().mode();
    (mode & 0o077 != 0).then(|| fs::Permissions::from_mode(mode & 0o700))
}

/// Elsewhere a file inherits the access rules of its folder.
#[cfg(not(unix))]
fn for_the_owner_alone(_: &fs::Metadata) -> Option<fs::Permissions> {
    None
}

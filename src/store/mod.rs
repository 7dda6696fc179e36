//! SQLite, which makes the hall last: one writer that commits in groups, and plain reads.

mod attempts;
mod backup;
mod browser_logins;
mod change;
mod class_list;
mod course;
mod database;
mod edits;
mod files;
mod folder;
mod identity;
mod journal;
mod log_owner;
mod migrations;
mod names;
mod ratings;
mod read;
mod read_only;
mod records;
mod results;
mod rulings;
mod scripts;
mod scrub;
mod sections;
mod settings;
#[cfg(test)]
mod tests;
mod tournaments;
mod writer;

use std::io;
use std::path::PathBuf;

pub(crate) use attempts::AttemptChange;
pub(crate) use backup::{back_up, discard_draft, restore};
pub(crate) use browser_logins::BrowserLogin;
pub(crate) use change::{Account, Change};
pub(crate) use class_list::StoredStudent;
pub(crate) use course::Scope;
pub(crate) use database::Database;
#[cfg(unix)]
pub(crate) use files::make_private;
pub(crate) use files::{create_private, draft_of};
pub(crate) use folder::{DataFolder, FolderLock};
pub(crate) use names::DeletedEntrant;
pub(crate) use ratings::Rating;
pub(crate) use read::{Season, StoredPlayer};
pub(crate) use results::Placing;
pub(crate) use tournaments::{FinishedTournament, StoredTournament};
pub(crate) use writer::Writer;

#[derive(Debug, thiserror::Error)]
pub(crate) enum StoreError {
    #[error("cannot use {path}: {cause}")]
    Io { path: PathBuf, cause: io::Error },
    #[error("another Gamehall server is using {0}")]
    InUse(PathBuf),
    #[error("there is no Gamehall database at {0}; name the server's folder with --data")]
    Missing(PathBuf),
    #[error("{0} is not a Gamehall database; it was left as it is")]
    Foreign(PathBuf),
    #[error("{0} was written by a newer Gamehall; it was left as it is")]
    Newer(PathBuf),
    #[error(
        "{0} is empty, so it is no backup and no database. Put a backup in place with \
         \"gamehall restore FILE\", or delete it to begin with no accounts"
    )]
    Empty(PathBuf),
    #[error(
        "{0} has been replaced, and the log beside it is that of the earlier database. Both were \
         left as they are. To go on from this file, give the same --data to: gamehall restore {0}"
    )]
    ForeignLog(PathBuf),
    #[error(
        "{path} is damaged ({detail}); it was left as it is, so restore a backup with \
         \"gamehall restore FILE\""
    )]
    Damaged { path: PathBuf, detail: String },
    #[error("cannot start the thread that saves results: {0}")]
    Thread(io::Error),
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Migration(#[from] rusqlite_migration::Error),
}

impl StoreError {
    fn io(path: impl Into<PathBuf>) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Io { path: path.into(), cause }
    }
}

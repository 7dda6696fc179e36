//! `gamehall backup` and `gamehall restore`.

use std::path::Path;
use std::thread;

use anyhow::{Context, Result, bail};
use tokio::sync::oneshot;

use super::print;
use super::signals::stop_signal;
use crate::store::{self, DataFolder};

pub(super) async fn back_up(folder: DataFolder, file: &Path) -> Result<()> {
    let stop = stop_signal()?;
    let (done, finished) = oneshot::channel();
    let target = file.to_owned();
    // A copy cannot be cancelled, so it gets a thread that nobody has to wait for.
    thread::Builder::new().spawn(move || done.send(store::back_up(&folder, &target)))?;
    tokio::select! {
        copied = finished => copied??,
        () = stop => {
            store::discard_draft(&store::draft_of(file));
            // The copy may have been finished in that same moment.
            if !file.exists() {
                bail!("stopped, so there is no backup");
            }
        }
    }
    print(&format!("Saved {}\n", file.display()))
}

pub(super) fn restore(folder: &DataFolder, file: &Path) -> Result<()> {
    let kept = store::restore(folder, file).context("nothing was restored")?;
    let kept =
        kept.map(|kept| format!("The database that was there is kept as {}\n", kept.display()));
    print(&format!("Restored {} into {folder}\n{}", file.display(), kept.unwrap_or_default()))
}

pub(super) fn upgrade_note(copy: &Path) -> String {
    format!("The database has been upgraded. The old one is kept as {}\n\n", copy.display())
}

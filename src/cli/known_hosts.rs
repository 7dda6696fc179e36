//! The host keys that `run` and `connect` have seen, a small file for each server.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::address::Address;
use super::output::{print, tell};

/// Keeps the key at a first connection, and afterwards refuses any other.
pub(super) fn check(server: &Address, fingerprint: &str) -> Result<()> {
    let file = file_for(server)?;
    match fs::read_to_string(&file) {
        Ok(known) => ensure!(
            known.trim() == fingerprint,
            "the host key of {server} has changed, so nothing was sent.\n\
             It was {}\nIt is  {fingerprint}\n\
             A new data folder has a new key, and so does an impostor. If your teacher's server \
             shows the new one, type:\n    gamehall forget {server}",
            known.trim()
        ),
        Err(cause) if cause.kind() == ErrorKind::NotFound => {
            let keep = || {
                file.parent().map_or(Ok(()), fs::create_dir_all)?;
                fs::write(&file, format!("{fingerprint}\n"))
            };
            keep().with_context(|| format!("cannot keep the host key in {}", file.display()))?;
            tell(&format!(
                "This is your first connection to {server}. Its host key is\n{fingerprint}\n\
                 which should be the one on your slip or the server's home page.\n"
            ));
        }
        Err(cause) => return Err(cause).context(format!("cannot read {}", file.display())),
    }
    Ok(())
}

/// `gamehall forget`.
pub(super) fn forget(server: &Address) -> Result<()> {
    let file = file_for(server)?;
    ensure!(file.exists(), "no host key is kept for {server}");
    fs::remove_file(&file).with_context(|| format!("cannot remove {}", file.display()))?;
    print(&format!("Forgot the host key of {server}.\n"))
}

fn file_for(server: &Address) -> Result<PathBuf> {
    let home = std::env::home_dir().context("there is no home folder to keep host keys in")?;
    // Windows allows no colon in a file's name.
    let name = format!("{}_{}", server.host.replace(':', "_"), server.port);
    Ok(home.join(".gamehall").join("known_hosts").join(name))
}

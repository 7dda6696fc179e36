//! `gamehall roster`: accounts from a class list, and their slips.
//!
//! The slow part, reading the file and hashing the passwords, is done here, from a copy of the
//! accounts. The server is then asked to store the result in one commit.

mod arguments;
mod handing_out;
mod import;
mod reissue;
mod snapshot;

use anyhow::Result;
pub(super) use arguments::RosterCommand;

use crate::config::Config;

pub(super) async fn run(command: &RosterCommand, config: Config) -> Result<()> {
    match command {
        RosterCommand::Import(options) => import::import(options, &config).await,
        RosterCommand::Slips { names, section, slips } => {
            reissue::reissue(names, section.as_deref(), slips.as_deref(), &config).await
        }
    }
}

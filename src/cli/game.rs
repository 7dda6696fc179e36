//! `gamehall game`: checking a script, and adding it to a server or taking it away.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use clap::Subcommand;

use super::destination::Destination;
use super::print;
use crate::admin::ConsoleRequest;
use crate::config::Config;
use crate::games::{Catalogue, script};
use crate::model::{GameKind, Script};
use crate::render;
use crate::store::{DataFolder, Database, StoreError};

#[derive(Subcommand)]
pub(super) enum GameCommand {
    /// Try a script on many deals, with no server
    Check {
        /// A Lua file, or the name of a built-in script
        #[arg(value_name = "FILE")]
        file: String,
    },
    /// Check a script and add it, or a new version of it, with the server up or down
    Add { file: PathBuf },
    /// List the games
    List,
    /// Stop offering a game that was added
    Remove { name: String },
}

pub(super) async fn run(
    command: &GameCommand,
    config: impl FnOnce() -> Result<Config>,
) -> Result<()> {
    let request = match command {
        GameCommand::Check { file } => {
            return check(
                name_or_file(file)?.script().context("that game is compiled, and has no script")?,
            );
        }
        GameCommand::List => return print(&render::list_of_games(&stored_catalogue(&config()?)?)),
        GameCommand::Remove { name } => {
            ConsoleRequest::RemoveGame(name.trim_end_matches(".lua").to_owned())
        }
        GameCommand::Add { file } => {
            let script = read(file)?;
            check(script)?;
            ConsoleRequest::AddGame { name: script.name.to_string(), source: script.source.clone() }
        }
    };
    print(&Destination::open(&config()?)?.commit(request).await?)
}

/// A game that Gamehall comes with, or a script's file.
pub(super) fn name_or_file(typed: &str) -> Result<GameKind> {
    if is_a_file(typed) {
        return read(Path::new(typed)).map(GameKind::Script);
    }
    let unknown = |refusal| {
        anyhow!(
            "{}\nFor a teacher's own game, give its file, such as {typed}.lua",
            render::refusal(&refusal)
        )
    };
    Catalogue::default().find(typed).map_err(unknown)
}

pub(super) fn is_a_file(typed: &str) -> bool {
    typed.contains('.')
}

fn read(file: &Path) -> Result<&'static Script> {
    // Enough to show that it is too large, even in UTF-16.
    let most = 4 * script::limits::SOURCE_BYTES as u64;
    let mut bytes = Vec::new();
    File::open(file)
        .and_then(|open| open.take(most).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", file.display()))?;
    // This follows a byte order mark, such as Notepad's.
    let (source, _, has_errors) = encoding_rs::UTF_8.decode(&bytes);
    anyhow::ensure!(
        !has_errors || bytes.len() as u64 == most,
        "{} is not UTF-8. Save it again with that encoding",
        file.display()
    );
    // Notepad adds `.txt` to a name.
    let stem = file.file_prefix().unwrap_or_default().to_string_lossy();
    script::name_for_a_new_game(&stem)
        .and_then(|name| script::load(name, &source))
        .with_context(|| file.display().to_string())
}

fn check(script: &'static Script) -> Result<()> {
    let check = script::check(script).with_context(|| format!("{}.lua", script.name))?;
    print(&render::script_check(script, &check))
}

fn stored_catalogue(config: &Config) -> Result<Catalogue> {
    match Database::open_read_only(&DataFolder::new(&config.server.data)) {
        Err(StoreError::Missing(_)) => Ok(Catalogue::default()),
        opened => Ok(opened?.load_scripts()?),
    }
}

//! `gamehall starter`.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;

use super::print;
use super::run::games_for_a_program;
use crate::model::Language;

#[derive(Args)]
pub(super) struct StarterOptions {
    /// cpp, c, python or java
    #[arg(value_parser = |typed: &str| typed.parse::<Language>().map_err(|_| "choose from: cpp, c, python, java"))]
    language: Language,
    /// One game, by its name or its Lua file [default: the six compiled ones]
    #[arg(long, value_name = "NAME|FILE")]
    game: Option<String>,
    /// Write it to a new file
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(super) fn write(options: &StarterOptions) -> Result<()> {
    let games = games_for_a_program(options.game.as_slice())?;
    let source = options.language.starter(&games);
    let Some(file) = &options.output else { return print(&source) };
    // A student who runs this again must not lose the program that they have written.
    let written = File::create_new(file).and_then(|mut new| new.write_all(source.as_bytes()));
    written.with_context(|| format!("cannot make {}", file.display()))
}

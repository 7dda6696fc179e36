//! The command line. No flag has a clap default, since that would beat the configuration file.

use std::fs;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Args, Parser, Subcommand, ValueEnum};

use super::address::Address;
use super::game::GameCommand;
use super::roster::RosterCommand;
use super::run::RunOptions;
use super::starter::StarterOptions;
use crate::config::{self, Config, Endpoint};
use crate::model::Board;

const DEFAULT_CONFIG: &str = "config/gamehall.toml";

/// A multiplayer game server for classrooms. With no command, it serves.
#[derive(Parser)]
#[command(version)]
pub(super) struct Arguments {
    /// The settings file [default: config/gamehall.toml, if it exists]
    #[arg(long, global = true, env = "GAMEHALL_CONFIG", value_name = "FILE")]
    config: Option<PathBuf>,
    /// The folder for the database and the admin key [default: gamehall-data]
    #[arg(long, global = true, env = "GAMEHALL_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
    /// Where netcat, telnet and ssh connect [default: port 4000 of every address]
    #[arg(long, env = "GAMEHALL_LISTEN", value_name = "ADDR", value_parser = config::parse_address)]
    listen: Option<SocketAddr>,
    /// Where browsers connect, or "off" [default: the next port up]
    #[arg(long, env = "GAMEHALL_WEB", value_name = "ADDR")]
    web: Option<Endpoint>,
    /// A second port that takes only ssh, such as 0.0.0.0:4022 [default: off]
    #[arg(long, env = "GAMEHALL_SSH", value_name = "ADDR", value_parser = config::parse_ssh)]
    ssh: Option<Endpoint>,
    /// The host and port to show to classmates [default: the LAN address]
    #[arg(long, env = "GAMEHALL_PUBLIC_ADDRESS", value_name = "HOST:PORT")]
    public_address: Option<String>,
    /// The public address if the settings file has none either, for a container
    #[arg(long, env = "GAMEHALL_FALLBACK_ADDRESS", value_name = "HOST:PORT")]
    fallback_address: Option<String>,
    /// The web address to show to classmates
    #[arg(long, env = "GAMEHALL_PUBLIC_URL", value_name = "URL")]
    public_url: Option<String>,
    /// Make casual games predictable, for tests
    #[arg(long, env = "GAMEHALL_SEED", value_name = "N")]
    seed: Option<u64>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run one admin command on the running server; "admin help" lists them
    Admin {
        /// The command, as an admin would type it in a session
        #[arg(required = true, allow_negative_numbers = true)]
        words: Vec<String>,
        #[command(
            flatten,
            next_help_heading = "For \"export leaderboard\" and \"export gradebook\""
        )]
        options: ExportWords,
    },
    /// Make accounts from a class list, with the server up or down
    #[command(subcommand)]
    Roster(RosterCommand),
    /// Check, add, list or remove games that are written in Lua
    #[command(subcommand)]
    Game(GameCommand),
    /// Print results, with the server up or down
    Export {
        #[command(subcommand)]
        subject: ExportSubject,
        /// What to print
        #[arg(long, global = true, value_enum, ignore_case = true, default_value = "csv")]
        format: ExportFormat,
        /// Leave out sign-up answers and the class list's columns, for a file to hand to students; marked work is refused
        #[arg(long, global = true)]
        no_answers: bool,
        /// Write it to a file, which keeps names intact where ">" would not
        #[arg(long, short, global = true, value_name = "FILE")]
        output: Option<PathBuf>,
    },
    /// Check the JSON export of a tournament or homework, with no server or database
    Verify { file: PathBuf },
    /// Copy the database to a new file, while the server runs or not
    Backup { file: PathBuf },
    /// Check a backup and make it the database, with the server stopped; the old one is kept
    Restore { file: PathBuf },
    /// Connect practice players, to rehearse alone
    Bots(BotOptions),
    /// Play in this terminal, over an encrypted connection
    Connect {
        /// The server: HOST, or HOST:PORT
        #[arg(value_name = "ADDR")]
        address: Address,
    },
    /// Forget a server's host key, so that "connect" and "run" take its new one
    Forget {
        /// The server: HOST, or HOST:PORT
        #[arg(value_name = "ADDR")]
        address: Address,
    },
    /// Let a program play, by its standard input and output
    Run(RunOptions),
    /// Print a program for "run" that plays legally and badly
    Starter(StarterOptions),
}

/// They are declared only so that clap lets them through to the server.
#[derive(Args)]
pub(super) struct ExportWords {
    #[arg(long, value_name = "NAME")]
    season: Option<String>,
    #[arg(long)]
    board: Option<String>,
    #[arg(long, value_name = "N")]
    best: Option<String>,
    #[arg(long, value_name = "NAMES")]
    only: Option<String>,
    #[arg(long, value_name = "NAMES")]
    skip: Option<String>,
    #[arg(long)]
    lms: bool,
    #[arg(long)]
    items: bool,
}

impl ExportWords {
    pub(super) fn as_typed(&self) -> String {
        let Self { season, board, best, only, skip, lms, items } = self;
        let switch = |is_on: &bool| is_on.then(String::new);
        let flags = [
            ("season", season),
            ("board", board),
            ("best", best),
            ("only", only),
            ("skip", skip),
            ("lms", &switch(lms)),
            ("items", &switch(items)),
        ];
        flags
            .iter()
            .filter_map(|(flag, value)| Some(format!(" --{flag} {}", value.as_ref()?)))
            .collect()
    }
}

#[derive(Subcommand)]
pub(super) enum ExportSubject {
    /// A board, with each player's record
    Leaderboard {
        /// An earlier season [default: the current one]
        #[arg(long, value_name = "NAME")]
        season: Option<String>,
        /// wins, rate, bank, guess, highlow, pairs, chance, skill or puzzles
        #[arg(long, default_value = "wins")]
        board: Board,
    },
    /// A tournament's places and, in JSON, every move
    Tournament { name: String },
    /// Each student's attempts and best score and, in JSON, every move
    Homework {
        name: String,
        /// Instead, write each student's source file into this new folder
        #[arg(long, value_name = "DIR", conflicts_with_all = ["no_answers", "output"])]
        sources: Option<PathBuf>,
    },
    /// Every account, beside what the class list says
    Accounts,
    /// Each student's mark, and their score and status in each item
    Gradebook {
        /// An earlier season [default: the current one]
        #[arg(long, value_name = "NAME")]
        season: Option<String>,
        /// Count only each student's best N items
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
        best: Option<u16>,
        /// Count only these items or sittings
        #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 1..)]
        only: Vec<String>,
        /// Do not count these items or tournaments
        #[arg(long, value_name = "NAMES", value_delimiter = ',', num_args = 1..)]
        skip: Vec<String>,
        /// Write the marks in the form that the class list's own system takes back
        #[arg(long)]
        lms: bool,
        /// With --lms, write a column for each item
        #[arg(long, requires = "lms")]
        items: bool,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum ExportFormat {
    Csv,
    Json,
    /// For the gradebook: one page to read or print
    Html,
}

#[derive(Args, Clone)]
pub(super) struct BotOptions {
    /// The server, such as localhost:4000
    #[arg(value_name = "ADDR")]
    pub address: Address,
    /// How many
    #[arg(long, value_name = "N", default_value_t = 8)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=10_000))]
    pub count: u32,
    /// Play this tournament and stop when it is over; otherwise play casual games until Ctrl-C
    #[arg(long, value_name = "NAME")]
    pub join: Option<String>,
    /// The server's sign-up code, if it has one
    #[arg(long)]
    pub code: Option<String>,
}

impl Arguments {
    pub(super) fn config_file(&self) -> Option<&Path> {
        self.config
            .as_deref()
            .or_else(|| Some(Path::new(DEFAULT_CONFIG)).filter(|path| path.exists()))
    }

    /// The file's settings, under those of the flags and the environment.
    pub(super) fn load_config(&self) -> anyhow::Result<Config> {
        let read = |path: &Path| {
            let text = fs::read_to_string(path)
                .with_context(|| format!("cannot read {}", path.display()))?;
            Config::from_toml(&text).with_context(|| format!("bad setting in {}", path.display()))
        };
        let mut config = self.config_file().map(read).transpose()?.unwrap_or_default();
        config.seed = self.seed;
        let server = &mut config.server;
        server.data = self.data.clone().unwrap_or(server.data.clone());
        server.listen = self.listen.unwrap_or(server.listen);
        server.web = self.web.or(server.web);
        server.ssh = self.ssh.unwrap_or(server.ssh);

        let public = |text: &Option<String>, parse: fn(&str) -> Result<_, &'static str>, flag| {
            parse(text.as_deref().unwrap_or("")).map_err(anyhow::Error::msg).context(flag)
        };
        let address =
            public(&self.public_address, config::parse_public_address, "--public-address")?;
        let fallback =
            public(&self.fallback_address, config::parse_public_address, "--fallback-address")?;
        server.public_address = address.or(server.public_address.take()).or(fallback);
        let url = public(&self.public_url, config::parse_public_url, "--public-url")?;
        server.public_url = url.or(server.public_url.take());
        Ok(config)
    }
}

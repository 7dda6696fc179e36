//! `gamehall run`: a student's program plays through its standard input and output.
//!
//! The program runs on the student's own machine. A server sees its moves and, for homework, its source.

mod build;

mod mistake;
mod online;
mod practice;
mod program;
mod report;

use std::ffi::OsString;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{ArgGroup, Args};

use self::build::Launch;
use self::program::Program;
use super::address::Address;
use super::game;
use super::signals::{stop_signal, suspend_or_quit_signal};
use crate::model::{GameKind, read_duration};

const PASSWORD_VARIABLE: &str = "GAMEHALL_PASSWORD";

#[derive(Args)]
#[command(group = ArgGroup::new("contest").args(["attempt", "join"]).requires("server")
    .conflicts_with_all(["game", "rounds"]))]
pub(super) struct RunOptions {
    /// Played in turn, each by its name or its Lua file [default: the six compiled ones]
    #[arg(long, value_name = "GAMES", value_delimiter = ',')]
    game: Vec<String>,
    /// How many games in all
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Practise on the same deals each time
    #[arg(long, value_name = "N", conflicts_with = "server")]
    seed: Option<u64>,
    /// Play on a server: HOST, or HOST:PORT
    #[arg(long, value_name = "ADDR")]
    server: Option<Address>,
    /// Your account. Its password is asked for, unless GAMEHALL_PASSWORD is set
    #[arg(long, requires = "server")]
    name: Option<String>,
    /// Begin or continue an attempt at this homework
    #[arg(long, value_name = "NAME")]
    attempt: Option<String>,
    /// End the attempt that is under way, and spend another
    #[arg(long, requires = "attempt")]
    fresh: bool,
    /// Play this tournament
    #[arg(long, value_name = "NAME")]
    join: Option<String>,
    /// How long the program may think, in seconds
    #[arg(long, value_name = "SECONDS", default_value = "5", value_parser = seconds)]
    timeout: Duration,
    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,
    /// A .cpp, .c, .py or .java file, or a program and its arguments, such as: -- ./bot
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

pub(super) async fn run(options: &RunOptions) -> Result<()> {
    // A server may have games that this program has never heard of.
    let games =
        if options.server.is_none() { games_for_a_program(&options.game)? } else { Vec::new() };
    let launch = Launch::prepare(&options.program)?;
    // Before the program starts, so that Ctrl-C at the hidden prompt leaves nothing running.
    let login = online::ask_for_login(options)?;
    let (stop, suspend) = (stop_signal()?, suspend_or_quit_signal()?);
    let mut program = Program::start(&launch, options.timeout)?;
    let play = async {
        let Some(server) = &options.server else {
            let mut report = practice::play(
                &mut program,
                &games,
                options.rounds,
                options.seed.unwrap_or_else(rand::random),
            )
            .await?;
            report.end_bar();
            return program.finish_and_count_answers().await.map(|()| report);
        };
        let mut report = online::play(server, login, options, &launch, &mut program).await?;
        report.end_bar();
        program.finish().await;
        Ok(report)
    };
    let report = tokio::select! {
        report = play => report?,
        () = stop => bail!("stopped"),
        () = suspend => bail!("stopped"),
    };
    super::print(&if options.json { report.to_json() } else { report.to_text() })
}

/// With none named, the compiled games that have decisions.
pub(super) fn games_for_a_program(typed: &[String]) -> Result<Vec<GameKind>> {
    if typed.is_empty() {
        return Ok(GameKind::COMPILED.into_iter().filter(|game| game.has_decisions()).collect());
    }
    let read = |typed: &String| {
        let game = game::name_or_file(typed.trim())?;
        ensure!(game.has_decisions(), "{game} is pure luck, which programs do not play");
        Ok(game)
    };
    typed.iter().map(read).collect()
}

fn seconds(typed: &str) -> Result<Duration, &'static str> {
    let bare = typed.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = bare.or_else(|| read_duration(typed));
    time.filter(|time| !time.is_zero() && *time <= Duration::from_hours(24))
        .ok_or("expected a number of seconds, up to a day")
}

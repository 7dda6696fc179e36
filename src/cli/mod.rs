//! Flags in, exit code out.

mod address;
mod arguments;
mod backups;
mod bots;
mod connect;
mod destination;
mod game;
mod known_hosts;
mod log;
mod output;
mod remote;
mod roster;
mod run;
mod serve;
mod signals;
mod sources;
mod ssh;
mod starter;

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use tokio::runtime::Builder;

use self::arguments::{Arguments, Command, ExportFormat, ExportSubject};
use self::output::{print, print_private, save, save_private, tell};
use crate::config::Config;
use crate::coursework::Choice;
use crate::export::{self, FileFormat, Marking, Request, Subject, Verified};
use crate::hall::calendar_now;
use crate::model::Title;
use crate::net::control;
use crate::store::DataFolder;

/// Tells a spreadsheet that a CSV file is UTF-8.
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A file may come from anyone. This has room for 300 students' three attempts at the largest built-in game.
const MOST_BYTES_VERIFIED: u64 = 512 << 20;

/// Runs the command that the process was started with.
#[must_use]
pub fn main() -> ExitCode {
    let arguments = Arguments::parse();
    // `run` talks to one program in turn, and a second thread would only add a hand-over to each move.
    let mut builder = match arguments.command {
        Some(Command::Run(_)) => Builder::new_current_thread(),
        _ => Builder::new_multi_thread(),
    };

    let runtime = builder.enable_all().build().context("cannot start");
    match runtime.and_then(|runtime| runtime.block_on(run(&arguments))) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            let _ = writeln!(io::stderr(), "gamehall: {}", format!("{error:#}").trim_end());
            keep_the_window_open();
            ExitCode::FAILURE
        }
    }
}

/// After a double-click, Windows closes the window as the program ends, with the error in it.
fn keep_the_window_open() {
    let may_be_a_double_click = cfg!(windows) && std::env::args_os().len() == 1;
    if may_be_a_double_click && io::stdin().is_terminal() {
        tell("Press Enter to close.\n");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

async fn run(arguments: &Arguments) -> Result<()> {
    let folder = || arguments.load_config().map(|config| DataFolder::new(&config.server.data));
    match &arguments.command {
        None => serve::serve(arguments.load_config()?, arguments.config_file()).await,
        Some(Command::Admin { words, options }) => {
            admin(&folder()?, &format!("{}{}", words.join(" "), options.as_typed())).await
        }
        Some(Command::Export {
            subject: ExportSubject::Homework { name, sources: Some(target) },
            ..
        }) => sources::write(&folder()?, &Title::unchecked(name), target),
        Some(Command::Export { subject, format, no_answers, output }) => {
            let text = export_text(&arguments.load_config()?, subject, *format, !no_answers)?;
            match output {
                Some(file) if *no_answers => save(file, &text),
                Some(file) => save_private(file, &text),
                None if *no_answers => print(&text),
                None => print_private(&text),
            }
        }
        Some(Command::Roster(command)) => roster::run(command, arguments.load_config()?).await,
        Some(Command::Game(command)) => game::run(command, || arguments.load_config()).await,
        Some(Command::Verify { file }) => verify(file),
        Some(Command::Backup { file }) => backups::back_up(folder()?, file).await,
        Some(Command::Restore { file }) => backups::restore(&folder()?, file),
        Some(Command::Bots(options)) => bots::run(options).await,
        Some(Command::Connect { address }) => connect::connect(address).await,
        Some(Command::Forget { address }) => known_hosts::forget(address),
        Some(Command::Run(options)) => run::run(options).await,
        Some(Command::Starter(options)) => starter::write(options),
    }
}

async fn admin(folder: &DataFolder, command: &str) -> Result<()> {
    let Some(server) = folder.admin_address()? else {
        bail!("no server is running on {folder}; name its folder with --data");
    };
    let reply = control::request(server, &folder.admin_key()?, command).await;
    let reply = reply.context("the server did not answer")?;
    ensure!(!reply.refused, reply.text);
    tell(&reply.note);
    let mark = if reply.wants_byte_order_mark { BYTE_ORDER_MARK } else { "" };
    print_private(&format!("{mark}{}", reply.text))
}

fn export_text(
    config: &Config,
    subject: &ExportSubject,
    format: ExportFormat,
    with_answers: bool,
) -> Result<String> {
    let subject = match subject {
        ExportSubject::Leaderboard { season, board } => {
            Subject::Leaderboard { board: *board, season: season.as_deref().map(Title::unchecked) }
        }
        ExportSubject::Tournament { name } => Subject::Tournament(Title::unchecked(name)),
        ExportSubject::Homework { name, .. } => Subject::Homework(Title::unchecked(name)),
        ExportSubject::Accounts => Subject::Accounts,
        ExportSubject::Gradebook { season, best, only, skip, lms, items } => {
            let is_plain = matches!(format, ExportFormat::Csv) && with_answers;
            ensure!(
                !lms || is_plain,
                "--lms writes CSV with the students' details, so it takes neither --format json nor --no-answers"
            );
            let titles = |names: &[String]| {
                let names = names.iter().map(|name| name.trim()).filter(|name| !name.is_empty());
                names.map(Title::unchecked).collect()
            };
            Subject::Gradebook {
                season: season.as_deref().map(Title::unchecked),
                marking: Marking {
                    choice: Choice { only: titles(only), skip: titles(skip) },
                    best: best.map(usize::from),
                    for_lms: *lms,
                    by_item: *items,
                },
            }
        }
    };
    let format = match format {
        ExportFormat::Csv => FileFormat::Csv,
        ExportFormat::Json => FileFormat::Json,
        ExportFormat::Html => FileFormat::Html,
    };
    let zone = config.server.time_zone.clone().unwrap_or_else(jiff::tz::TimeZone::system);
    let exported = export::export(
        &DataFolder::new(&config.server.data),
        &Request { subject, format, with_answers, now: calendar_now(), zone },
    )?;
    let mark = if exported.wants_byte_order_mark { BYTE_ORDER_MARK } else { "" };
    tell(&exported.note);
    Ok(format!("{mark}{}", exported.text))
}

fn verify(file: &Path) -> Result<()> {
    let mut bytes = Vec::new();
    let read = File::open(file)
        .and_then(|open| open.take(MOST_BYTES_VERIFIED + 1).read_to_end(&mut bytes));
    let length = read.with_context(|| format!("cannot read {}", file.display()))?;
    ensure!(
        length as u64 <= MOST_BYTES_VERIFIED,
        "{} is larger than {} MiB, which is all that verify reads",
        file.display(),
        MOST_BYTES_VERIFIED >> 20
    );
    // This follows a byte order mark, such as that of the UTF-16 which PowerShell saves.
    let (json, ..) = encoding_rs::UTF_8.decode(&bytes);
    let verified =
        export::verify(&json).with_context(|| format!("{} does not verify", file.display()))?;
    let verified = match verified {
        Verified::Tournament(tournament) => tournament,
        Verified::Homework { name, replayed, under_way: 0 } => {
            return print(&format!(
                "Verified {name:?}: every deal and score follows from the seeds and the moves.\n\
                 Attempts: {replayed}\n"
            ));
        }
        Verified::Homework { name, replayed, under_way } => {
            return print(&format!(
                "Verified {name:?} in part: the attempts that are over follow from their seeds and moves.\n\
                 Attempts: {replayed}\nUnder way, and so taken as given: {under_way}\n"
            ));
        }
    };
    let mut on_trust = String::new();
    if verified.erased > 0 {
        let count = verified.erased;
        on_trust += &format!(
            "Erased entrants, whose places and bracket slots are taken as given: {count}\n"
        );
    }
    for (name, deal_name) in &verified.renamed {
        on_trust += &format!("The file says that {name:?} is {deal_name:?}, renamed.\n");
    }
    let scope = if verified.erased > 0 { "but for erased entrants, each" } else { "every" };
    print(&format!(
        "Verified {:?}: {scope} deal, outcome and place follows from the seed and the moves.\n\
         {on_trust}\
         Entrants: {} Rounds: {}\n\
         Fairness hash: {}\n\
         Check that this is the hash that you were shown when you joined.\n",
        verified.name, verified.entrants, verified.rounds, verified.fairness_hash,
    ))
}

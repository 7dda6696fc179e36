//! The processes under test, and what `/proc` says that they use. Each is killed when dropped.

use std::net::{SocketAddr, TcpListener};
use std::path::Path;
use std::process::Stdio;
use std::{fs, io};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::link::{Link, PROMPT};

pub(crate) const THIS_BUILD: &str = env!("CARGO_BIN_EXE_gamehall");

const CHEAP_HASHES: &str = "accounts.hash_memory_kib = 8";
const LIMITS: &str = "
    [limits]
    connections = 12000
    connections_per_address = 0
    signups_per_address_per_hour = 0
    lines_per_second = 0
    ranked_games_per_day = 0
    messages_per_ten_seconds = 0
    room_messages_per_second = 0
    resume = '5s'
";
const GAME_PORT_ALONE: [&str; 4] = ["--listen", "127.0.0.1:0", "--web", "off"];
/// What Linux counts CPU time in, on every common architecture.
const MICROS_PER_TICK: f64 = 10_000.0;

pub(crate) struct Process {
    child: Child,
    pub address: SocketAddr,
}

/// Under `target`, because the system's temporary folder may be in memory, where `fsync` is free.
pub(crate) fn folder() -> Result<TempDir> {
    Ok(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?)
}

fn gamehall_in(folder: &Path) -> Result<Command> {
    set_up(Command::new(THIS_BUILD), folder)
}

/// `command` ends with the name of a build of Gamehall.
fn set_up(mut command: Command, folder: &Path) -> Result<Command> {
    fs::write(folder.join("bench.toml"), format!("{CHEAP_HASHES}{LIMITS}"))?;
    command.args(["--config", "bench.toml", "--data", "."]);
    command.current_dir(folder).env("RUST_LOG", "warn");
    Ok(command)
}

/// Runs a subcommand on the folder, and returns what it printed.
pub(crate) async fn run(folder: &Path, words: &str) -> Result<String> {
    let output = gamehall_in(folder)?.args(words.split(' ')).output().await?;
    ensure!(output.status.success(), "{words}: {}", output.stderr.escape_ascii());
    Ok(String::from_utf8(output.stdout)?)
}

impl Process {
    pub(crate) async fn gamehall(folder: &Path) -> Result<Self> {
        Self::of_build(Path::new(THIS_BUILD), folder).await
    }

    pub(crate) async fn of_build(build: &Path, folder: &Path) -> Result<Self> {
        Self::listening(set_up(Command::new(build), folder)?.args(GAME_PORT_ALONE)).await
    }

    /// Its first dump is the file `callgrind.1` in the folder.
    pub(crate) async fn under_callgrind(build: &Path, folder: &Path) -> Result<Self> {
        let mut valgrind = Command::new("valgrind");
        valgrind.args(["--quiet", "--tool=callgrind", "--callgrind-out-file=callgrind"]).arg(build);
        Self::listening(set_up(valgrind, folder)?.args(GAME_PORT_ALONE)).await
    }

    /// Its `address` is the SSH port's.
    pub(crate) async fn gamehall_with_ssh(folder: &Path) -> Result<Self> {
        let mut command = gamehall_in(folder)?;
        command.args(GAME_PORT_ALONE).args(["--ssh", "127.0.0.1:0"]);
        let (child, address) = start(&mut command, "SSH on:").await?;
        Ok(Self { child, address: address.trim().parse()? })
    }

    /// Its `address` is the web port's, and passwords are hashed at the real cost.
    pub(crate) async fn gamehall_for_browsers(folder: &Path) -> Result<Self> {
        let mut command = gamehall_in(folder)?;
        fs::write(folder.join("bench.toml"), LIMITS)?;
        let (child, addresses) =
            start(command.args(["--listen", "127.0.0.1:0"]), "Listening on:").await?;
        let (_, web) = addresses.split_once(" and ").context("no web port")?;
        Ok(Self { child, address: web.trim().parse()? })
    }

    pub(crate) async fn floor(reply_length: usize) -> Result<Self> {
        Self::listening(
            Command::new(std::env::current_exe()?).args(["floor", &reply_length.to_string()]),
        )
        .await
    }

    /// `None` if Redis is not installed.
    pub(crate) async fn redis(folder: &Path) -> Result<Option<Self>> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let mut command = Command::new("redis-server");
        command.args(["--bind", "127.0.0.1", "--port", &address.port().to_string(), "--save", ""]);
        command.args(["--appendonly", "yes", "--appendfsync", "always"]).current_dir(folder);
        match start(&mut command, "Ready to accept connections").await {
            Ok((child, _)) => Ok(Some(Self { child, address })),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(cause) => Err(cause.into()),
        }
    }

    async fn listening(command: &mut Command) -> Result<Self> {
        let (child, address) = start(command, "Listening on:").await?;
        Ok(Self { child, address: address.trim().parse()? })
    }

    pub(crate) async fn teacher(&self, folder: &Path) -> Result<Link> {
        let mut teacher = Link::connect(self.address).await?;
        teacher.ask(b"\n", PROMPT).await?;
        teacher.ask(b"admin\n", b"key: ").await?;
        teacher.ask(&fs::read(folder.join("admin.key"))?, PROMPT).await?;
        Ok(teacher)
    }

    pub(crate) async fn kill(mut self) -> Result<()> {
        Ok(self.child.kill().await?)
    }

    /// User and system time, over all threads.
    pub(crate) fn cpu_micros(&self) -> Result<f64> {
        let stat = fs::read_to_string(self.proc("stat")?)?;
        let fields = stat.rsplit(") ").next().context("no fields")?.split(' ');
        Ok(fields.skip(11).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?
            * MICROS_PER_TICK)
    }

    /// Finer than [`Process::cpu_micros`], but blind to threads that have ended. Just after a start,
    /// only the one that prints the banner has.
    pub(crate) fn cpu_millis_of_live_threads(&self) -> Result<f64> {
        let mut nanos = 0.0;
        for thread in fs::read_dir(self.proc("task")?)? {
            // It may have ended since it was listed.
            let Ok(figures) = fs::read_to_string(thread?.path().join("schedstat")) else {
                continue;
            };
            nanos += figures.split(' ').next().context("no figures")?.parse::<f64>()?;
        }
        ensure!(nanos > 0.0, "this kernel reports no CPU time in `schedstat`");
        Ok(nanos / 1e6)
    }

    pub(crate) fn resident_kib(&self) -> Result<f64> {
        let status = fs::read_to_string(self.proc("status")?)?;
        let line =
            status.lines().find_map(|line| line.strip_prefix("VmRSS:")).context("no VmRSS")?;
        Ok(line.trim_end_matches("kB").trim().parse()?)
    }

    pub(crate) fn descriptors(&self) -> Result<f64> {
        Ok(fs::read_dir(self.proc("fd")?)?.count() as f64)
    }

    pub(crate) fn id(&self) -> Result<u32> {
        self.child.id().context("the server has exited")
    }

    fn proc(&self, file: &str) -> Result<String> {
        Ok(format!("/proc/{}/{file}", self.id()?))
    }
}

/// Returns once the process prints `ready`, with the rest of that line.
async fn start(command: &mut Command, ready: &str) -> io::Result<(Child, String)> {
    let mut child = command.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let mut lines = BufReader::new(child.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?).lines();
    while let Some(line) = lines.next_line().await? {
        if let Some((_, rest)) = line.split_once(ready) {
            tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });
            return Ok((child, rest.to_owned()));
        }
    }
    Err(io::Error::other("the server did not start"))
}

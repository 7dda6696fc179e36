//! The real binary, for what only a process can show: signals, crashes, limits and logs.

use std::fs;
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};

use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::task::JoinHandle;

use super::{Bot, SEED, settings, soon};

const BINARY: &str = env!("CARGO_BIN_EXE_gamehall");

/// The binary, to be run in `folder` with none of the developer's own settings.
pub(crate) fn gamehall(folder: &Path) -> Command {
    isolated(BINARY, folder)
}

fn isolated(program: &str, folder: &Path) -> Command {
    let mut command = Command::new(program);
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GAMEHALL_"))
    {
        command.env_remove(name);
    }
    command.env("RUST_LOG", "debug").current_dir(folder).stdin(Stdio::null()).kill_on_drop(true);
    command
}

/// Standard output if the command succeeds, and standard error if it fails.
pub(crate) async fn run(command: &mut Command) -> Result<String, String> {
    let output = soon(command.output()).await.unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

pub(crate) struct Process {
    child: Child,
    log: JoinHandle<String>,
    pub address: SocketAddr,
    pub web: SocketAddr,
    pub banner: String,
    pub folder: TempDir,
}

impl Process {
    pub(crate) async fn start(overrides: &str) -> Self {
        Self::after("true", overrides).await
    }

    /// Runs a line of shell first, such as a `ulimit`.
    pub(crate) async fn after(shell: &str, overrides: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("config")).unwrap();
        fs::write(folder.path().join("config/gamehall.toml"), settings(overrides)).unwrap();
        Self::spawn(shell, folder).await
    }

    async fn spawn(shell: &str, folder: TempDir) -> Self {
        rlimit::increase_nofile_limit(u64::MAX).unwrap();
        let script = format!("{shell}; exec \"$0\" --listen 127.0.0.1:0 --seed {SEED}");
        let mut command = isolated("sh", folder.path());
        command.args(["-c", &script, BINARY]).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stderr = child.stderr.take().unwrap();
        let log = tokio::spawn(async move {
            let mut log = String::new();
            stderr.read_to_string(&mut log).await.unwrap();
            log
        });
        let (mut stdout, mut banner) =
            (BufReader::new(child.stdout.take().unwrap()), String::new());
        while !banner.contains("Ctrl-C") {
            if soon(stdout.read_line(&mut banner)).await.unwrap() == 0 {
                panic!("the server did not start: {}", log.await.unwrap());
            }
        }
        let bound = banner.lines().find_map(|line| line.strip_prefix("Listening on:")).unwrap();
        let (address, web) = bound.trim().split_once(" and ").unwrap();
        Self {
            address: address.parse().unwrap(),
            web: web.parse().unwrap(),
            child,
            log,
            banner,
            folder,
        }
    }

    pub(crate) fn id(&self) -> u32 {
        self.child.id().unwrap()
    }

    pub(crate) fn data(&self) -> PathBuf {
        self.folder.path().join("gamehall-data")
    }

    pub(crate) fn key(&self) -> String {
        fs::read_to_string(self.data().join("admin.key")).unwrap().trim().to_owned()
    }

    pub(crate) async fn teacher(&self) -> Bot {
        Bot::teacher(self.address, &self.key()).await
    }

    pub(crate) async fn command(&self, words: &str) -> Result<String, String> {
        run(gamehall(self.folder.path()).args(words.split(' '))).await
    }

    /// SIGKILL, then a new server on the same folder.
    pub(crate) async fn crash(self) -> Self {
        Self::spawn("true", self.kill().await).await
    }

    /// SIGKILL. Returns the folder that the server ran in.
    pub(crate) async fn kill(mut self) -> TempDir {
        self.child.kill().await.unwrap();
        self.folder
    }

    /// Returns how the server exited, and its log.
    pub(crate) async fn signal(mut self, signal: &str) -> (ExitStatus, String) {
        let kill = format!("kill -{signal} {}", self.id());
        run(Command::new("sh").args(["-c", &kill])).await.unwrap();
        (soon(self.child.wait()).await.unwrap(), self.log.await.unwrap())
    }
}

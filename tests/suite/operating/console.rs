//! The terminal that the server runs in: paused, unread or closed.

#![cfg(unix)]

use std::io::{ErrorKind, Write};
use std::net::{SocketAddr, TcpListener};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use tempfile::TempDir;
use tokio::net::TcpStream;
use tokio::process::{Child, Command};
use tokio::signal::unix::{SignalKind, signal};

use crate::support::{Person, Process, Raw, assert_has, eventually, gamehall, run, soon};

/// More than the server keeps waiting. Each visit logs at least a line.
const VISITS: usize = 4500;

/// A server whose output and log go where no more fits, as after Ctrl-S.
struct Paused {
    child: Child,
    address: SocketAddr,
    screen: UnixStream,
    _folder: TempDir,
}

impl Paused {
    async fn start() -> Self {
        let (mut output, screen) = UnixStream::pair().unwrap();
        output.set_nonblocking(true).unwrap();
        let full = std::iter::repeat_with(|| output.write(b"\n")).find_map(Result::err).unwrap();
        assert_eq!(full.kind(), ErrorKind::WouldBlock);
        output.set_nonblocking(false).unwrap();

        // The banner cannot say which port was free, so the test finds one.
        let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
        let folder = tempfile::tempdir().unwrap();
        let child = gamehall(folder.path())
            .args(["--listen", &address.to_string(), "--web", "off"])
            .stdout(OwnedFd::from(output.try_clone().unwrap()))
            .stderr(OwnedFd::from(output))
            .spawn()
            .unwrap();
        eventually(async || TcpStream::connect(address).await.is_ok()).await;
        Self { child, address, screen, _folder: folder }
    }

    async fn overfill_the_log(&self) {
        let visit = async || Raw::guest(self.address).await.ask(b"quit\n", b"playing!").await;
        for _ in 0..VISITS / 50 {
            futures_util::future::join_all((0..50).map(|_| visit())).await;
        }
    }
}

async fn send_signal(name: &str, process: u32) {
    run(Command::new("sh").args(["-c", &format!("kill -{name} {process}")])).await.unwrap();
}

#[tokio::test]
async fn with_the_terminal_paused_play_goes_on_and_sigterm_still_stops() {
    let mut server = Paused::start().await;
    server.overfill_the_log().await;
    let mut alice = Person::log_in(server.address, "alice").await;
    alice.expect("3", "Rolling a pair").await;

    send_signal("TERM", server.child.id().unwrap()).await;
    alice.expect_goodbye("server is stopping").await;
    assert!(soon(server.child.wait()).await.unwrap().success());
}

#[tokio::test]
async fn a_terminal_that_is_resumed_is_told_how_many_lines_it_missed() {
    let server = Paused::start().await;
    server.overfill_the_log().await;

    server.screen.set_nonblocking(true).unwrap();
    let mut screen = Raw(tokio::net::UnixStream::from_std(server.screen).unwrap());
    let shown = String::from_utf8(screen.until(b" log lines were dropped").await).unwrap();
    let count = shown.lines().last().unwrap().split(' ').next().unwrap();
    assert!(count.parse::<usize>().unwrap() > 0);
}

#[tokio::test]
#[cfg(target_os = "linux")]
async fn closing_the_terminal_says_goodbye_as_sigterm_does() {
    // If these tests run under nohup themselves, this keeps the server from inheriting that.
    let _hangups = signal(SignalKind::hangup()).unwrap();
    let server = Process::start("").await;
    let alice = Person::log_in(server.address, "alice").await;
    let (status, log) = server.signal("HUP").await;
    assert!(status.success());
    assert_has(&log, "stopping");
    alice.expect_goodbye("server is stopping").await;
}

#[tokio::test]
async fn under_nohup_the_server_outlives_its_terminal() {
    let server = Process::after("trap '' HUP", "").await;
    send_signal("HUP", server.id()).await;
    assert_has(&server.command("admin status").await.unwrap(), "Saving: ok");
    Person::log_in(server.address, "alice").await.expect("3", "Rolling a pair").await;
}

//! Real telnet and netcat programs, each in a terminal of its own.

use std::process::Stdio;

use tokio::io::{Join, join};
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

use crate::support::{Lab, Raw, assert_has, run, secret};

/// What is typed goes through a pty, and so does what the person would see, echo included.
pub(crate) struct Terminal {
    pub screen: Raw<Join<ChildStdout, ChildStdin>>,
    _socat: Child,
}

impl Terminal {
    pub(crate) async fn open(lab: &Lab, command: &str) -> Self {
        let command = command.replace("PORT", &lab.address().port().to_string());
        // socat drops unread output when its child fails, as busybox telnet does on any close, so
        // a shell outlives the client.
        let command = format!("trap true INT; {command}; cat");
        let mut socat = Command::new("socat")
            .args(["-", &format!("SYSTEM:{command},pty,setsid,ctty,stderr")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .kill_on_drop(true)
            .spawn()
            .expect("socat is installed");
        let mut screen = Raw(join(socat.stdout.take().unwrap(), socat.stdin.take().unwrap()));
        screen.until(b"as a guest): ").await;
        Self { screen, _socat: socat }
    }

    pub(crate) async fn enter(&mut self, line: &str, until: &str) -> String {
        let shown = self.screen.ask(format!("{line}\r").as_bytes(), until.as_bytes()).await;
        String::from_utf8_lossy(&shown).into_owned()
    }

    /// Returns what the screen showed while the password was typed.
    pub(crate) async fn sign_up(&mut self) -> String {
        self.enter("alice", "Choose a password: ").await;
        self.enter("opensesame", "Repeat the password: ").await
            + &self.enter("opensesame", "\n> ").await
    }

    pub(crate) async fn win_a_game_and_quit(&mut self) {
        self.enter("1", "Attempt 1/6 : ").await;
        assert_has(&self.enter("100", "Attempt 2/6 : ").await, "100");
        assert_has(&self.enter(&secret("alice", 1).to_string(), "\n> ").await, "You WIN!");
        assert_has(&self.enter("0", "Thanks for playing!").await, "Wins: 1 Losses: 0");
    }
}

#[tokio::test]
#[ignore = "needs socat and inetutils-telnet"]
async fn inetutils_telnet_hides_the_password_and_survives_ctrl_c() {
    let lab = Lab::start().await;
    let mut telnet = Terminal::open(&lab, "inetutils-telnet 127.0.0.1 PORT").await;
    assert!(!telnet.sign_up().await.contains("opensesame"));
    for _ in 0..2 {
        telnet.screen.ask(b"junk\x03", b"type \"quit\".").await;
        telnet.screen.until(b"> ").await;
    }
    telnet.win_a_game_and_quit().await;
}

#[tokio::test]
#[ignore = "needs socat and inetutils-telnet"]
async fn inetutils_telnet_still_shows_typing_in_character_mode() {
    let lab = Lab::start().await;
    let mut telnet = Terminal::open(&lab, "inetutils-telnet 127.0.0.1 PORT").await;
    telnet.sign_up().await;
    telnet.screen.ask(b"\x1d", b"telnet> ").await;
    telnet.enter("mode character", "character\r\n").await;
    // The reply comes after the refusal to echo, so the client has dealt with that by then.
    telnet.enter("4", "STATISTICS").await;
    telnet.screen.until(b"\n> ").await;
    telnet.screen.ask(b"rules", b"rules").await;
}

#[tokio::test]
#[ignore = "needs socat and busybox"]
async fn busybox_telnet_hides_the_password() {
    let lab = Lab::start().await;
    let mut telnet = Terminal::open(&lab, "busybox telnet 127.0.0.1 PORT").await;
    assert!(!telnet.sign_up().await.contains("opensesame"));
    telnet.win_a_game_and_quit().await;
}

#[tokio::test]
#[ignore = "needs socat, netcat-openbsd, ncat and busybox"]
async fn every_netcat_plays_a_game_and_is_sent_no_telnet_bytes() {
    for command in [
        "nc.openbsd 127.0.0.1 PORT",
        "ncat 127.0.0.1 PORT",
        "busybox nc 127.0.0.1 PORT",
        r"socat - TCP\:127.0.0.1\:PORT",
    ] {
        let lab = Lab::start().await;
        let mut netcat = Terminal::open(&lab, command).await;
        assert!(netcat.sign_up().await.is_ascii(), "{command}");
        netcat.win_a_game_and_quit().await;
    }
}

#[tokio::test]
#[ignore = "needs netcat-openbsd"]
async fn a_script_piped_into_netcat_gets_every_reply() {
    let lab = Lab::start().await;
    let script = format!(r"printf '\n3\n4' | nc.openbsd -N 127.0.0.1 {}", lab.address().port());
    let output = run(Command::new("sh").args(["-c", &script])).await.unwrap();
    assert!(output.find("Rolling a pair").unwrap() < output.find("STATISTICS").unwrap());
}

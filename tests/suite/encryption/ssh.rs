//! The session over SSH, and the host key.

use super::clients::{Ssh, last_words, text};
use super::{SSH, WARNING};
use crate::support::{Lab, Raw, assert_has, get, skip};

async fn connect(lab: &Lab) -> Ssh {
    Ssh::connect(lab.server.ssh_address().unwrap()).await
}

#[tokio::test]
async fn the_game_port_takes_ssh_with_no_set_up() {
    let lab = Lab::start().await;
    assert_eq!(lab.server.ssh_address(), None);
    let command = format!("ssh -p {} 127.0.0.1", lab.address().port());
    assert_has(&get(lab.web(), "/").await.body, &command);

    let ssh = Ssh::connect(lab.address()).await;
    let shown = text(ssh.with_terminal().await.ask(b"alice\r", b"password: ").await);
    assert!(!shown.contains(WARNING), "{shown}");
}

#[tokio::test]
async fn a_client_that_speaks_only_after_the_greeting_gets_the_version_on_a_line_of_its_own() {
    let lab = Lab::start().await;
    let mut slow = Raw::connect(lab.address()).await;
    slow.until(b": ").await;
    assert_eq!(slow.ask(b"SSH-2.0-Slow\r\n", b"Gamehall").await, b"\r\nSSH-2.0-Gamehall");
}

#[tokio::test]
async fn a_terminal_gets_an_echo_of_everything_but_passwords() {
    let lab = Lab::with(SSH).await;
    let ssh = connect(&lab).await;
    let mut terminal = ssh.with_terminal().await;
    assert_eq!(terminal.ask(b"alicx", b"x").await, b"alicx");
    assert_eq!(terminal.ask(b"\x7f", b" \x08").await, b"\x08 \x08");
    // Pasted at once, so the passwords arrive before the prompts that hide them.
    let shown = text(terminal.ask(b"e\ropensesame\ropensesame\r", b"\n> ").await);
    assert!(shown.starts_with("e\r\n"), "{shown}");
    assert_has(&shown, "Choose a password: \r\nRepeat the password: \r\n");
    assert!(!shown.contains("opensesame") && !shown.contains(WARNING), "{shown}");

    lab.visitor().await.expect("connect alice opensesame", "alice").await;
    assert!(!terminal.rest().await.is_empty(), "it is the same account, so this is a takeover");
    lab.visitor().await.expect("bob", WARNING).await;
}

#[tokio::test]
async fn a_half_typed_line_comes_back_after_news() {
    let lab = Lab::with(SSH).await;
    let ssh = connect(&lab).await;
    let mut terminal = ssh.with_terminal().await;
    terminal.ask(b"\r", b"\n> ").await;
    terminal.ask(b"qu", b"qu").await;
    lab.person("bob").await.ask("say hello").await;
    assert_eq!(text(terminal.until(b"qu").await), "\r\x1b[J[chat] bob: hello\r\n> qu");
    terminal.ask(b"it\r", b"Thanks for playing!").await;
}

#[tokio::test]
async fn an_escape_that_nothing_follows_takes_no_later_key() {
    let lab = Lab::with(SSH).await;
    let ssh = connect(&lab).await;
    let mut terminal = ssh.with_terminal().await;
    // The echo of `a` shows that the Escape behind it has arrived too.
    terminal.ask(b"a\x1b", b"a").await;
    skip(1).await;
    assert_eq!(terminal.ask(b"Ok!", b"!").await, b"Ok!");
}

#[tokio::test]
async fn ctrl_c_drops_the_line_and_ctrl_d_quits() {
    let lab = Lab::with(SSH).await;
    let ssh = connect(&lab).await;
    let mut terminal = ssh.with_terminal().await;
    terminal.ask(b"\r", b"\n> ").await;
    let shown = text(terminal.ask(b"junk\x03", b"> ").await);
    assert_eq!(shown, "junk^C\r\nTo disconnect, type \"quit\".\r\n> ");
    terminal.send(b"\x04").await;
    assert!(terminal.rest().await.ends_with("Thanks for playing!\r\n"));
}

#[tokio::test]
async fn without_a_terminal_a_script_gets_what_netcat_would() {
    let script = b"create alice opensesame\n3\nmode json\nhelx\x7fp\n4";
    let lab = Lab::start().await;
    let mut netcat = Raw::connect(lab.address()).await;
    netcat.send(script).await;
    tokio::io::AsyncWriteExt::shutdown(&mut netcat.0).await.unwrap();
    let expected = netcat.rest().await;
    assert_has(&expected, "\"type\":\"prompt\"");

    let lab = Lab::with(SSH).await;
    let ssh = connect(&lab).await;
    let channel = ssh.channel().await;
    channel.request_shell(true).await.unwrap();
    channel.data(&script[..]).await.unwrap();
    channel.eof().await.unwrap();
    assert_eq!(last_words(channel).await, (expected, Some(0)));
}

#[tokio::test]
async fn a_stop_says_goodbye_over_ssh() {
    let lab = Lab::with(SSH).await;
    let ssh = connect(&lab).await;
    let mut terminal = ssh.with_terminal().await;
    let ((), goodbye) = tokio::join!(lab.server.stop(), terminal.rest());
    assert_has(&goodbye, "The server is stopping");
}

#[tokio::test]
async fn the_host_key_is_shown_and_survives_a_restart_and_a_restore() {
    let lab = Lab::with(SSH).await;
    let fingerprint = connect(&lab).await.fingerprint;
    let home = get(lab.web(), "/").await.body;
    assert_has(&home, &fingerprint);
    assert_has(&home, &format!("ssh -p {} 127.0.0.1", lab.server.ssh_address().unwrap().port()));

    let lab = lab.restart().await;
    assert_eq!(connect(&lab).await.fingerprint, fingerprint);

    lab.command("backup copy.db").await.unwrap();
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(lab.data().join("copy.db"), folder.path().join("gamehall.db")).unwrap();
    assert_eq!(connect(&Lab::in_folder(folder, SSH).await).await.fingerprint, fingerprint);
    assert_ne!(connect(&Lab::with(SSH).await).await.fingerprint, fingerprint);
}

#[tokio::test]
#[cfg(unix)]
async fn the_banner_has_the_command_and_the_fingerprint_and_the_log_no_secret() {
    let shell = "export GAMEHALL_SSH=127.0.0.1:0 RUST_LOG=trace";
    let server = crate::support::Process::after(shell, "").await;
    let address = server.banner.lines().find_map(|line| line.strip_prefix("SSH on:")).unwrap();
    let address: std::net::SocketAddr = address.trim().parse().unwrap();
    let ssh = Ssh::connect(address).await;
    assert_has(&server.banner, &format!("ssh -p {} 127.0.0.1\n", address.port()));
    assert_has(&server.banner, &format!("SSH host key:  {}\n", ssh.fingerprint));

    ssh.without_terminal().await.ask(b"create alice opensesame\n", b"\n> ").await;
    let (_, log) = server.signal("TERM").await;
    assert_has(&log, "alice");
    assert!(!log.contains("opensesame") && !log.contains("msg type"), "{log}");
}

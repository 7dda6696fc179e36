//! What an SSH client cannot have, and what it cannot keep from others.

use russh::{ChannelMsg, ChannelOpenFailure, Error};
use tokio::io::AsyncWriteExt;

use super::SSH;
use super::clients::{Ssh, last_words};
use crate::support::{Lab, Raw, assert_has, eventually, get, skip, soon};

async fn start(overrides: &str) -> (Lab, std::net::SocketAddr) {
    let lab = Lab::with(&format!("{SSH}\n{overrides}")).await;
    let address = lab.server.ssh_address().unwrap();
    (lab, address)
}

async fn until_nobody_is_connected(lab: &Lab) {
    eventually(async || get(lab.web(), "/metrics").await.body.contains("gamehall_connections 0\n"))
        .await;
}

#[tokio::test]
async fn commands_and_file_transfers_are_refused_in_words() {
    let (_lab, address) = start("").await;
    for is_transfer in [false, true] {
        let ssh = Ssh::connect(address).await;
        let channel = ssh.channel().await;
        if is_transfer {
            channel.request_subsystem(true, "sftp").await.unwrap();
        } else {
            channel.exec(true, "ls").await.unwrap();
        }
        let (words, status) = last_words(channel).await;
        assert!(words.starts_with("This is a game server: it runs no commands"), "{words}");
        assert_eq!(status, Some(1));
    }
}

#[tokio::test]
async fn forwarding_and_further_sessions_are_refused_and_the_first_plays_on() {
    let (lab, address) = start("").await;
    let ssh = Ssh::connect(address).await;
    let mut channel = ssh.channel().await;
    channel.agent_forward(true).await.unwrap();
    channel.request_x11(true, false, "MIT-MAGIC-COOKIE-1", "00", 0).await.unwrap();
    for _ in 0..2 {
        assert!(matches!(soon(channel.wait()).await, Some(ChannelMsg::Failure)));
    }
    channel.request_shell(true).await.unwrap();

    let is_forbidden = |refusal| {
        matches!(refusal, Error::ChannelOpenFailure(ChannelOpenFailure::AdministrativelyProhibited))
    };
    let game_port = lab.address().port().into();
    let tunnel = ssh.handle.channel_open_direct_tcpip("127.0.0.1", game_port, "127.0.0.1", 1);
    assert!(is_forbidden(soon(tunnel).await.unwrap_err()));
    assert!(soon(ssh.handle.tcpip_forward("127.0.0.1", 0)).await.is_err());
    for _ in 0..200 {
        assert!(is_forbidden(soon(ssh.handle.channel_open_session()).await.unwrap_err()));
    }
    Raw(channel.into_stream()).ask(b"\n4\n", b"STATISTICS").await;
}

#[tokio::test]
async fn a_client_that_piles_up_large_requests_is_dropped() {
    let (lab, address) = start("").await;
    let ssh = Ssh::connect(address).await;
    let channel = ssh.channel().await;
    for _ in 0..2 {
        channel.set_env(false, "LANG", "x".repeat(20_000)).await.unwrap();
    }
    let _ = channel.request_shell(true).await;
    assert_eq!(last_words(channel).await, (String::new(), None));
    until_nobody_is_connected(&lab).await;
}

#[tokio::test]
async fn a_handshake_that_never_ends_has_the_login_limit() {
    let (lab, address) = start("").await;
    let mut silent = Raw::connect(address).await;
    silent.until(b"Connect to this port with ssh\r\n").await;
    let without_session = Ssh::connect(address).await;
    skip(5 * 60).await;
    assert_eq!(silent.rest().await, "");
    eventually(async || without_session.handle.is_closed()).await;
    until_nobody_is_connected(&lab).await;
}

#[tokio::test]
async fn a_full_server_says_so_and_a_stalled_handshake_makes_room() {
    let (_lab, address) = start("limits.connections = 1").await;
    let mut silent = Raw::connect(address).await;
    silent.until(b"\r\n").await;

    let ssh = Ssh::connect(address).await;
    let channel = ssh.channel().await;
    channel.request_shell(true).await.unwrap();
    let (words, status) = last_words(channel).await;
    assert_has(&words, "The server is full");
    assert_eq!(status, Some(1));

    skip(61).await;
    Ssh::connect(address).await.without_terminal().await;
    assert_eq!(silent.rest().await, "");
}

#[tokio::test]
async fn a_client_that_never_reads_is_dropped_whether_replies_or_echo_wait() {
    let (lab, address) = start("limits.write = '200ms'").await;
    // Only a change to the line is echoed, so each Ctrl-U is followed by another letter.
    let never_entered =
        ('a'..='z').map(|letter| format!("\x15{}", letter.to_string().repeat(1000)));
    for keys in ["help\r".repeat(100), never_entered.collect()] {
        let ssh = Ssh::connect(address).await;
        let mut terminal = ssh.with_terminal().await;
        terminal.ask(b"\r", b"\n> ").await;
        tokio::select! {
            () = until_nobody_is_connected(&lab) => {}
            () = async {
                while terminal.0.write_all(keys.as_bytes()).await.is_ok() {}
                std::future::pending().await
            } => {}
        }
    }
    lab.guest().await.expect("3", "Rolling a pair").await;
}

#[tokio::test]
async fn a_long_script_sent_at_once_gets_every_reply() {
    let (_lab, address) = start("").await;
    let ssh = Ssh::connect(address).await;
    let channel = ssh.channel().await;
    channel.request_shell(true).await.unwrap();
    let mut input = Box::pin(channel.make_writer());
    let send = async {
        input.write_all(format!("\n{}", "4\n".repeat(5000)).as_bytes()).await.unwrap();
        input.shutdown().await.unwrap();
    };
    let ((), (replies, _)) = tokio::join!(send, last_words(channel));
    assert_eq!(replies.matches("STATISTICS").count(), 5000);
}

//! What happens at each limit.

use tokio::io::AsyncWriteExt;

use crate::support::{Lab, PASSWORD, Raw, assert_has, eventually, soon};

#[tokio::test]
async fn a_long_line_is_refused_once_and_the_game_goes_on() {
    let lab = Lab::start().await;
    let mut guest = lab.guest().await;
    guest.ask("1").await;
    let reply = guest.ask(&"5".repeat(100_000)).await;
    assert_eq!(reply, "That line is longer than 1024 bytes, so it was ignored.\nAttempt 1/6 : ");
    guest.expect("100", "Attempt 2/6 : ").await;
}

#[tokio::test]
async fn fast_input_is_paced_with_one_notice_and_no_loss() {
    let lab = Lab::with("limits.lines_per_second = 100").await;
    let mut raw = Raw::guest(lab.address()).await;
    raw.send(&[&b"\n".repeat(700)[..], b"0\n"].concat()).await;
    let all = raw.rest().await;
    assert_eq!(all.matches("slowed to 100 lines a second").count(), 1);
    assert_eq!(all.matches("Enter an item on the Menu: ").count(), 700);
}

#[tokio::test]
async fn silent_or_endless_connections_are_closed() {
    let lab = Lab::with("limits.login = '100ms'").await;
    assert_has(&Raw::connect(lab.address()).await.rest().await, "did not log in in time");
    let mut endless = Raw::connect(lab.address()).await;
    soon(async { while endless.0.write_all(&[b'x'; 4096]).await.is_ok() {} }).await;
    let lab = Lab::with("limits.idle = '100ms'").await;
    lab.person("alice").await.expect_goodbye("idle too long").await;
}

#[tokio::test]
async fn a_full_server_says_so_but_the_admin_gets_in() {
    for (limit, message) in
        [("connections", "server is full"), ("connections_per_address", "your address")]
    {
        let lab = Lab::with(&format!("limits.{limit} = 2")).await;
        let (_alice, guest) = (lab.person("alice").await, lab.guest().await);
        let refusal = Raw::connect(lab.address()).await.rest().await;
        assert!(refusal.contains(message) && refusal.lines().count() == 1, "{refusal}");
        assert_has(&lab.command("admin status").await.unwrap(), "Online: 2");
        drop(guest);
        eventually(async || lab.visitor().await.saw.contains("Welcome")).await;
    }
}

#[tokio::test]
async fn the_longest_idle_guest_makes_room_and_a_player_with_an_account_never_does() {
    let lab = Lab::with("limits.connections = 3\nlimits.guest_idle_when_full = '1ns'").await;
    let mut alice = lab.person("alice").await;
    let (mut active, idle) = (lab.guest().await, lab.guest().await);
    active.ask("4").await;
    let _bob = lab.person("bob").await;
    idle.expect_goodbye("went to a newcomer").await;
    let _carol = lab.person("carol").await;
    active.expect_goodbye("went to a newcomer").await;
    assert_has(&lab.visitor().await.saw, "server is full");
    alice.expect("4", "STATISTICS").await;
}

#[tokio::test]
async fn sign_ups_from_one_address_are_limited_but_logins_are_not() {
    let lab = Lab::with("limits.signups_per_address_per_hour = 1").await;
    lab.person("alice").await;
    lab.visitor().await.expect(&format!("create bob {PASSWORD}"), "Too many sign-ups").await;
    lab.person("alice").await;
}

#[tokio::test]
async fn a_client_that_stops_reading_is_dropped() {
    let lab = Lab::with("limits.write = '200ms'").await;
    let mut alice = lab.person("alice").await;
    let mut deaf = Raw::guest(lab.address()).await;
    alice.expect("who", "2 players").await;
    deaf.send(&b"6\n".repeat(20_000)).await;
    eventually(async || alice.ask("who").await.contains("1 player\n")).await;
}

//! The real binary when memory, descriptors or disk are under strain. These read `/proc`.

#![cfg(target_os = "linux")]

use futures_util::future::join_all;
use rlimit::Resource;

use crate::support::{Bot, Person, Process, Raw, assert_has, eventually, get, point};

const MIB: u64 = 1024 * 1024;

fn peak_memory(server: &Process) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.id())).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    1024 * line.trim_end_matches("kB").trim().parse::<u64>().unwrap()
}

#[track_caller]
fn assert_peak_below(server: &Process, limit: u64) {
    let peak = peak_memory(server);
    assert!(peak < limit, "{peak} bytes, against a limit of {limit}");
}

#[tokio::test]
async fn a_hundred_megabytes_with_no_end_leave_memory_flat() {
    let server = Process::start("").await;
    let floods =
        [(&b""[..], &b"\n"[..]), (b"\xff\xfa\x18", b"\xff\xf0")].map(async |(start, end)| {
            let mut raw = Raw::guest(server.address).await;
            let (before, megabyte) = (peak_memory(&server), vec![b'x'; 1_000_000]);
            raw.send(start).await;
            for _ in 0..100 {
                raw.send(&megabyte).await;
            }
            raw.ask(&[end, b"4\n"].concat(), b"STATISTICS").await;
            assert_peak_below(&server, before + 5 * MIB);
        });
    join_all(floods).await;
}

#[tokio::test]
async fn with_64_descriptors_the_extra_connections_are_told_and_games_still_save() {
    let server = Process::after("ulimit -n 64", "").await;
    let mut alice = Person::log_in(server.address, "alice").await;
    let crowd = join_all((0..100).map(|_| Person::arrive(server.address))).await;
    let told = |text| crowd.iter().filter(|one| one.saw.contains(text)).count();
    assert_eq!((told("Welcome"), told("server is full")), (19, 81));

    alice.ask("3").await;
    assert_has(&server.command("admin export leaderboard").await.unwrap(), "1,alice,");
    drop(crowd);
    eventually(async || Person::arrive(server.address).await.saw.contains("Welcome")).await;
}

#[tokio::test(flavor = "multi_thread")]
async fn three_hundred_sign_ups_at_full_cost_all_get_in_and_hold_up_no_game() {
    let server =
        Process::start("accounts.hash_memory_kib = 19456\nlimits.ranked_games_per_day = 0").await;
    let (address, mut alice) = (server.address, Person::log_in(server.address, "alice").await);
    let crowd = (0..300).map(|number| {
        tokio::spawn(async move { Person::log_in(address, &format!("player{number}")).await })
    });
    let crowd: Vec<_> = crowd.collect();
    // Once one is in, the rest are queueing. A game that queued behind them would end after them all.
    eventually(async || crowd.iter().any(|one| one.is_finished())).await;
    alice.expect("3", "Rolling").await;
    assert!(crowd.iter().any(|one| !one.is_finished()), "her game waited for the sign-ups");
    assert!(join_all(crowd).await.iter().all(Result::is_ok));
    assert_peak_below(&server, 200 * MIB);
}

#[tokio::test(flavor = "multi_thread")]
async fn one_client_that_never_reads_costs_the_others_no_chat() {
    let unlimited = "limits.messages_per_ten_seconds = 0\nlimits.room_messages_per_second = 0\nlimits.write = '1h'";
    let server = Process::start(unlimited).await;
    let _deaf = Raw::guest(server.address).await;
    let (mut talker, _) = Bot::log_in(server.address, "talker").await;
    let (mut listener, _) = Bot::log_in(server.address, "listener").await;
    let message = |number: usize| format!("{number}{}", "\u{1f3b2}".repeat(240));
    let before = peak_memory(&server);
    for batch in 0..100 {
        for number in batch * 100..(batch + 1) * 100 {
            talker.ok(&format!("say {}", message(number))).await;
        }
        for number in batch * 100..(batch + 1) * 100 {
            assert_eq!(listener.next().await.unwrap()["text"], message(number));
        }
    }
    // Ten megabytes were said.
    assert_peak_below(&server, before + 5 * MIB);
}

/// A limit on file size fails writes as a full disk does, and needs no privilege.
fn set_disk_full(server: &Process, is_full: bool) {
    let limits = (if is_full { 0 } else { rlimit::INFINITY }, rlimit::INFINITY);
    rlimit::prlimit(server.id() as i32, Resource::FSIZE, Some(limits), None).unwrap();
}

#[tokio::test]
async fn while_the_disk_is_full_nothing_counts_and_play_resumes_by_itself() {
    let server = Process::after("trap '' XFSZ", "").await;
    let (mut bob, _) = Bot::log_in(server.address, "bob").await;
    let create = "admin tournament create lab games=pairs rounds=1 clock=10m break=0s";
    server.command(create).await.unwrap();
    bob.ok("join").await;
    server.command("admin tournament start lab").await.unwrap();
    bob.wait_for_prompt("begin").await;
    // She comes after the tournament is announced, which would print her prompt a second time.
    let mut alice = Person::log_in(server.address, "alice").await;
    alice.expect("7", "Wager (0 to stop): ").await;
    alice.expect("60", "Point (1-6): ").await;

    set_disk_full(&server, true);
    let reply = alice.expect(&point("alice", 1, true), "that game did not count").await;
    assert!(!reply.contains("WIN") && reply.ends_with("Wager (0 to stop): "));
    alice.expect("stats", "All games            0       0  0.0%\nBank: $100.00").await;
    Person::arrive(server.address).await.expect("create carol password", "cannot save").await;
    let refused = bob.ask("").await;
    assert_eq!(
        [refused.error(), &refused.the("tournament_paused")["reason"]],
        ["not_saved", "write_failed"]
    );
    assert_eq!(get(server.web, "/healthz").await.status, 503);
    assert_has(&server.command("admin status").await.unwrap_err(), "FAILING");

    set_disk_full(&server, false);
    eventually(async || get(server.web, "/healthz").await.status == 200).await;
    bob.play_to_the_end().await;
    alice.ask("25").await;
    alice.expect(&point("alice", 1, false), "Balance: $75.00").await;
    let server = server.crash().await;
    let mut alice = Person::log_in(server.address, "alice").await;
    alice.expect("4", "Wins: 0 Losses: 1\nTotal Win Percent: 0.0%\nBank: $75.00").await;
    alice.expect("stats carol", "No player").await;
}

//! Chat, and when it may interrupt.

use crate::support::{Lab, Raw, assert_has, eventually};

#[tokio::test]
async fn a_message_starts_a_fresh_line_and_the_prompt_returns() {
    let lab = Lab::start().await;
    let (mut alice, mut bob, mut guest) =
        (lab.person("alice").await, lab.person("Bob").await, lab.guest().await);
    assert_eq!(alice.ask("say Hello  there").await, "[chat] alice: Hello  there\n> ");
    assert_eq!(bob.wait_for("\n> ").await, "\n[chat] alice: Hello  there\n> ");
    guest.wait_for("Hello").await;
    alice.expect("tell bob psst", "[tell to Bob] psst").await;
    assert_eq!(bob.wait_for("\n> ").await, "\n[tell] alice: psst\n> ");
    assert!(!guest.ask("4").await.contains("psst"));
}

#[tokio::test]
async fn during_a_game_chat_waits_for_the_next_enter_but_an_announcement_does_not() {
    let lab = Lab::start().await;
    let (mut alice, mut bob) = (lab.person("alice").await, lab.bot("bob").await);
    alice.ask("1").await;
    bob.ok("say hurry up").await;
    lab.teacher().await.ok("announce Five minutes").await;
    assert!(!alice.wait_for("[announcement] Five minutes").await.contains("hurry"));
    assert_eq!(alice.ask("100").await, "TOO BIG.\n[chat] bob: hurry up\nAttempt 2/6 : ");
}

#[tokio::test]
async fn controls_and_direction_overrides_arrive_as_plain_text_under_the_true_name() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    let mut mallory = Raw::connect(lab.address()).await;
    mallory.ask(b"create mallory password\n", b"\n> ").await;
    for (typed, shown) in [
        (&b"\x1b[2K\x1b[1G[chat] teacher: hi\x07"[..], "[chat] teacher: hi"),
        ("a\u{9b}2Jb\u{85}c".as_bytes(), "a2Jb c"),
        ("a\u{202e}b\u{2066}c\u{2028}d".as_bytes(), "abc d"),
        (b"a\x9b2J\xff\xffb", "a\u{fffd}2J\u{fffd}b"),
    ] {
        mallory.ask(&[b"say ", typed, b"\n"].concat(), b"\n> ").await;
        assert_eq!(alice.wait_for("\n> ").await, format!("\n[chat] mallory: {shown}\n> "));
    }
}

#[tokio::test]
async fn chat_past_a_limit_is_refused_with_the_limit_or_the_wait() {
    let lab = Lab::start().await;
    let mut alice = lab.person("alice").await;
    alice.expect(&format!("say {}", "é".repeat(301)), "at most 300 characters").await;
    for _ in 0..5 {
        alice.expect(&format!("say {}", "é".repeat(300)), "[chat]").await;
    }
    lab.person("alice").await.expect("say again", "too many messages. Wait ").await;

    let lab = Lab::with("limits.room_messages_per_second = 1").await;
    let (mut alice, mut bob) = (lab.bot("alice").await, lab.bot("bob").await);
    let (first, second) = tokio::join!(alice.ask("say one"), bob.ask("say two"));
    assert_eq!(first.find("error").or(second.find("error")).unwrap()["code"], "chat_too_fast");
}

#[tokio::test]
async fn quiet_hides_chat_and_a_tell_says_why_it_was_not_sent() {
    let lab = Lab::start().await;
    let (mut alice, mut bob) = (lab.person("alice").await, lab.person("bob").await);
    bob.ask("quiet on").await;
    alice.ask("say anyone?").await;
    alice.expect("tell bob hi", "bob has hidden chat").await;
    alice.expect("tell nobody hi", "No player").await;
    assert!(!bob.ask("4").await.contains("anyone"));
    assert_has(&bob.ask("quit").await, "Thanks");
    eventually(async || alice.ask("tell bob hi").await.contains("not online")).await;
}

//! Bytes on the game port, as telnet, netcat and strangers send them.

use tokio::io::AsyncWriteExt;

use crate::support::{Lab, Raw, assert_has, eventually};

/// Sends each packet alone, quits, and returns all that comes back.
async fn reply_to(lab: &Lab, packets: &[&[u8]]) -> Vec<u8> {
    let mut raw = Raw::guest(lab.address()).await;
    for packet in packets {
        raw.send(packet).await;
        tokio::task::yield_now().await;
    }
    raw.ask(b"quit\n", b"Thanks for playing!\r\n").await
}

#[tokio::test]
async fn every_line_end_gets_one_answer_and_one_prompt() {
    let lab = Lab::start().await;
    let expected = reply_to(&lab, &[b"4\n"]).await;
    assert_eq!(expected.windows(3).filter(|bytes| bytes == b"\n> ").count(), 1);
    for packets in [&[&b"4\r\0"[..]][..], &[b"4\r"], &[b"4\r", b"\n"], &[b"4", b"\r", b"\0"]] {
        assert_eq!(reply_to(&lab, packets).await, expected);
    }
}

#[tokio::test]
async fn telnet_commands_and_backspace_come_out_of_a_line() {
    let lab = Lab::start().await;
    let help = reply_to(&lab, &[b"help\n"]).await;
    let refusal_then_help = [&b"\xff\xfc\x03"[..], &help].concat();
    assert_eq!(
        reply_to(&lab, &[b"he", b"\xff", b"\xfd", b"\x03", b"lp\r\n"]).await,
        refusal_then_help
    );
    assert_eq!(
        reply_to(&lab, &[b"\xff\xfa\x1f\x00\xff\xff\xf0\x18\xff\xf0", b"help\n"]).await,
        help
    );
    assert_eq!(reply_to(&lab, &[b"helx", b"\x08", b"p\n"]).await, help);
    assert_eq!(reply_to(&lab, &[b"helx", b"\x7f", b"p\n"]).await, help);
}

#[tokio::test]
async fn ctrl_c_is_answered_first_every_time_and_ctrl_d_quits() {
    let lab = Lab::start().await;
    let mut raw = Raw::guest(lab.address()).await;
    for _ in 0..2 {
        let reply = raw.ask(b"junk\xff\xf4\xff\xfd\x06", b"> ").await;
        assert_eq!(reply, b"\xff\xfc\x06\r\nTo disconnect, type \"quit\".\r\n> ");
    }
    socket2::SockRef::from(&raw.0).send_out_of_band(b"\xff").unwrap();
    raw.ask(b"\xf24\r\n", b"STATISTICS").await;
    raw.send(b"\x04").await;
    assert!(raw.rest().await.ends_with("Thanks for playing!\r\n"));
}

#[tokio::test]
async fn a_script_sent_before_the_greeting_with_no_last_line_end_runs_whole() {
    let lab = Lab::start().await;
    let mut raw = Raw::connect(lab.address()).await;
    raw.send(b"\n3\n4").await;
    raw.0.shutdown().await.unwrap();
    let all = raw.rest().await;
    assert!(all.find("Rolling a pair").unwrap() < all.find("STATISTICS").unwrap());
    assert_eq!(all.matches('\n').count(), all.matches("\r\n").count());
}

#[tokio::test]
async fn the_goodbye_arrives_even_with_input_unread() {
    let lab = Lab::start().await;
    let mut raw = Raw::guest(lab.address()).await;
    raw.send(&[&b"0\n"[..], &b"4\n".repeat(20_000)].concat()).await;
    assert!(raw.rest().await.ends_with("Thanks for playing!\r\n"));
}

#[tokio::test]
async fn typing_is_hidden_only_from_telnet_and_only_at_a_secret_prompt() {
    const SHOW: &[u8] = b"\r\n\xff\xfc\x01\r   \r";
    let lab = Lab::with("accounts.signup_code = 'bluemoon'").await;
    let mut telnet = Raw::connect(lab.address()).await;
    telnet.ask(b"alice\r\n", b"\r\n\xff\xfb\x01\rChoose a password: ").await;
    let reply = telnet.ask(b"\xff\xfd\x01secret1\r\n", b": ").await;
    assert_eq!(reply, b"\r\n\xff\xfb\x01\rRepeat the password: ");
    assert!(telnet.ask(b"\r\n", b"guest): ").await.starts_with(SHOW));

    assert_eq!(telnet.ask(b"\xff\xfd\x01", b"\x01").await, b"\xff\xfc\x01", "the offer is over");

    let plain = Lab::with("accounts.hide_passwords = false").await;
    for (lab, script) in [
        (&lab, &b"bob\nsecret1\n"[..]),
        (&lab, b"create bob secret1\r\nbluemoon\r\n"),
        (&lab, b"mode json\r\ncarol\r\nsecret1\r\n"),
        (&plain, b"dave\r\nsecret1\r\n"),
    ] {
        let mut raw = Raw::connect(lab.address()).await;
        raw.send(script).await;
        raw.0.shutdown().await.unwrap();
        assert!(
            !raw.rest().await.contains(char::REPLACEMENT_CHARACTER),
            "{}",
            script.escape_ascii()
        );
    }
}

#[tokio::test]
async fn other_protocols_are_told_where_to_go_and_nothing_of_theirs_runs() {
    let lab = Lab::start().await;
    for opening in [&b"POST / HTTP/1.1\r\n"[..], b"\x16\x03\x01\x00\x20\n"] {
        let mut raw = Raw::connect(lab.address()).await;
        raw.send(&[opening, b"create mallory password\r\n"].concat()).await;
        let reply = raw.rest().await;
        assert_has(&reply, &format!("Use: ssh -p {} 127.0.0.1", lab.address().port()));
        assert_has(&reply, &format!("open http://{}/", lab.web()));
    }
    // A browser shows the advice only if it comes as HTTP, which needs the request to come first.
    eventually(async || {
        let mut browser = Raw::connect(lab.address()).await;
        browser.send(b"GET / HTTP/1.1\r\n\r\n").await;
        browser.rest().await.starts_with("HTTP/1.1 400 Bad Request\r\n")
    })
    .await;
    lab.guest().await.expect("stats mallory", "No player").await;
}

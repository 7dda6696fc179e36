//! The play page's WebSocket, without a browser.

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message};

use super::page_socket::PageSocket;
use crate::support::{Lab, assert_has, eventually, get, secret, skip, soon};

async fn assert_closes_with(mut page: PageSocket, message: Message, code: CloseCode) {
    page.socket.send(message).await.unwrap();
    let closed = soon(page.socket.next()).await.unwrap().unwrap();
    assert!(matches!(&closed, Message::Close(Some(frame)) if frame.code == code), "{closed:?}");
}

#[tokio::test]
async fn a_foreign_origin_is_refused() {
    let lab = Lab::with("server.public_url = 'https://lab.example.edu'").await;
    let own = format!("http://{}", lab.web());
    for origin in
        ["http://evil.example", "null", "http://127.0.0.1:1", &format!("{own}.evil.example")]
    {
        let refused = PageSocket::from_origin(&lab, origin).await.err().unwrap();
        assert!(matches!(refused, Error::Http(response) if response.status() == 403), "{origin}");
    }
    for origin in [&own, "https://lab.example.edu"] {
        PageSocket::from_origin(&lab, origin).await.unwrap().next().await.the("welcome");
    }
}

#[tokio::test]
async fn the_socket_has_the_limits_of_the_game_port() {
    let lab = Lab::with("limits.connections = 1").await;
    let mut page = PageSocket::open(&lab).await;
    assert_has(&lab.visitor().await.saw, "server is full");
    let mut late = PageSocket::from_origin(&lab, &format!("http://{}", lab.web())).await.unwrap();
    assert_has(late.next().await.0["message"].as_str().unwrap(), "server is full");

    assert_eq!(page.answer(&"x".repeat(2000)).await.the("error")["code"], "line_too_long");
    page.answer("al\x1b[Aice").await;
    assert_eq!(page.question["is_secret"], true);
    assert_closes_with(page, Message::text("x".repeat(5000)), CloseCode::Size).await;
}

#[tokio::test]
async fn what_is_not_a_request_closes_the_socket() {
    let lab = Lab::start().await;
    for (message, code) in [
        (Message::text("50"), CloseCode::Invalid),
        (Message::text(r#"{"type":"answer","text":"50"}"#), CloseCode::Invalid),
        (Message::binary(vec![1]), CloseCode::Unsupported),
    ] {
        assert_closes_with(PageSocket::open(&lab).await, message, code).await;
    }
}

#[tokio::test]
async fn a_socket_that_pings_and_never_reads_is_dropped() {
    let lab = Lab::with("limits.write = '200ms'").await;
    let mut socket = PageSocket::open(&lab).await.socket;
    soon(async { while socket.send(Message::Ping(vec![0; 125].into())).await.is_ok() {} }).await;
}

#[tokio::test]
async fn a_move_is_played_once_however_often_it_is_sent() {
    let lab = Lab::start().await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    ann.answer("1").await;
    let first = ann.question["number"].clone();
    let wrong = (secret("ann", 1) % 100 + 1).to_string();
    ann.answer(&wrong).await.the("hint");
    for number in [first.clone(), first, json!(0), json!(1000)] {
        assert!(ann.answer_question(number, &wrong).await.is_stale());
    }
    assert!(ann.command(&wrong).await.is_stale(), "a move must name its question");
    // Nor can one message hold two moves.
    assert_eq!(ann.answer("50\n51").await.the("error")["code"], "bad_guess");
    assert_eq!(ann.question["event"]["attempt"], 2);
}

#[tokio::test]
async fn a_repeated_answer_is_stale_even_if_the_same_question_follows() {
    let lab = Lab::start().await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    let menu = ann.question["number"].clone();
    ann.answer("3").await.the("game_over");
    assert!(ann.answer_question(menu, "3").await.is_stale());
}

#[tokio::test]
async fn a_move_that_comes_after_its_round_does_not_begin_the_next() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    teacher.ok("tournament create lab games=guess rounds=2 clock=15s break=0s").await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    ann.command("join").await;
    teacher.ok("tournament start lab").await;
    ann.wait_for("round_opened").await;
    ann.answer("").await.the("game_started");
    let in_round_one = ann.question["number"].clone();

    skip(16).await;
    while ann.question["event"]["round"] != 2 {
        ann.next().await;
    }
    assert!(ann.answer_question(in_round_one, "50").await.is_stale());
    ann.answer("").await.the("game_started");
}

#[tokio::test]
async fn news_comes_at_once_in_a_game_and_leaves_the_question_standing() {
    let lab = Lab::start().await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    ann.answer("1").await;
    let number = ann.question["number"].clone();
    let mut bob = lab.bot("bob").await;
    bob.ok("tell ann hello").await;
    assert_eq!(ann.wait_for("tell").await["text"], "hello");
    bob.ok("challenge ann").await;
    ann.wait_for("challenged").await;
    ann.command("top").await.the("leaderboard");
    ann.answer_question(number, "50").await.the("hint");
}

#[tokio::test]
async fn a_command_is_never_taken_for_a_name_or_a_password() {
    let lab = Lab::start().await;
    let mut page = PageSocket::open(&lab).await;
    assert!(page.command("stats").await.is_stale());
    page.answer("ann").await;
    assert!(page.command("leaderboard wins").await.is_stale());
    assert_eq!(page.question["event"]["prompt"], "new_password");
}

#[tokio::test]
async fn heartbeats_keep_the_socket_busy_but_are_not_input() {
    let lab = Lab::with("limits.idle = '130s'").await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    for _ in 0..4 {
        skip(25).await;
        let beat = soon(ann.socket.next()).await.unwrap().unwrap();
        assert!(beat.is_ping(), "{beat:?}");
        assert_eq!(ann.request(json!({ "type": "ping" })).await.0["type"], "pong");
    }
    skip(31).await;
    // Had the pings counted as input, the limit would be 99 seconds further off than this waits.
    let closed = tokio::time::timeout(std::time::Duration::from_mins(1), ann.wait_for("closed"));
    assert_eq!(closed.await.unwrap()["reason"], "idle");
}

#[tokio::test]
async fn a_page_that_stops_answering_goes_offline_and_can_come_back() {
    let lab = Lab::start().await;
    let ann = PageSocket::log_in(&lab, "ann").await;
    let mut bob = lab.bot("bob").await;
    for _ in 0..6 {
        skip(20).await;
        bob.ok("who").await;
    }
    eventually(async || bob.ok("who").await.the("who")["total"] == 1).await;
    PageSocket::resume(&lab, &ann.token).await.1.the("logged_in");
}

#[tokio::test]
async fn the_page_names_only_a_tournament_that_can_be_joined() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    for line in ["tournament create lab4", "tournament create gone", "tournament cancel gone"] {
        teacher.ok(line).await;
    }
    for (query, invitation) in
        [("join=LAB4", "'lab4'"), ("join=gone", "null"), ("join=%3Cb%3E", "null"), ("%ff", "null")]
    {
        let page = get(lab.web(), &format!("/play?{query}")).await;
        assert_has(&page.body.replace("&#34;", "'"), &format!("'invitation':{invitation}"));
    }
}

#[tokio::test]
async fn the_page_may_open_its_own_socket_in_an_old_safari() {
    let lab = Lab::start().await;
    let own = lab.web();
    assert_has(
        &get(own, "/play").await.head,
        &format!("connect-src 'self' ws://{own} wss://{own}\r"),
    );
}

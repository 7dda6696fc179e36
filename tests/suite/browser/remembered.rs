//! The login that lets a page come back with no password, and each thing that ends it.

use std::fs;

use super::page_socket::PageSocket;
use crate::support::{Lab, PASSWORD, secret};

async fn assert_has_ended(lab: &Lab, token: &str) {
    let (page, reply) = PageSocket::resume(lab, token).await;
    assert_eq!(reply.the("error")["code"], "login_expired");
    assert_eq!(page.question["event"]["prompt"], "name");
}

#[tokio::test]
async fn a_page_comes_back_to_the_same_game_as_a_player_or_a_guest() {
    let lab = Lab::start().await;
    for login in [&format!("create ann {PASSWORD}"), ""] {
        let mut before = PageSocket::open(&lab).await;
        let name = before.answer(login).await.the("logged_in")["name"].clone();
        before.answer("1").await;
        before.answer(&(secret(name.as_str().unwrap(), 1) % 100 + 1).to_string()).await;

        // First with the old connection still open, as after a stall, and then with it closed.
        let (second, _) = PageSocket::resume(&lab, &before.token).await;
        assert_eq!(before.wait_for("closed").await["reason"], "taken_over");
        drop(second);
        let (third, reply) = PageSocket::resume(&lab, &before.token).await;
        assert_eq!(reply.the("logged_in")["name"], name);
        assert_eq!(reply.the("game_resumed")["steps"].as_array().unwrap().len(), 1);
        assert_eq!(third.question["event"], before.question["event"]);
    }
}

#[tokio::test]
async fn a_login_outlasts_a_restart_but_is_not_on_the_disk() {
    let lab = Lab::start().await;
    let token = PageSocket::log_in(&lab, "ann").await.token;
    let lab = lab.restart().await;
    assert_eq!(PageSocket::resume(&lab, &token).await.1.the("logged_in")["name"], "ann");

    let (_, random_part) = token.split_once('.').unwrap();
    let files = fs::read_dir(lab.data()).unwrap().map(|entry| entry.unwrap().path());
    let stored: Vec<u8> = files.flat_map(|path| fs::read(path).unwrap_or_default()).collect();
    let stored = String::from_utf8_lossy(&stored);
    assert!(stored.contains("$argon2id$") && !stored.contains(random_part));
}

#[tokio::test]
async fn a_page_that_comes_back_by_itself_has_no_rights_of_staff() {
    let lab = Lab::start().await;
    let mut typed = PageSocket::log_in(&lab, "ta").await;
    lab.admin("staff add ta").await;
    typed.command("status").await.the("status");

    let (mut resumed, _) = PageSocket::resume(&lab, &typed.token).await;
    assert_eq!(resumed.command("status").await.the("error")["code"], "admin_only");
}

#[tokio::test]
async fn a_made_up_token_lets_nobody_in() {
    let lab = Lab::start().await;
    let ann = PageSocket::log_in(&lab, "ann").await;
    let (id, _) = ann.token.split_once('.').unwrap();
    for token in ["", ".", "ann", &format!("{id}."), &format!("{}0", ann.token), "99999.ab"] {
        assert_has_ended(&lab, token).await;
    }
}

#[tokio::test]
async fn logging_out_ends_it_even_in_the_middle_of_a_form() {
    let lab = Lab::start().await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    ann.command("password").await;
    ann.request(serde_json::json!({ "type": "log_out" })).await.the("closed");
    assert_has_ended(&lab, &ann.token).await;
    assert_has_ended(&lab.restart().await, &ann.token).await;
}

#[tokio::test]
async fn a_login_somewhere_else_ends_it() {
    let lab = Lab::start().await;
    let ann = PageSocket::log_in(&lab, "ann").await;
    drop(lab.bot("ann").await);
    assert_has_ended(&lab, &ann.token).await;
}

#[tokio::test]
async fn the_page_that_changes_the_password_keeps_it() {
    let lab = Lab::start().await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    let token = ann.token.clone();
    for line in ["password", PASSWORD, "a new secret"] {
        ann.answer(line).await;
    }
    assert_eq!(ann.answer("a new secret").await.the("info")["code"], "password_changed");
    PageSocket::resume(&lab.restart().await, &token).await.1.the("logged_in");
}

#[tokio::test]
async fn each_sanction_of_an_admin_ends_it() {
    let lab = Lab::start().await;
    let mut teacher = lab.teacher().await;
    for (name, commands) in [
        ("ann", &["kick ann"][..]),
        ("bob", &["ban bob", "unban bob"]),
        ("cat", &["reset-password cat"]),
        ("dan", &["delete dan confirm"]),
        ("eve", &["erase eve confirm"]),
    ] {
        let page = PageSocket::log_in(&lab, name).await;
        for command in commands {
            teacher.ok(command).await;
        }
        assert_has_ended(&lab, &page.token).await;
    }
}

#[tokio::test]
async fn it_never_restores_admin_rights() {
    let lab = Lab::start().await;
    let mut ann = PageSocket::log_in(&lab, "ann").await;
    ann.answer("admin").await;
    ann.answer(lab.server.admin_key()).await;
    ann.command("status").await.the("status");
    let (mut back, _) = PageSocket::resume(&lab, &ann.token).await;
    assert_eq!(back.command("status").await.the("error")["code"], "admin_only");
}

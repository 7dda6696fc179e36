//! One script gone wrong, at the address that the whole class shares.

use futures_util::future::join_all;
use tokio::io::AsyncWriteExt;
use tokio::net::TcpStream;

use crate::support::{Bot, Lab, PASSWORD, Person, Raw, assert_has, eventually, skip};

const REAL_HASHES: &str = "accounts.hash_memory_kib = 19456";

async fn status(lab: &Lab) -> String {
    lab.command("admin status").await.unwrap()
}

#[tokio::test(flavor = "multi_thread")]
async fn logins_whose_connections_have_died_give_up_their_places() {
    let lab = Lab::with(REAL_HASHES).await;
    let mut teacher = lab.teacher().await;
    let mut robots = 0;
    // However fast the machine hashes, a growing flood gets ahead of it in the end.
    eventually(async || {
        for _ in 0..robots + 50 {
            robots += 1;
            let mut stream = TcpStream::connect(lab.address()).await.unwrap();
            let lines = format!("create robot{robots} {PASSWORD}\n3\nquit\n");
            stream.write_all(lines.as_bytes()).await.unwrap();
            // Closing with the greeting unread resets the connection.
            stream.readable().await.unwrap();
        }
        teacher.ok("status").await.the("status")["limits"][0]["limit"] == "waiting_logins"
    })
    .await;
    lab.person("alice").await;
    let status = teacher.ok("status").await.the("status").clone();
    assert!(status["accounts"].as_u64().unwrap() <= robots, "alice waited for them all: {status}");
}

#[tokio::test(flavor = "multi_thread")]
async fn only_the_newest_of_a_flood_of_logins_at_one_name_are_hashed() {
    let lab = Lab::with(REAL_HASHES).await;
    lab.person("robot").await;
    let login = format!("connect robot {PASSWORD}");
    // A flood is sent again if the machine was so slow to send it that no queue formed.
    eventually(async || {
        let mut flood = join_all((0..150).map(|_| Bot::arrive(lab.address()))).await;
        let replies = join_all(flood.iter_mut().map(|bot| bot.ask(&login))).await;
        replies.iter().filter(|reply| reply.find("error").is_some()).count() > 50
    })
    .await;
    assert_has(&status(&lab).await, "Limit waiting_logins: reached by 127.0.0.1, as robot");
}

#[tokio::test]
async fn a_crowd_of_guests_gives_way_at_once_from_the_menu_and_then_the_name_prompt() {
    let lab = Lab::with("limits.connections_per_address = 104").await;
    let mut playing = lab.guest().await;
    playing.ask("1").await;
    let mut signing_up = lab.visitor().await;
    signing_up.expect("newkid", "Choose a password").await;
    let nameless = lab.visitor().await;
    let at_the_menu = lab.guest().await;
    let mut crowd = Vec::new();
    for _ in 0..100 {
        crowd.push(lab.visitor().await);
    }

    let mut classmates = vec![lab.person("alice").await];
    at_the_menu.expect_goodbye("went to a newcomer").await;
    classmates.push(lab.person("bob").await);
    nameless.expect_goodbye("went to a newcomer").await;
    classmates.extend([lab.person("carol").await, lab.person("dave").await]);
    // A hundred are no crowd, so now they have their minute.
    assert_has(&lab.visitor().await.saw, "Too many connections");
    playing.expect("forfeit", "you lose").await;
    signing_up.expect(PASSWORD, "Repeat").await;

    let status = status(&lab).await;
    assert_has(&status, "Limit idle_guests: reached by 127.0.0.1\n");
    assert_has(&status, "Limit connections_per_address: reached by 127.0.0.1\n");
}

#[tokio::test(flavor = "multi_thread")]
async fn a_script_with_an_old_password_does_not_keep_the_owner_out() {
    let lab = Lab::start().await;
    lab.person("alice").await;
    let script = || async {
        loop {
            let mut raw = Raw::connect(lab.address()).await;
            raw.ask(b"connect alice old-password\n", b"reset it").await;
        }
    };
    let owner = async {
        eventually(async || status(&lab).await.contains("wrong_passwords")).await;
        for _ in 0..2 {
            Person::log_in(lab.address(), "alice").await;
        }
    };
    tokio::select! {
        _ = join_all((0..20).map(|_| script())) => unreachable!("the script never stops"),
        () = owner => {}
    }
    assert_has(&status(&lab).await, "Limit wrong_passwords: reached by 127.0.0.1, as alice");
}

#[tokio::test]
async fn used_up_sign_ups_come_back_one_by_one() {
    let lab = Lab::with("limits.signups_per_address_per_hour = 40").await;
    for number in 0..40 {
        lab.bot(&format!("robot{number}")).await;
    }
    let mut newcomer = Bot::arrive(lab.address()).await;
    let create = format!("create alice {PASSWORD}");
    assert_eq!(newcomer.ask(&create).await.error(), "too_many_signups");
    assert_has(&status(&lab).await, "Limit signups_per_address_per_hour: reached by 127.0.0.1");
    skip(90).await;
    newcomer.ok(&create).await;
}

//! Version 2 of the database: a class after two seasons, and what each export then printed.

use std::fs;

use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;

use super::{Release, holds};
use crate::support::{Bot, Lab, Sheet, assert_has, class_list, gamehall, get, run, soon};

const RELEASE: Release = Release("v2");

const FINISHED: [&str; 5] = ["early", "skill", "section", "knockout", "bankroll"];

/// Each file, and the words after `gamehall export` that printed it.
const EXPORTS: [(&str, &str); 19] = [
    ("accounts.csv", "accounts"),
    ("accounts.json", "accounts --format json"),
    ("leaderboard-first.csv", "leaderboard --season first"),
    ("leaderboard-first.json", "leaderboard --season first --format json"),
    ("leaderboard-spring.csv", "leaderboard"),
    ("leaderboard-spring.json", "leaderboard --format json"),
    ("gradebook-first.csv", "gradebook --season first"),
    ("gradebook-first.json", "gradebook --season first --format json"),
    ("gradebook-spring.csv", "gradebook"),
    ("gradebook-spring.json", "gradebook --format json"),
    ("canvas.csv", "gradebook --lms"),
    ("skill.csv", "tournament skill"),
    ("early.json", "tournament early --format json"),
    ("skill.json", "tournament skill --format json"),
    ("section.json", "tournament section --format json"),
    ("knockout.json", "tournament knockout --format json"),
    ("bankroll.json", "tournament bankroll --format json"),
    ("running.json", "tournament running --format json"),
    ("waiting.json", "tournament waiting --format json"),
];

async fn log_in(lab: &Lab, name: &str) -> Bot {
    Sheet::read(&RELEASE.read("logins.csv")).log_in(lab.address(), name).await
}

#[tokio::test]
async fn every_export_is_as_it_was_before_and_after_a_server_has_opened_the_file() {
    let folder = RELEASE.data_folder();
    for (file, words) in EXPORTS {
        let mut export = gamehall(folder.path());
        export.args(["--data", ".", "export"]).args(words.split(' '));
        RELEASE.assert_still_exported(&run(&mut export).await.unwrap(), file);
    }
    let lab = Lab::in_folder(folder, "").await;
    for (file, words) in EXPORTS {
        RELEASE
            .assert_still_exported(&lab.command(&format!("export {words}")).await.unwrap(), file);
    }
    assert_has(&lab.command("export tournament dropped").await.unwrap_err(), "no tournament");
}

#[tokio::test]
async fn the_exports_of_finished_tournaments_verify() {
    let desk = tempfile::tempdir().unwrap();
    for name in FINISHED {
        let file = RELEASE.path(&format!("{name}.json"));
        let verdict = run(gamehall(desk.path()).arg("verify").arg(file)).await;
        assert!(verdict.is_ok(), "{name}: {verdict:?}");
    }
}

#[tokio::test]
async fn the_class_opens_with_its_passwords_and_what_the_teacher_set() {
    let lab = RELEASE.open().await;
    let mut teacher = lab.teacher().await;
    let found = teacher.ok("find 0010002").await;
    let zoe = json!({ "name": "Zoë.B", "section": "Lab A", "extra_time_percent": 50 });
    assert!(holds(&found.the("accounts")["rows"], &json!([zoe])), "{found:?}");
    assert_eq!(teacher.ok("accounts").await.the("accounts")["never_logged_in"], 1);
    assert_eq!(teacher.ask("stats vanished").await.error(), "unknown_player");

    let mut lei = log_in(&lab, "雷.李").await;
    assert_eq!(lei.ask("say hi").await.error(), "muted");
    assert_eq!(lei.ok("menu").await.the("menu")["entered"], "waiting");

    let list = fs::read_to_string(class_list("canvas.csv")).unwrap();
    let (new_logins, _) = lab.import(&list, "").await.unwrap();
    assert!(new_logins.rows.is_empty(), "{new_logins:?}");
}

#[tokio::test]
async fn the_ssh_host_key_is_the_same() {
    let lab = Lab::in_folder(RELEASE.data_folder(), "server.ssh = '127.0.0.1:0'").await;
    let home_page = get(lab.web(), "/").await.body;
    assert_has(&home_page, RELEASE.read("ssh-fingerprint.txt").trim());
}

#[tokio::test]
async fn a_remembered_browser_comes_back() {
    let folder = RELEASE.data_folder();
    // Such a login lasts for minutes, so it is moved to the present.
    rusqlite::Connection::open(folder.path().join("gamehall.db"))
        .unwrap()
        .execute("UPDATE browser_logins SET issued = unixepoch(), last_seen = unixepoch()", [])
        .unwrap();
    let lab = Lab::in_folder(folder, "").await;
    let (mut page, _) = connect_async(format!("ws://{}/play", lab.web())).await.unwrap();
    let _greeting = soon(page.next()).await;
    let resume = json!({ "type": "resume", "token": RELEASE.read("browser-token.txt").trim() });
    page.send(Message::text(resume.to_string())).await.unwrap();
    let reply = soon(page.next()).await.unwrap().unwrap();
    assert_has(reply.to_text().unwrap(), "Welcome back, Jean!");
}

#[tokio::test]
async fn the_running_tournament_comes_back_and_finishes() {
    let lab = RELEASE.open().await;
    let mut ana = log_in(&lab, "Ana.A").await;
    let mut zoe = log_in(&lab, "Zoë.B").await;
    lab.admin("tournament resume running").await;
    ana.wait_for_prompt("guess").await;
    assert!(holds(&ana.prompt, &json!({ "attempt": 2, "low": 2, "high": 100 })));
    let (end, _) = tokio::join!(ana.play_to_the_end(), zoe.play_to_the_end());
    assert!(holds(end.the("tournament_finished"), &json!({ "rank": "skill", "rounds_closed": 3 })));
}

//! Who may make an account, and which accounts an import makes.

use std::fs;

use argon2::password_hash::PasswordHasher;

use crate::support::{Bot, Lab, PASSWORD, assert_has, gamehall, run};

const CLASS: &str = "Name,Student ID\nAna Costa,1\n";

#[tokio::test]
async fn sign_ups_close_with_a_class_list_unless_they_are_set_to_stay_open() {
    for (settings, closes) in [("", true), ("accounts.signups = true", false)] {
        let lab = Lab::with(settings).await;
        lab.bot("early").await;
        lab.import(CLASS, "").await.unwrap();
        let reply = Bot::arrive(lab.address()).await.ask(&format!("create Ana {PASSWORD}")).await;
        assert_eq!(reply.find("error").is_some_and(|one| one["code"] == "signups_closed"), closes);
        assert_has(&lab.admin("staff add tess").await, "Temporary password for tess");
    }
}

#[tokio::test]
async fn an_import_makes_no_two_names_that_differ_only_by_accents() {
    let lab = Lab::start().await;
    lab.bot("Zoe.B").await;
    lab.bot("Léa.M").await;
    let class = "Name,Student ID\nAna Alfa,1\nAna Álvarez,2\nZoë Bravo,3\nLea Mike,4\nLèa Mota,5\n";
    let (logins, _) = lab.import(class, "").await.unwrap();
    assert_eq!(logins.column("name"), ["Ana.A", "Ana.Á2", "Zoë.B2", "Lea.M2", "Lèa.M3"]);
}

#[tokio::test]
async fn practice_players_are_new_each_time_and_have_no_marks() {
    let lab = Lab::start().await;
    lab.bot("ana").await;
    for name in ["one", "two"] {
        lab.admin(&format!(
            "tournament create {name} rounds=1 clock=2s break=0s games=guess counts=lab"
        ))
        .await;
        let mut bots = gamehall(lab.data());
        bots.args(["bots", &lab.address().to_string(), "--count", "2", "--join", name]);
        let start = async {
            let has_both = async || {
                lab.admin(&format!("standings {name}")).await.matches("practice-").count() == 2
            };
            crate::support::eventually(has_both).await;
            lab.admin(&format!("tournament start {name}")).await;
        };
        tokio::join!(run(&mut bots), start).0.unwrap();
    }
    assert_eq!(lab.sheet("export accounts").await.rows.len(), 5);
    assert_eq!(lab.sheet("export gradebook").await.column("name"), ["ana"]);
}

#[tokio::test]
async fn an_upgrade_shuts_out_the_practice_players_whose_password_is_published() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("gamehall.db");
    fs::copy(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/gamehall.db"), &file).unwrap();
    let hash = argon2::Argon2::default().hash_password(b"practice-player").unwrap().to_string();
    let database = rusqlite::Connection::open(file).unwrap();
    let make_a_bot = "UPDATE accounts SET (name, password_hash) = ('bot-1', ?) WHERE name = 'Zoë'";
    database.execute(make_a_bot, [hash]).unwrap();
    database.execute("UPDATE accounts SET name = 'bot-2' WHERE name = 'alice'", []).unwrap();
    drop(database);

    let lab = Lab::in_folder(folder, "").await;
    let mut visitor = Bot::arrive(lab.address()).await;
    assert_eq!(visitor.ask("connect bot-1 practice-player").await.error(), "wrong_password");
    assert_eq!(visitor.ask("create bot-3 practice-player").await.error(), "bad_password");
    visitor.ok(&format!("connect bot-2 {PASSWORD}")).await;
    assert_eq!(lab.sheet("export gradebook").await.column("name"), ["bot-2", "carol"]);
}

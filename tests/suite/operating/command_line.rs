//! Starting up: where settings come from, and one clear message when something is wrong.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::support::{Person, Process, assert_has, gamehall, run};

async fn refusal(folder: &Path, arguments: &[&str]) -> String {
    let mut command = gamehall(folder);
    command.env("RUST_LOG", "error").env("GAMEHALL_LISTEN", "127.0.0.1:0");
    let message = run(command.args(arguments)).await.unwrap_err();
    assert!(!message.contains("panicked"), "{message}");
    message
}

#[tokio::test]
async fn the_banner_says_how_to_connect_and_the_data_is_private() {
    let server = Process::start("server.name = 'Lab 4'").await;
    let port = server.address.port();
    for part in [
        &format!("nc 127.0.0.1 {port}\n"),
        &format!("telnet 127.0.0.1 {port}\n"),
        &format!("http://{}/play\n", server.web),
        "config/gamehall.toml",
        "gamehall-data",
    ] {
        assert_has(&server.banner, part);
    }
    assert_has(&Person::arrive(server.address).await.saw, "Welcome to Lab 4!");
    let files = fs::read_dir(server.data()).unwrap().map(|entry| entry.unwrap().path());
    for path in files.chain([server.data()]) {
        assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }
    assert_has(&server.signal("TERM").await.1, "--seed makes casual games predictable");
}

#[tokio::test]
async fn flags_beat_the_environment_which_beats_the_file() {
    let file = "server.public_address = 'file.example:1'\nserver.data = 'from-file'";
    let server = Process::after(
        "export GAMEHALL_LISTEN=127.0.0.1:1 GAMEHALL_PUBLIC_ADDRESS=env.example:2",
        file,
    )
    .await;
    assert_has(&server.banner, "nc env.example 2\n");
    assert_has(&server.banner, "/from-file\n");
    assert_ne!(server.address.port(), 1);
    for words in ["admin status", "--data from-file admin status", "admin status --data from-file"]
    {
        assert_has(&server.command(words).await.unwrap(), "Saving: ok");
    }
    assert_has(
        &server.command("admin status --data other").await.unwrap_err(),
        "no server is running",
    );
}

#[tokio::test]
async fn a_taken_port_or_folder_or_a_bad_setting_is_one_clear_message() {
    let server = Process::start("").await;
    let (here, taken) = (server.folder.path(), server.address.to_string());
    fs::write(here.join("bad.toml"), "[limits]\n\nidel = '1h'\n").unwrap();
    for (arguments, cause) in [
        (&["--listen", &taken, "--web", "off", "--data", "other"][..], "Address already in use"),
        (&["--web", &taken, "--data", "other"], "--web"),
        (&[], "another Gamehall server is using"),
        (&["--data", "bad.toml/data"], "cannot use bad.toml/data"),
        (&["--config", "bad.toml"], "line 3"),
        (&["--config", "missing.toml"], "cannot read missing.toml"),
        (&["export", "leaderboard", "--data", "nowhere"], "no Gamehall database"),
        (&["verify", "bad.toml"], "not a tournament export"),
    ] {
        assert_has(&refusal(here, arguments).await, cause);
    }
    Person::log_in(server.address, "alice").await;
    assert_has(&server.command("admin status").await.unwrap(), "Accounts: 1");
}

#[tokio::test]
async fn a_newer_foreign_or_damaged_database_is_refused_untouched() {
    let sound =
        fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/gamehall.db")).unwrap();
    let patched =
        |at: usize, bytes: &[u8]| [&sound[..at], bytes, &sound[at + bytes.len()..]].concat();
    // SQLite's header has the user version at byte 60 and the application id at byte 68.
    for (file, cause) in [
        (patched(60, &[0, 0, 0, 99]), "newer Gamehall"),
        (patched(68, b"ELSE"), "not a Gamehall database"),
        (b"name,wins\nalice,3\n".to_vec(), "not a Gamehall database"),
        (patched(2 * 4096, &[0xff; 4096]), "damaged"),
        (sound[..sound.len() / 2].to_vec(), "damaged"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("gamehall.db"), &file).unwrap();
        assert_has(&refusal(folder.path(), &["--data", "."]).await, cause);
        assert!(fs::read(folder.path().join("gamehall.db")).unwrap() == file, "{cause}");
    }
}

#[tokio::test]
async fn deleting_the_key_file_makes_a_new_key_at_the_next_start() {
    let server = Process::start("").await;
    let first = server.key();
    let server = server.crash().await;
    assert_eq!(server.key(), first);
    fs::remove_file(server.data().join("admin.key")).unwrap();
    assert_ne!(server.crash().await.key(), first);
}

//! Backups, restores and upgrades: none of them may cost what is stored.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::support::{Bot, Lab, Process, assert_has, files_holding, gamehall, run};

async fn command(folder: &Path, words: &str) -> Result<String, String> {
    run(gamehall(folder).args(words.split(' '))).await
}

async fn accounts(folder: &Path) -> Vec<String> {
    let sheet = crate::support::Sheet::read(&command(folder, "export accounts").await.unwrap());
    sheet.column("name").into_iter().map(str::to_owned).collect()
}

/// Signs someone up, and kills the server, so that they are only in its log.
async fn kill_after_a_sign_up(server: Process, name: &str) -> TempDir {
    Bot::log_in(server.address, name).await;
    server.kill().await
}

fn copies(data: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(data).unwrap().map(|entry| entry.unwrap().path());
    files.filter(|file| file.to_string_lossy().contains("gamehall-before-")).collect()
}

async fn assert_refused_until_restored(folder: &Path, copy: &str) {
    let data = folder.join("gamehall-data");
    fs::copy(folder.join(copy), data.join("gamehall.db")).unwrap();
    for words in ["--listen 127.0.0.1:0", "export accounts", "backup other.db"] {
        let refusal = command(folder, words).await.unwrap_err();
        assert_has(&refusal, "gamehall restore gamehall-data/gamehall.db");
    }
    assert!(fs::read(data.join("gamehall.db")).unwrap() == fs::read(folder.join(copy)).unwrap());

    command(folder, "restore gamehall-data/gamehall.db").await.unwrap();
    assert_eq!(accounts(folder).await, ["ana"]);
}

#[tokio::test]
async fn a_backup_copied_over_a_killed_servers_database_never_gets_its_log() {
    let server = Process::start("").await;
    Bot::log_in(server.address, "ana").await;
    server.command("backup monday.db").await.unwrap();
    let folder = kill_after_a_sign_up(server, "ben").await;
    assert_refused_until_restored(folder.path(), "monday.db").await;
}

#[tokio::test]
async fn nor_does_a_plain_copy_from_an_earlier_run() {
    let server = Process::start("").await;
    Bot::log_in(server.address, "ana").await;
    // A start moves all that the log holds into the database file.
    let server = server.crash().await;
    fs::copy(server.data().join("gamehall.db"), server.folder.path().join("plain.db")).unwrap();
    let folder = kill_after_a_sign_up(server.crash().await, "ben").await;
    assert_refused_until_restored(folder.path(), "plain.db").await;
}

#[tokio::test]
async fn a_restore_keeps_what_was_there_and_can_be_undone() {
    let server = Process::start("").await;
    Bot::log_in(server.address, "ana").await;
    server.command("backup monday.db").await.unwrap();
    assert_has(&server.command("restore monday.db").await.unwrap_err(), "another Gamehall server");
    let folder = kill_after_a_sign_up(server, "ben").await;

    let said = command(folder.path(), "restore monday.db").await.unwrap();
    assert_eq!(accounts(folder.path()).await, ["ana"]);
    let kept = said.split("kept as ").nth(1).unwrap().trim();
    command(folder.path(), &format!("restore {kept}")).await.unwrap();
    assert_eq!(accounts(folder.path()).await, ["ana", "ben"]);
}

#[tokio::test]
async fn what_is_no_whole_backup_is_neither_restored_nor_served() {
    let server = Process::start("").await;
    server.command("backup whole.db").await.unwrap();
    let folder = kill_after_a_sign_up(server, "ana").await;
    let whole = fs::read(folder.path().join("whole.db")).unwrap();
    for (bytes, reason) in [
        (&[][..], "is empty"),
        (&whole[..whole.len() / 2], "is damaged"),
        (b"name,mark\nana,100\n", "not a Gamehall database"),
    ] {
        fs::write(folder.path().join("bad.db"), bytes).unwrap();
        assert_has(&command(folder.path(), "restore bad.db").await.unwrap_err(), reason);
        assert_eq!(accounts(folder.path()).await, ["ana"]);
    }
    fs::write(folder.path().join("gamehall-data/gamehall.db"), "").unwrap();
    assert_has(&command(folder.path(), "--listen 127.0.0.1:0").await.unwrap_err(), "is empty");
}

#[tokio::test]
async fn a_backup_that_is_cut_short_leaves_no_file_of_that_name() {
    let folder = Process::start("").await.kill().await;
    // The system ends the process as soon as the copy has grown to this size.
    let script = "ulimit -c 0; ulimit -f 70; exec \"$0\" backup monday.db";
    let mut backup = tokio::process::Command::new("sh");
    backup.args(["-c", script, env!("CARGO_BIN_EXE_gamehall")]).current_dir(folder.path());
    run(&mut backup).await.unwrap_err();
    assert!(folder.path().join("monday.db.unfinished").exists(), "it was ended while it wrote");
    assert!(!folder.path().join("monday.db").exists());

    command(folder.path(), "backup monday.db").await.unwrap();
    assert!(!folder.path().join("monday.db.unfinished").exists());
}

#[tokio::test]
async fn an_upgrade_keeps_a_copy_until_someone_is_erased() {
    let folder = tempfile::tempdir().unwrap();
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v3/gamehall.db");
    fs::copy(released, folder.path().join("gamehall.db")).unwrap();
    let lab = Lab::in_folder(folder, "").await.restart().await;
    let [copy] = &copies(lab.data())[..] else { panic!("{:?}", copies(lab.data())) };
    let version =
        rusqlite::Connection::open(copy)
            .unwrap()
            .pragma_query_value(None, "user_version", |row| row.get(0));
    assert_eq!(version, Ok(3));

    let question = lab.server.admin("erase Ben.B").await.unwrap_err().to_string();
    assert_has(&question, &copy.file_name().unwrap().to_string_lossy());
    assert!(copy.exists());
    lab.admin("erase Ben.B confirm").await;
    assert_eq!(copies(lab.data()), [] as [PathBuf; 0]);
    assert_eq!(files_holding(lab.data(), "Bravo"), [] as [PathBuf; 0]);
}

#[tokio::test]
async fn only_its_owner_can_read_a_file_of_marks_ids_or_passwords() {
    let server = Process::start("").await;
    let desk = server.folder.path();
    fs::write(desk.join("class.csv"), "Name,Student ID\nAna Alfa,1\n").unwrap();
    let script = "umask 022; : > old.csv
        \"$0\" roster import class.csv --slips slips.html > logins.csv
        \"$0\" export gradebook --output new.csv
        \"$0\" export gradebook --output old.csv
        \"$0\" export accounts > redirected.csv
        \"$0\" admin reset-password Ana.A > password.txt
        \"$0\" backup monday.db";
    let mut shell = tokio::process::Command::new("sh");
    run(shell.args(["-ec", script, env!("CARGO_BIN_EXE_gamehall")]).current_dir(desk))
        .await
        .unwrap();
    for file in
        "slips.html logins.csv new.csv old.csv redirected.csv password.txt monday.db".split(' ')
    {
        let mode = fs::metadata(desk.join(file)).unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o600, "{file}");
    }
}

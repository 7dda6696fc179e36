//! What befalls a teacher's machine: a suspension, a locked or failing database, an archive.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::time::Duration;

use rusqlite::Connection;
use tokio::process::Command;

use crate::support::{
    Bot, Lab, PASSWORD, Process, assert_has, eventually, files_holding, get, run,
};

/// A player at the first guess of a tournament's only round.
async fn in_a_round(server: &Process, clock: &str) -> Bot {
    let create = format!("admin tournament create lab games=guess rounds=1 break=0s clock={clock}");
    server.command(&create).await.unwrap();
    let (mut alice, _) = Bot::log_in(server.address, "alice").await;
    alice.ok("join").await;
    server.command("admin tournament start lab").await.unwrap();
    alice.wait_for_prompt("begin").await;
    alice
}

async fn remaining_ms(server: &Process) -> u64 {
    get(server.web, "/api/tournaments").await.json()["tournaments"][0]["remaining_ms"]
        .as_u64()
        .unwrap()
}

#[tokio::test]
async fn a_round_gets_back_the_time_for_which_the_server_was_suspended() {
    let server = Process::start("").await;
    let _alice = in_a_round(&server, "10m").await;
    let signal = async |name: &str| {
        let kill = format!("kill -{name} {}", server.id());
        run(Command::new("sh").args(["-c", &kill])).await.unwrap();
    };
    signal("STOP").await;
    // The shortest stop that the server takes for one. `hall/awake.rs` tests the sums.
    tokio::time::sleep(Duration::from_millis(1600)).await;
    signal("CONT").await;
    let before = remaining_ms(&server).await;
    eventually(async || remaining_ms(&server).await + 500 < before).await;
    assert_has(&server.signal("TERM").await.1, "the server stood still");
}

#[tokio::test]
async fn while_another_program_locks_the_database_the_clock_stops() {
    let server = Process::start("").await;
    let mut alice = in_a_round(&server, "10m").await;
    let other = Connection::open(server.data().join("gamehall.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    alice.send("").await;

    eventually(async || get(server.web, "/healthz").await.status == 503).await;
    let is_paused = async || {
        get(server.web, "/api/tournaments").await.json()["tournaments"][0]["paused"]
            == "write_failed"
    };
    eventually(is_paused).await;
    assert_eq!(remaining_ms(&server).await, remaining_ms(&server).await);

    other.execute_batch("COMMIT").unwrap();
    alice.wait_for("tournament_resumed").await;
    alice.wait_for("prompt").await;
    alice.play_to_the_end().await;
    assert_eq!(get(server.web, "/healthz").await.status, 200);
}

#[tokio::test]
async fn a_stop_does_not_wait_for_another_programs_lock() {
    let server = Process::start("").await;
    let (mut alice, _) = Bot::log_in(server.address, "alice").await;
    let other = Connection::open(server.data().join("gamehall.db")).unwrap();
    other.execute_batch("BEGIN IMMEDIATE").unwrap();
    alice.send("3").await;
    eventually(async || get(server.web, "/healthz").await.status == 503).await;
    let (status, log) = server.signal("TERM").await;
    assert!(status.success() && !log.contains("without waiting"), "{log}");
}

#[tokio::test]
async fn no_file_holds_a_deleted_accounts_hash_or_answer() {
    let lab = Lab::with("accounts.signup_question = 'ID'").await;
    for number in 0..60 {
        let mut student = Bot::arrive(lab.address()).await;
        for line in
            [&format!("create kid{number} {PASSWORD}"), &format!("answer-{number}."), "color on"]
        {
            student.ok(line).await;
        }
    }
    let reader = Connection::open(lab.data().join("gamehall.db")).unwrap();
    let hash = |name: &str| -> String {
        let sql = "SELECT password_hash FROM accounts WHERE name = ?";
        reader.query_row(sql, [name], |row| row.get(0)).unwrap()
    };
    let secrets = [hash("kid7"), "answer-7.".into(), hash("kid8"), "answer-8.".into()];
    assert!(secrets.iter().all(|secret| !files_holding(lab.data(), secret).is_empty()));

    lab.command("admin delete kid7 confirm").await.unwrap();
    assert!(secrets[..2].iter().all(|secret| files_holding(lab.data(), secret).is_empty()));

    // A reader holds the old pages in place, so this one is finished when it lets go.
    reader.execute_batch("BEGIN; SELECT count(*) FROM accounts").unwrap();
    lab.command("admin delete kid8 confirm").await.unwrap();
    reader.execute_batch("COMMIT").unwrap();
    eventually(async || secrets.iter().all(|one| files_holding(lab.data(), one).is_empty())).await;
}

#[tokio::test]
async fn a_start_that_was_killed_in_mid_change_is_rolled_back() {
    let lab = Lab::start().await;
    lab.person("alice").await;
    lab.command("backup copy.db").await.unwrap();
    let copy = Connection::open(lab.data().join("copy.db")).unwrap();
    // With no cache to hold it, the change goes straight to the file, and its journal is needed.
    copy.execute_batch(
        "PRAGMA cache_size = 1; BEGIN; CREATE TABLE half AS SELECT zeroblob(200000)",
    )
    .unwrap();
    let killed = tempfile::tempdir().unwrap();
    for (from, to) in [("copy.db", "gamehall.db"), ("copy.db-journal", "gamehall.db-journal")] {
        fs::copy(lab.data().join(from), killed.path().join(to)).unwrap();
    }
    let restarted = Lab::in_folder(killed, "").await;
    assert_has(&restarted.person("alice").await.saw, "Welcome back");
}

/// Runs the binary as someone who may read the folder and not write to it.
async fn as_a_reader(archive: &Path, words: &str) -> Result<String, String> {
    let home = tempfile::tempdir().unwrap();
    fs::set_permissions(home.path(), PermissionsExt::from_mode(0o777)).unwrap();
    let binary = home.path().join("gamehall");
    run(Command::new("cp").arg(env!("CARGO_BIN_EXE_gamehall")).arg(&binary)).await?;
    let mut command = Command::new(binary);
    command.current_dir(home.path()).args(words.split(' ')).arg("--data").arg(archive);
    // Root may write anywhere.
    if archive.metadata().unwrap().uid() == 0 {
        command.uid(65_534);
    }
    run(&mut command).await
}

#[tokio::test]
async fn a_read_only_archive_can_be_exported_and_backed_up() {
    let server = Process::start("").await;
    Bot::log_in(server.address, "alice").await.0.ok("3").await;
    let archives = [tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap()];
    // The first is as a kill leaves it, with the game in the log. The second was closed.
    for archive in &archives {
        for file in ["gamehall.db", "gamehall.db-wal"] {
            fs::copy(server.data().join(file), archive.path().join(file)).unwrap();
        }
    }
    let closed = Connection::open(archives[1].path().join("gamehall.db")).unwrap();
    closed.execute_batch("PRAGMA wal_checkpoint").unwrap();
    drop(closed);

    for archive in archives.iter().map(tempfile::TempDir::path) {
        for file in fs::read_dir(archive).unwrap() {
            fs::set_permissions(file.unwrap().path(), PermissionsExt::from_mode(0o444)).unwrap();
        }
        fs::set_permissions(archive, PermissionsExt::from_mode(0o555)).unwrap();
        assert_has(&as_a_reader(archive, "export leaderboard").await.unwrap(), "1,alice,");
        assert_has(&as_a_reader(archive, "backup copy.db").await.unwrap(), "Saved");
        fs::set_permissions(archive, PermissionsExt::from_mode(0o755)).unwrap();
    }
}

#[tokio::test]
async fn the_log_file_shrinks_again_after_a_long_reader() {
    const LIMIT: u64 = 8 * 1024 * 1024;
    let lab = Lab::start().await;
    let mut alice = lab.bot("alice").await;
    let log_size = || fs::metadata(lab.data().join("gamehall.db-wal")).unwrap().len();
    let reader = Connection::open(lab.data().join("gamehall.db")).unwrap();
    reader.execute_batch("BEGIN; SELECT count(*) FROM accounts").unwrap();
    // A large write stands in for the hour of play that a backup could sit through.
    let writer = Connection::open(lab.data().join("gamehall.db")).unwrap();
    writer.execute_batch("CREATE TABLE filler AS SELECT zeroblob(12000000)").unwrap();
    alice.ok("3").await;
    assert!(log_size() > LIMIT);
    reader.execute_batch("COMMIT").unwrap();
    eventually(async || {
        alice.ok("3").await;
        log_size() <= LIMIT
    })
    .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
#[ignore = "needs cc"]
async fn a_game_that_was_refused_for_a_failed_fsync_stays_refused_after_a_crash() {
    // The file `fail` makes one `fsync` fail, and `fail-on` makes them all.
    const FAILING_DISK: &str = r#"
        #include <errno.h>
        #include <sys/syscall.h>
        #include <unistd.h>
        int fsync(int file) {
            if (unlink("fail") != 0 && access("fail-on", F_OK) != 0) return syscall(SYS_fsync, file);
            errno = EIO;
            return -1;
        }
        int fdatasync(int file) { return fsync(file); }"#;
    let build = tempfile::tempdir().unwrap();
    fs::write(build.path().join("disk.c"), FAILING_DISK).unwrap();
    let compile = ["-shared", "-fPIC", "-o", "disk.so", "disk.c"];
    run(Command::new("cc").args(compile).current_dir(build.path())).await.unwrap();
    let preload = format!("export LD_PRELOAD={}/disk.so", build.path().display());

    for (switch, code) in [("fail", "game_not_counted"), ("fail-on", "save_uncertain")] {
        let server = Process::after(&preload, "").await;
        let (mut alice, _) = Bot::log_in(server.address, "alice").await;
        fs::write(server.folder.path().join(switch), "").unwrap();
        assert_eq!(alice.ask("3").await.error(), code);
        let server = server.crash().await;
        let stats = server.teacher().await.ok("stats alice").await.the("stats").clone();
        assert!(stats["wins"] == 0 && stats["losses"] == 0, "{stats}");
    }
}

//! A whole term by the teachers' page, through the real binary, with a kill in the middle.

#![cfg(unix)]

use futures_util::future::join_all;

use crate::support::{Bot, Process, Sheet, assert_has, class_list, files_holding, gamehall, run};

async fn teach(server: Process) {
    // Before the first lesson.
    let mut import = gamehall(server.folder.path());
    import.args(["roster", "import", &class_list("moodle.csv"), "--slips", "slips.html"]);
    let logins = Sheet::read(&run(&mut import).await.unwrap());
    let slips = std::fs::read_to_string(server.folder.path().join("slips.html")).unwrap();
    assert_has(&slips, &format!("nc 127.0.0.1 {}", server.address.port()));
    let names = logins.column("name");
    let (present, [ill, truant]) = names.split_last_chunk().unwrap();
    let log_in = async |server: &Process| {
        join_all(present.iter().map(|name| logins.log_in(server.address, name))).await
    };

    // The first lesson, and a tournament.
    let mut class = log_in(&server).await;
    assert_has(&server.command("admin accounts").await.unwrap(), "2 never logged in");
    server
        .command("admin tournament create lab4 counts=lab4 rank=skill rounds=2 break=0s")
        .await
        .unwrap();
    join_all(class.iter_mut().map(|student| student.ok("join lab4"))).await;
    server.command("admin tournament start lab4").await.unwrap();
    join_all(class.iter_mut().map(Bot::play_round)).await;

    let server = server.crash().await;
    let mut class = log_in(&server).await;
    server.command("admin tournament resume lab4").await.unwrap();
    join_all(class.iter_mut().map(Bot::play_to_the_end)).await;
    server.command(&format!("admin tournament excuse lab4 {ill}")).await.unwrap();

    // Marks, and next term.
    for typed in
        ["find Bravo-Peña", "link nobody 0010002", "find zbravo@example.edu", "ban 0010002"]
    {
        let _ = server.command(&format!("admin {typed}")).await;
    }
    let marks = Sheet::read(&server.command("export gradebook").await.unwrap());
    assert_eq!(marks.column("mark"), ["100.00", "100.00", "100.00", "100.00", "", "0.00"]);
    assert_eq!(marks.cell(truant, "student_id"), "0010006");
    let upload = server.command("export gradebook --lms").await.unwrap();
    assert_has(&upload, "zbravo@example.edu");
    server.command("backup autumn.db").await.unwrap();
    server.command("admin season next confirm").await.unwrap();
    assert_eq!(
        Sheet::read(&server.command("export gradebook").await.unwrap()).column("mark"),
        [""; 6]
    );

    server.command(&format!("admin erase {} confirm", present[1])).await.unwrap();
    let json = server.command("export tournament lab4 --format json").await.unwrap();
    std::fs::write(server.folder.path().join("lab4.json"), json).unwrap();
    assert_has(&server.command("verify lab4.json").await.unwrap(), "taken as given: 1");
    let private = ["Bravo", "0010002", "zbravo"];
    for text in private.into_iter().chain([present[1]]) {
        assert!(files_holding(&server.data(), text).is_empty(), "{text}");
    }
    let (_, log) = server.signal("TERM").await;
    assert_has(&log, "command=\"find\"");
    assert!(private.iter().all(|text| !log.contains(text)), "{log}");
}

#[tokio::test]
async fn from_an_empty_folder() {
    teach(Process::start("accounts.signups = false").await).await;
}

#[tokio::test]
async fn from_a_database_of_version_1() {
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v1/gamehall.db");
    teach(
        Process::after(&format!("mkdir gamehall-data && cp '{fixture}' gamehall-data"), "").await,
    )
    .await;
}

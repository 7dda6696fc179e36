//! What a long term costs: starting with many finished tournaments, and exporting its marks.

use std::net::SocketAddr;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use gamehall::Client;
use serde_json::Value;
use tempfile::TempDir;

use crate::link::PROMPT;
use crate::servers::{Process, folder, run};
use crate::{Row, Target, progress};

const TURNS: usize = 15;
const CLASS: usize = 30;
const TOURNAMENTS_MARKED: usize = 30;
const ITEMS: usize = 80;

pub(crate) async fn archive() -> Result<Vec<Row>> {
    let folders = [term(CLASS, 6, 4000).await?, term(CLASS, 6, 400).await?];
    let mut millis = [Vec::new(), Vec::new()];
    let mut mebibytes = [Vec::new(), Vec::new()];
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        for (side, folder) in folders.iter().enumerate() {
            let server = Process::gamehall(folder.path()).await?;
            millis[side].push(server.cpu_millis_of_live_threads()?);
            mebibytes[side].push(server.resident_kib()? / 1024.0);
            ensure!(run(folder.path(), "admin standings copy400").await?.contains("FINAL"));
            server.kill().await?;
        }
    }
    let row = |work, unit, [many, few]: [Vec<f64>; 2], bound| Row {
        work: format!("{work}, 4,000 finished tournaments"),
        unit,
        ours: many,
        baseline: ("400", few),
        target: Target::AtMost(bound),
    };
    Ok(vec![row("Start-up CPU", "ms", millis, 2.0), row("Memory", "MiB", mebibytes, 1.3)])
}

pub(crate) async fn gradebook() -> Result<Vec<Row>> {
    let mut classes = Vec::new();
    for students in [5000, 500] {
        classes.push((students, term(students, 1, TOURNAMENTS_MARKED).await?));
    }
    let mut millis = [Vec::new(), Vec::new()];
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        for (side, (students, folder)) in classes.iter().enumerate() {
            let started = Instant::now();
            let csv = run(folder.path(), "export gradebook").await?;
            millis[side].push(started.elapsed().as_secs_f64() * 1e3);
            ensure!(csv.matches(",100.00,played").count() == students * TOURNAMENTS_MARKED);
        }
    }
    let [large, small] = millis;
    Ok(vec![Row {
        work: "Gradebook, 5,000 students, 30 tournaments".into(),
        unit: "ms",
        ours: large,
        baseline: ("500 students", small),
        target: Target::AtMost(12.0),
    }])
}

pub(crate) async fn marks() -> Result<Vec<Row>> {
    let mut sides = Vec::new();
    for students in [3000, 300] {
        let folder = term(students, 1, ITEMS).await?;
        let server = Process::gamehall(folder.path()).await?;
        let database = rusqlite::Connection::open(folder.path().join("gamehall.db"))?;
        let name: String = database.query_row("SELECT name FROM accounts", [], |row| row.get(0))?;
        sides.push((
            server.teacher(folder.path()).await?,
            format!("marks {name}\n"),
            server,
            folder,
        ));
    }
    let mut millis = [Vec::new(), Vec::new()];
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        for (side, (teacher, line, ..)) in sides.iter_mut().enumerate() {
            let started = Instant::now();
            let reply = teacher.ask(line.as_bytes(), PROMPT).await?;
            millis[side].push(started.elapsed().as_secs_f64() * 1e3);
            ensure!(String::from_utf8_lossy(reply).matches("played").count() == ITEMS);
        }
    }
    let [large, small] = millis;
    Ok(vec![Row {
        work: "One student's `marks`, 3,000 students, 80 items".into(),
        unit: "ms",
        ours: large,
        baseline: ("300 students", small),
        target: Target::AtMost(2.0),
    }])
}

/// A data folder in which a class has played one skill tournament, which is then copied.
async fn term(students: usize, rounds: u32, tournaments: usize) -> Result<TempDir> {
    let folder = folder()?;
    let path = folder.path();
    let rows = (0..students).map(|number| format!("Student Number{number},{number}\n"));
    std::fs::write(
        path.join("class.csv"),
        format!("Name,Student ID\n{}", rows.collect::<String>()),
    )?;
    let logins = run(path, "roster import class.csv --names random").await?;

    let server = Process::gamehall(path).await?;
    run(
        path,
        &format!("admin tournament create copy1 counts=copy1 rank=skill rounds={rounds} break=0s"),
    )
    .await?;
    let class = try_join_all(logins.lines().skip(1).map(|row| join(server.address, row))).await?;
    run(path, "admin tournament start copy1").await?;
    try_join_all(class.into_iter().map(play)).await?;
    server.kill().await?;
    copy_the_tournament(path, tournaments)?;
    Ok(folder)
}

async fn join(server: SocketAddr, login: &str) -> Result<Client> {
    let name_and_password = login.split(',').take(2).collect::<Vec<_>>().join(" ");
    let mut client = Client::connect(server).await?;
    for line in ["mode json", &format!("connect {name_and_password}"), "join"] {
        client.ask_json(line).await?;
    }
    Ok(client)
}

/// Answers each question as it comes, with the best move, until the tournament is over.
async fn play(mut client: Client) -> Result<()> {
    loop {
        let event: Value = serde_json::from_str(&client.read_line().await?.context("closed")?)?;
        let number = |field: &str| event[field].as_u64().unwrap_or_default();
        match event["prompt"].as_str() {
            Some("begin") => client.send("").await?,
            Some("guess") => {
                client.send(&number("low").midpoint(number("high")).to_string()).await?
            }
            Some("highlow") => client.send(if number("number") <= 500 { "h" } else { "l" }).await?,
            _ if event["type"] == "tournament_finished" => return Ok(()),
            _ => {}
        }
    }
}

/// With every row that belongs to it, so that the file is as large as a real one would be.
fn copy_the_tournament(folder: &Path, copies: usize) -> Result<()> {
    let database = rusqlite::Connection::open(folder.join("gamehall.db"))?;
    let tables = [
        ("items", "id = copy, name = 'copy' || copy"),
        ("tournaments", "id = copy, item = copy, name = 'copy' || copy"),
        ("tournament_entries", "id = NULL, tournament = copy"),
        ("tournament_results", "tournament = copy"),
    ];
    for (table, changes) in tables {
        database.execute_batch(&format!(
            "CREATE TEMP TABLE copies AS
                WITH RECURSIVE numbers (copy) AS (SELECT 2 UNION ALL SELECT copy + 1 FROM numbers WHERE copy < {copies})
                SELECT * FROM numbers CROSS JOIN {table};
             UPDATE copies SET {changes};
             ALTER TABLE copies DROP COLUMN copy;
             INSERT INTO {table} SELECT * FROM copies;
             DROP TABLE copies;"
        ))?;
    }
    Ok(())
}

//! Homework: a class that hands in at the last minute, and a term's worth of finished attempts.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use serde_json::Value;
use tempfile::TempDir;
use tokio::time::sleep;

use crate::link::{Link, PROMPT, contains};
use crate::servers::{Process, folder, run};
use crate::throughput::JSON_PROMPT;
use crate::{Row, Target, percentile, progress};

pub(crate) const STUDENTS: usize = 300;
/// An attempt of about 560 moves then takes half a minute.
pub(crate) const THOUGHT: Duration = Duration::from_millis(50);
pub(crate) const TURNS: usize = 5;
pub(crate) const TURN: Duration = Duration::from_secs(3);
const START_UPS: usize = 15;

pub(crate) async fn deadline() -> Result<Vec<Row>> {
    let folder = folder()?;
    let server = Process::gamehall(folder.path()).await?;
    run(folder.path(), "admin homework create hw games=guess due=1h").await?;
    let mut class = begin(&server).await?;
    let mut answered = [0; STUDENTS];
    let turn = async || play(&mut class, &mut answered, THOUGHT, TURN).await;
    let row = beside_a_bystander("A bystander while 300 hand in, p99", &server, turn).await?;

    let kill = async {
        sleep(Duration::from_millis(200)).await;
        server.kill().await
    };
    let (cut_off, killed) =
        tokio::join!(play(&mut class, &mut answered, Duration::ZERO, Duration::MAX), kill);
    killed?;
    ensure!(cut_off.is_err(), "the class finished before the kill");
    let server = Process::gamehall(folder.path()).await?;
    check_no_move_was_lost(folder.path(), &answered)?;
    play(&mut begin(&server).await?, &mut answered, Duration::ZERO, Duration::MAX).await?;
    let perfect = run(folder.path(), "export homework hw").await?.matches(",1,1000000").count();
    ensure!(perfect == STUDENTS, "only {perfect} finished");

    Ok(vec![row])
}

/// Times a bystander during each `class_turn`, and the floor's during as much chatter.
pub(crate) async fn beside_a_bystander(
    work: &str,
    server: &Process,
    mut class_turn: impl AsyncFnMut() -> Result<()>,
) -> Result<Row> {
    let mut bystander = Link::connect(server.address).await?;
    bystander.ask(b"\n", PROMPT).await?;
    let floor = Process::floor(bystander.ask(b"4\n", PROMPT).await?.len()).await?;
    let mut crowd = Link::many(floor.address, STUDENTS + 1, |_| "\n".into()).await?;
    let (floor_bystander, crowd) = crowd.split_at_mut(1);

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        ours.push(tokio::try_join!(round_trip_p99(&mut bystander), class_turn())?.0);
        let chatter =
            try_join_all(crowd.iter_mut().enumerate().map(|(number, link)| chatter(number, link)));
        theirs.push(tokio::try_join!(round_trip_p99(&mut floor_bystander[0]), chatter)?.0);
    }
    Ok(Row {
        work: work.into(),
        unit: "us",
        ours,
        baseline: ("floor", theirs),
        target: Target::AtMost(3.0),
    })
}

/// Each student logs in, and begins or continues their attempt.
pub(crate) async fn begin(server: &Process) -> Result<Vec<Link>> {
    let arrive = async |number| {
        let mut link = Link::connect(server.address).await?;
        for line in ["mode json", &format!("create player{number} opensesame"), "attempt hw"] {
            link.ask(format!("{line}\n").as_bytes(), JSON_PROMPT).await?;
        }
        Ok(link)
    };
    try_join_all((0..STUDENTS).map(arrive)).await
}

/// Everyone halves the range, until the time is up or their attempt is over.
async fn play(
    class: &mut [Link],
    answered: &mut [usize],
    thought: Duration,
    time: Duration,
) -> Result<()> {
    let started = Instant::now();
    let student = async |(number, (link, answered)): (usize, (&mut Link, &mut usize))| {
        sleep(thought * number as u32 / STUDENTS as u32).await;
        while started.elapsed() < time && !contains(link.last_reply(), "attempt_over") {
            let last_line = link.last_reply().trim_ascii().rsplit(|&byte| byte == b'\n').next();
            let prompt: Value = serde_json::from_slice(last_line.unwrap_or_default())?;
            let [low, high] = ["low", "high"].map(|field| prompt[field].as_u64().unwrap_or(1));
            link.ask(format!("{}\n", low.midpoint(high)).as_bytes(), JSON_PROMPT).await?;
            *answered += 1;
            sleep(thought).await;
        }
        anyhow::Ok(())
    };
    try_join_all(class.iter_mut().zip(answered).enumerate().map(student)).await?;
    Ok(())
}

async fn chatter(number: usize, link: &mut Link) -> Result<()> {
    let started = Instant::now();
    sleep(THOUGHT * number as u32 / STUDENTS as u32).await;
    while started.elapsed() < TURN {
        link.ask(b"50\n", PROMPT).await?;
        sleep(THOUGHT).await;
    }
    Ok(())
}

async fn round_trip_p99(bystander: &mut Link) -> Result<f64> {
    let (started, mut micros) = (Instant::now(), Vec::new());
    while started.elapsed() < TURN {
        let asked = Instant::now();
        bystander.ask(b"4\n", PROMPT).await?;
        micros.push(asked.elapsed().as_secs_f64() * 1e6);
        sleep(Duration::from_millis(2)).await;
    }
    Ok(percentile(&micros, 99))
}

fn check_no_move_was_lost(folder: &Path, answered: &[usize]) -> Result<()> {
    let database = rusqlite::Connection::open(folder.join("gamehall.db"))?;
    for (number, &answered) in answered.iter().enumerate() {
        let sql = "SELECT journal FROM attempts JOIN accounts ON id = account WHERE name = ?";
        let journal: String =
            database.query_row(sql, [format!("player{number}")], |row| row.get(0))?;
        ensure!(journal.split_whitespace().count() >= answered, "player{number} lost moves");
    }
    Ok(())
}

pub(crate) async fn attempts() -> Result<Vec<Row>> {
    let folders = [term(24_000).await?, term(2400).await?];
    let (mut millis, mut mebibytes) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for _ in progress(START_UPS).wrap_iter(0..START_UPS) {
        for (side, folder) in folders.iter().enumerate() {
            let server = Process::gamehall(folder.path()).await?;
            millis[side].push(server.cpu_millis_of_live_threads()?);
            mebibytes[side].push(server.resident_kib()? / 1024.0);
            server.kill().await?;
        }
    }
    let size = |folder: &TempDir| {
        anyhow::Ok(folder.path().join("gamehall.db").metadata()?.len() as f64 / 1024.0)
    };
    let each = (size(&folders[0])? - size(&folders[1])?) / (24_000.0 - 2400.0);
    let row = |work, unit, [many, few]: [Vec<f64>; 2], bound| Row {
        work: format!("{work}, 24,000 finished attempts"),
        unit,
        ours: many,
        baseline: ("2,400", few),
        target: Target::AtMost(bound),
    };
    Ok(vec![
        row("Start-up CPU", "ms", millis, 2.0),
        row("Memory", "MiB", mebibytes, 1.1),
        Row {
            work: "Disk for a finished attempt".into(),
            unit: "KiB",
            ours: vec![each],
            baseline: ("the limit", vec![8.0]),
            target: Target::AtMost(1.0),
        },
    ])
}

/// A data folder in which a class has played an attempt each, and those are then copied.
async fn term(attempts: usize) -> Result<TempDir> {
    let folder = folder()?;
    let server = Process::gamehall(folder.path()).await?;
    run(folder.path(), "admin homework create hw games=guess due=1h").await?;
    play(&mut begin(&server).await?, &mut [0; STUDENTS], Duration::ZERO, Duration::MAX).await?;
    server.kill().await?;
    rusqlite::Connection::open(folder.path().join("gamehall.db"))?.execute_batch(&format!(
        "WITH RECURSIVE numbers (copy) AS (SELECT 2 UNION ALL SELECT copy + 1 FROM numbers WHERE copy < {})
         INSERT INTO attempts SELECT homework, account, copy, score, is_ended, began, ended, seed, journal, accuracy, method
         FROM numbers CROSS JOIN attempts;
         PRAGMA wal_checkpoint(TRUNCATE);",
attempts / STUDENTS))?;
    Ok(folder)
}

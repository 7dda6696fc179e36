//! Thousands of connections at once.

use std::time::Duration;

use anyhow::{Result, ensure};
use hdrhistogram::Histogram;
use tokio::time::{Instant, sleep_until};

use crate::link::{Link, PROMPT, contains, on_each};
use crate::servers::{Process, folder};
use crate::{Row, Target, progress};

const ONLINE: usize = 10_000;
const SECONDS_ONLINE: u32 = 5;
const ENTRANTS: usize = 5000;
const TURNS: usize = 5;

/// The two servers take turns: the load generator may not have descriptors for both at once.
pub(crate) async fn online() -> Result<Vec<Row>> {
    let (mut memory, mut p99) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        let (folder, mut reply_length) = (folder()?, 0);
        for side in 0..2 {
            let server = match side {
                0 => Process::gamehall(folder.path()).await?,
                _ => Process::floor(reply_length).await?,
            };
            let before = server.resident_kib()?;
            let mut links = Link::players(server.address, ONLINE).await?;
            memory[side].push((server.resident_kib()? - before) / ONLINE as f64);
            reply_length = links[0].ask(b"4\n", PROMPT).await?.len();
            p99[side].push(line_a_second(&mut links).await?);
            server.kill().await?;
        }
    }
    let ([ours, floor], [our_p99, floor_p99]) = (memory, p99);
    Ok(vec![
        Row {
            work: "Memory per connection, at 10,000".into(),
            unit: "KiB",
            ours,
            baseline: ("floor", floor),
            target: Target::AtMost(2.48),
        },
        Row {
            work: "10,000 sending a line a second, p99".into(),
            unit: "us",
            ours: our_p99,
            baseline: ("floor", floor_p99),
            target: Target::AtMost(3.0),
        },
    ])
}

/// The 99th percentile of the wait for a reply. A dropped connection is an error.
async fn line_a_second(links: &mut Vec<Link>) -> Result<f64> {
    let (second, start) = (Duration::from_secs(1), Instant::now() + Duration::from_millis(200));
    let waits = on_each(links, |number, mut link| async move {
        let mut waits = Vec::new();
        for tick in 0..SECONDS_ONLINE {
            sleep_until(start + second * tick + second * number as u32 / ONLINE as u32).await;
            let sent = Instant::now();
            link.ask(b"4\n", PROMPT).await?;
            waits.push(sent.elapsed().as_micros() as u64);
        }
        Ok((link, waits))
    });
    let mut histogram = Histogram::<u64>::new(3)?;
    waits.await?.concat().into_iter().try_for_each(|wait| histogram.record(wait))?;
    Ok(histogram.value_at_quantile(0.99) as f64)
}

pub(crate) async fn round() -> Result<Vec<Row>> {
    let (_, small_round, _) = time_rounds(ENTRANTS / 5).await?;
    let (opening, large_round, floor) = time_rounds(ENTRANTS).await?;
    Ok(vec![
        Row {
            work: "A round opens for 5,000".into(),
            unit: "ms",
            ours: opening,
            baseline: ("floor", floor),
            target: Target::AtMost(3.0),
        },
        Row {
            work: "A whole round for 5,000, per entrant".into(),
            unit: "us",
            ours: large_round,
            baseline: ("1,000 entrants", small_round),
            target: Target::AtMost(1.5),
        },
    ])
}

/// Milliseconds to the last prompt of an opening; microseconds per entrant from there to the last
/// final standings; and the milliseconds that the floor takes to answer as many connections once.
async fn time_rounds(entrants: usize) -> Result<(Vec<f64>, Vec<f64>, Vec<f64>)> {
    let folder = folder()?;
    let server = Process::gamehall(folder.path()).await?;
    let mut links = Link::players(server.address, entrants).await?;
    let mut teacher = server.teacher(folder.path()).await?;
    let floor = Process::floor(160).await?;
    let mut floor_links = Link::players(floor.address, entrants).await?;

    let (mut openings, mut rounds, mut floors) = (Vec::new(), Vec::new(), Vec::new());
    for turn in progress(TURNS).wrap_iter(0..TURNS) {
        let create = format!("tournament create t{turn} games=pairs rounds=1 break=0s\n");
        teacher.ask(create.as_bytes(), PROMPT).await?;
        ask_all(&mut links, b"", b"to enter.\r\n> ").await?;
        ask_all(&mut links, b"join\n", b"until it starts.\r\n> ").await?;

        let start = format!("tournament start t{turn}\n");
        let starting = teacher.ask(start.as_bytes(), PROMPT);
        let (started, opening) =
            tokio::join!(biased; starting, ask_all(&mut links, b"", b"to begin: "));
        ensure!(contains(started?, "is running"));
        openings.push(opening?);
        rounds.push(
            ask_all(&mut links, b"\n", b"the games.\r\ntournament> ").await? * 1e3
                / entrants as f64,
        );
        ask_all(&mut links, b"menu\n", PROMPT).await?;
        floors.push(ask_all(&mut floor_links, b"\n", PROMPT).await?);
    }
    Ok((openings, rounds, floors))
}

/// Milliseconds until every link has its reply.
async fn ask_all(links: &mut Vec<Link>, line: &'static [u8], end: &'static [u8]) -> Result<f64> {
    let started = Instant::now();
    on_each(links, |_, mut link| async move {
        link.ask(line, end).await?;
        Ok((link, ()))
    })
    .await?;
    Ok(started.elapsed().as_secs_f64() * 1e3)
}

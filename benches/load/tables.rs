//! A thousand games for two at once, one of them with a crowd watching.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use tokio::time::{sleep, timeout};

use crate::link::{Link, PROMPT, contains};
use crate::servers::{Process, folder};
use crate::throughput::JSON_PROMPT;
use crate::{Row, Target, percentile, progress};

const GAMES: usize = 1000;
const WATCHERS: usize = 500;
const TURNS: usize = 5;
/// One die scores at most 6 of the 40 that Hog needs, so no game ends within twelve moves.
const MOVES_IN_A_TURN: usize = 2;
const THOUGHT: Duration = Duration::from_secs(1);
/// A reply that never comes fails the benchmark.
const PATIENCE: Duration = Duration::from_secs(20);
const UNASKED_PROMPT: &[u8] = b"\"unasked\":true}\r\n";

/// The first is the one to move.
type Pair = [Link; 2];

pub(crate) async fn moves() -> Result<Vec<Row>> {
    let folder = folder()?;
    let server = Process::gamehall(folder.path()).await?;
    let mut pairs = Vec::new();
    for number in 0..GAMES {
        pairs.push(timeout(PATIENCE, seat(&server, number)).await??);
    }
    for _ in 0..WATCHERS {
        let mut watcher = Link::connect(server.address).await?;
        for line in ["mode json\n", "\n", "watch a0\n"] {
            watcher.ask(line.as_bytes(), JSON_PROMPT).await?;
        }
        ensure!(contains(watcher.last_reply(), "\"watched\""), "a watcher was turned away");
        // It reads until the server has gone.
        tokio::spawn(async move { while watcher.read(b"\n").await.is_ok() {} });
    }
    let floor = Process::floor(pairs[0][0].last_reply().len()).await?;
    let mut crowd = Link::many(floor.address, GAMES, |_| "\n".into()).await?;

    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        let games = pairs.iter_mut().enumerate().map(|(number, pair)| play(number, pair));
        ours.push(percentile(&timeout(PATIENCE, try_join_all(games)).await??.concat(), 99));
        let echoes = crowd.iter_mut().enumerate().map(|(number, link)| echo(number, link));
        theirs.push(percentile(&try_join_all(echoes).await?.concat(), 99));
    }
    Ok(vec![Row {
        work: "A move to the opponent, 1,000 games, p99".into(),
        unit: "us",
        ours,
        baseline: ("floor", theirs),
        target: Target::AtMost(3.0),
    }])
}

async fn seat(server: &Process, number: usize) -> Result<Pair> {
    let arrive = async |side: &str| {
        let mut link = Link::connect(server.address).await?;
        for line in ["mode json", &format!("create {side}{number} opensesame"), "quiet on"] {
            link.ask(format!("{line}\n").as_bytes(), JSON_PROMPT).await?;
        }
        link.send(b"play hog\n").await?;
        anyhow::Ok(link)
    };
    let mut pair = [arrive("a").await?, arrive("b").await?];
    for link in &mut pair {
        while !contains(link.read(b"}\r\n").await?, "\"prompt\":\"begin\"") {}
    }
    for link in &mut pair {
        link.send(b"\n").await?;
        read_reply(link).await?;
    }
    if contains(pair[1].last_reply(), "\"prompt\":\"hog\"") {
        pair.reverse();
    }
    Ok(pair)
}

async fn read_reply(link: &mut Link) -> Result<()> {
    while !contains(link.read(b"}\r\n").await?, "\"unasked\":false") {}
    Ok(())
}

/// The microseconds from each move's sending until the other player is asked for theirs.
async fn play(number: usize, pair: &mut Pair) -> Result<Vec<f64>> {
    let mut micros = Vec::new();
    sleep(THOUGHT * number as u32 / GAMES as u32).await;
    for _ in 0..MOVES_IN_A_TURN {
        let sent = Instant::now();
        pair[0].send(b"1\n").await?;
        while !contains(pair[1].read(UNASKED_PROMPT).await?, "\"moved\"") {}
        micros.push(sent.elapsed().as_secs_f64() * 1e6);
        read_reply(&mut pair[0]).await?;
        pair.reverse();
        sleep(THOUGHT).await;
    }
    Ok(micros)
}

async fn echo(number: usize, link: &mut Link) -> Result<Vec<f64>> {
    let mut micros = Vec::new();
    sleep(THOUGHT * number as u32 / GAMES as u32).await;
    for _ in 0..MOVES_IN_A_TURN {
        let sent = Instant::now();
        link.ask(b"1\n", PROMPT).await?;
        micros.push(sent.elapsed().as_secs_f64() * 1e6);
        sleep(THOUGHT).await;
    }
    Ok(micros)
}

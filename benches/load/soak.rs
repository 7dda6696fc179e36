//! Ten minutes of connections coming and going, to show that nothing piles up.

use std::net::SocketAddr;
use std::time::Duration;

use anyhow::Result;
use futures_util::future::try_join_all;
use tokio::time::{Instant, sleep, sleep_until};

use crate::link::{Link, PROMPT};
use crate::servers::{Process, folder};
use crate::{Row, Target, progress};

const MINUTES: u32 = 10;
/// By now every account exists, and the caches and the allocator have settled.
const WARM_MINUTES: u32 = 2;
const AT_ONCE: usize = 100;
const ACCOUNTS_EACH: usize = 20;
const STAY: Duration = Duration::from_millis(250);

pub(crate) async fn run() -> Result<Vec<Row>> {
    let folder = folder()?;
    let server = Process::gamehall(folder.path()).await?;
    let (mut samples, mut visits) = (Vec::new(), 0);
    for minute in progress(MINUTES as usize).wrap_iter(1..=MINUTES) {
        let until = Instant::now() + Duration::from_secs(59);
        let counts =
            try_join_all((0..AT_ONCE).map(|lane| come_and_go(server.address, lane, until))).await?;
        visits += counts.iter().sum::<usize>();
        // With everyone gone, so that each sample is of the same thing.
        sleep_until(until + Duration::from_secs(1)).await;
        if minute == WARM_MINUTES || minute == MINUTES {
            samples.push([server.resident_kib()? / 1024.0, server.descriptors()?]);
        }
    }
    println!("The soak made {visits} connections.");
    let row = |index: usize, what, unit, limit| Row {
        work: format!("Soak, {what} at minute {MINUTES}"),
        unit,
        ours: vec![samples[1][index]],
        baseline: ("at minute 2", vec![samples[0][index]]),
        target: Target::AtMost(limit),
    };
    Ok(vec![row(0, "memory", "MiB", 1.1), row(1, "descriptors", "open", 1.0)])
}

/// Guests and players who play, look, talk, and then quit or drop in the middle of a game.
async fn come_and_go(server: SocketAddr, lane: usize, until: Instant) -> Result<usize> {
    let mut visits = 0;
    while Instant::now() < until {
        let mut link = Link::connect(server).await?;
        let name = format!("player{lane}-{}", visits % ACCOUNTS_EACH);
        let script = match visits % 3 {
            0 => "\n3\n".to_owned(),
            _ => format!("create {name} opensesame\nforfeit\n3\ntell {name} hello\n"),
        };
        link.ask(format!("{script}top me\nwho\nodds\n7\n").as_bytes(), b"(0 to stop): ").await?;
        link.ask(b"0\n", PROMPT).await?;
        sleep(STAY).await;
        if visits % 2 == 0 {
            link.ask(b"0\n", b"Thanks for playing!\r\n").await?;
        } else {
            link.ask(b"1\n", b"Attempt 1/6 : ").await?;
        }
        visits += 1;
    }
    Ok(visits)
}

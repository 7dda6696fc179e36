//! 200 connections, each sending its next line as soon as it has the last reply.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tokio::net::TcpStream;

use crate::link::{Link, PROMPT, Wire, contains, on_each};
use crate::servers::{Process, THIS_BUILD, folder, run};
use crate::{Row, Target, progress};

pub(crate) const CONNECTIONS: usize = 200;
const TURNS: usize = 15;
const TURN: Duration = Duration::from_secs(1);
/// A disk's speed wanders, so the two servers take many more turns.
const TURNS_ON_DISK: usize = 31;

pub(crate) const JSON_PROMPT: &[u8] = b"\"unasked\":false}\r\n";
/// What a game asks of a store: a record, three boards, the new rank and the player above.
const GAME_IN_REDIS: &str = "local name = ARGV[1] \
    local wins = redis.call('HINCRBY', name, 'wins', 1) \
    for _, board in ipairs({'wins', 'rate', 'pairs'}) do redis.call('ZADD', board, wins, name) end \
    local above = math.max(0, redis.call('ZREVRANK', 'wins', name) - 1) \
    redis.call('ZREVRANGE', 'wins', above, above) \
    return redis.status_reply(string.rep('x', ARGV[2]))";
const JSON_MENU: &[u8] = b"\"menu\",\"unasked\":false}\r\n";

/// A server with its connections, and what its turns have measured.
pub(crate) struct Side<W = TcpStream> {
    server: Process,
    links: Vec<Link<W>>,
    cpu_micros: Vec<f64>,
    per_second: Vec<f64>,
    replies: u64,
}

impl Side {
    pub(crate) async fn gamehall(folder: &Path) -> Result<Self> {
        Self::of_build(Path::new(THIS_BUILD), folder).await
    }

    pub(crate) async fn of_build(build: &Path, folder: &Path) -> Result<Self> {
        let server = Process::of_build(build, folder).await?;
        let links = Link::players(server.address, CONNECTIONS).await?;
        Ok(Self::new(server, links))
    }
}

impl<W: Wire> Side<W> {
    pub(crate) fn new(server: Process, links: Vec<Link<W>>) -> Self {
        Self { server, links, cpu_micros: Vec::new(), per_second: Vec::new(), replies: 0 }
    }

    async fn take_turn(
        &mut self,
        line: impl Fn(usize) -> String,
        end: &'static [u8],
    ) -> Result<()> {
        self.take_turn_choosing(|number| [line(number), line(number)], end).await
    }

    /// Of a connection's two lines, the first is sent at the JSON menu, and the second anywhere else.
    async fn take_turn_choosing(
        &mut self,
        lines: impl Fn(usize) -> [String; 2],
        end: &'static [u8],
    ) -> Result<()> {
        let (cpu, started) = (self.server.cpu_micros()?, Instant::now());
        let counts = on_each(&mut self.links, |number, mut link| {
            let [at_the_menu, elsewhere] = lines(number);
            async move {
                let mut replies = 0;
                while started.elapsed() < TURN {
                    let line = if link.last_reply().ends_with(JSON_MENU) {
                        &at_the_menu
                    } else {
                        &elsewhere
                    };
                    link.ask(line.as_bytes(), end).await?;
                    replies += 1;
                }
                Ok((link, replies))
            }
        });
        let replies: u64 = counts.await?.iter().sum();
        self.per_second.push(replies as f64 / started.elapsed().as_secs_f64());
        self.cpu_micros.push((self.server.cpu_micros()? - cpu) / replies as f64);
        self.replies += replies;
        Ok(())
    }

    fn take_cpu(&mut self) -> Vec<f64> {
        std::mem::take(&mut self.cpu_micros)
    }
}

/// The two sides take turns, so that a busy moment on the machine falls on both.
pub(crate) async fn compare_cpu(
    ours: &mut Side<impl Wire>,
    theirs: &mut Side,
    line: &str,
) -> Result<(Vec<f64>, Vec<f64>)> {
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        ours.take_turn(|_| line.into(), PROMPT).await?;
        theirs.take_turn(|_| line.into(), PROMPT).await?;
    }
    Ok((ours.take_cpu(), theirs.take_cpu()))
}

pub(crate) async fn menu() -> Result<Vec<Row>> {
    let folder = folder()?;
    let mut gamehall = Side::gamehall(folder.path()).await?;
    let floor = Process::floor(gamehall.links[0].ask(b"4\n", PROMPT).await?.len()).await?;
    let links = Link::many(floor.address, CONNECTIONS, |_| "\n".into()).await?;
    let (ours, theirs) = compare_cpu(&mut gamehall, &mut Side::new(floor, links), "4\n").await?;
    let work = "Menu round trip, server CPU".into();
    Ok(vec![Row {
        work,
        unit: "us",
        ours,
        baseline: ("floor", theirs),
        target: Target::AtMost(1.2),
    }])
}

pub(crate) async fn games() -> Result<Vec<Row>> {
    let (our_folder, their_folder) = (folder()?, folder()?);
    let Some(redis) = Process::redis(their_folder.path()).await? else {
        println!("redis-server is not installed, so the row for durable games is left out.");
        return Ok(Vec::new());
    };
    let links =
        futures_util::future::try_join_all((0..CONNECTIONS).map(|_| Link::connect(redis.address)))
            .await?;
    let (mut gamehall, mut redis) =
        (Side::gamehall(our_folder.path()).await?, Side::new(redis, links));
    let reply_length = gamehall.links[0].ask(b"3\n", PROMPT).await?.len();
    gamehall.replies += 1;
    let load = format!("SCRIPT LOAD \"{GAME_IN_REDIS}\"\r\n");
    let loaded = String::from_utf8(redis.links[0].ask(load.as_bytes(), b"\r\n").await?.to_vec())?;
    let hash = loaded.lines().nth(1).context("Redis refused the script")?;
    let (mut same_work, mut same_work_cpu) = (Vec::new(), Vec::new());
    for _ in progress(TURNS_ON_DISK).wrap_iter(0..TURNS_ON_DISK) {
        gamehall.take_turn(|_| "3\n".into(), PROMPT).await?;
        redis.take_turn(|number| format!("ZINCRBY limit 1 player{number}\r\n"), b"\r\n").await?;
        let game = |number| format!("EVALSHA {hash} 0 player{number} {reply_length}\r\n");
        redis.take_turn(game, b"\r\n").await?;
        ensure!(redis.links[0].last_reply().starts_with(b"+x"), "Redis's script failed");
        same_work.extend(redis.per_second.pop());
        same_work_cpu.extend(redis.cpu_micros.pop());
    }
    gamehall.server.kill().await?;
    let restarted = Process::gamehall(our_folder.path()).await?;
    let mut teacher = restarted.teacher(our_folder.path()).await?;
    let status = teacher.ask(b"status\n", PROMPT).await?;
    ensure!(contains(status, &format!("({} games)", gamehall.replies)), "games were lost");

    let (ours, baseline) = (gamehall.per_second, ("one ZINCRBY", redis.per_second));
    let row = |baseline, target| Row {
        work: "Durable games".into(),
        unit: "a second",
        ours: ours.clone(),
        baseline,
        target,
    };
    Ok(vec![
        row(("Redis script", same_work), Target::AtLeast(2.0)),
        row(baseline, Target::None),
        Row {
            work: "A durable game, server CPU".into(),
            unit: "us",
            ours: gamehall.cpu_micros,
            baseline: ("Redis script", same_work_cpu),
            target: Target::None,
        },
    ])
}

/// Whole games, so each line's cost has its share of the deal, the scoring and the commit.
pub(crate) async fn moves() -> Result<Vec<Row>> {
    // Hog has only eleven deals, so all are soon solved. Against the house, a line is a move of each side.
    let games = [
        ("guess", "1"),
        ("deck", "h"),
        ("loaded", "1"),
        ("fragile", "1"),
        ("target", "1"),
        ("solohog", "1"),
        ("hog house", "1"),
    ];
    let mut sides = Vec::new();
    for (game, _) in games {
        let folder = folder()?;
        if game == "solohog" {
            let script =
                include_str!("../../config/games/hog.lua").replace("players = 2", "players = 1");
            std::fs::write(folder.path().join("solohog.lua"), script)?;
            run(folder.path(), "game add solohog.lua").await?;
        }
        let mut side = Side::gamehall(folder.path()).await?;
        for link in &mut side.links {
            link.ask(b"mode json\n", JSON_PROMPT).await?;
        }
        sides.push((side, folder));
    }
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        for ((side, _), (game, answer)) in sides.iter_mut().zip(games) {
            side.take_turn_choosing(
                |_| [format!("play {game}\n"), format!("{answer}\n")],
                JSON_PROMPT,
            )
            .await?;
        }
    }
    let cpu: Vec<Vec<f64>> = sides.iter_mut().map(|(side, _)| side.take_cpu()).collect();
    let row = |((game, _), ours)| Row {
        work: format!("A line in `{game}`, server CPU"),
        unit: "us",
        ours,
        baseline: ("in `guess`", cpu[0].clone()),
        target: if game == "hog house" { Target::None } else { Target::AtMost(2.0) },
    };
    Ok(games.into_iter().zip(cpu.clone()).skip(1).map(row).collect())
}

pub(crate) async fn boards() -> Result<Vec<Row>> {
    let (small, medium, large) =
        (stored(1000).await?, stored(10_000).await?, stored(100_000).await?);
    let mut rows = compare_start_up(large.path(), medium.path()).await?;
    let (small, large) =
        (&mut Side::gamehall(small.path()).await?, &mut Side::gamehall(large.path()).await?);
    ensure!(contains(large.links[0].ask(b"top\n", PROMPT).await?, "100000 players"));
    for command in ["leaderboard", "leaderboard me"] {
        let (ours, theirs) = compare_cpu(large, small, &format!("{command}\n")).await?;
        let work = format!("`{command}`, 100,000 stored, CPU");
        rows.push(Row {
            work,
            unit: "us",
            ours,
            baseline: ("1,000 stored", theirs),
            target: Target::AtMost(1.5),
        });
    }
    Ok(rows)
}

async fn compare_start_up(large: &Path, medium: &Path) -> Result<Vec<Row>> {
    let (mut millis, mut mebibytes) = ([vec![], vec![]], [vec![], vec![]]);
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        for (side, folder) in [large, medium].into_iter().enumerate() {
            let started = Instant::now();
            let server = Process::gamehall(folder).await?;
            millis[side].push(started.elapsed().as_secs_f64() * 1e3);
            mebibytes[side].push(server.resident_kib()? / 1024.0);
            server.kill().await?;
        }
    }
    let row = |work, unit, [large, medium]: [Vec<f64>; 2], target| Row {
        work: format!("{work}, 100,000 stored"),
        unit,
        ours: large,
        baseline: ("10,000 stored", medium),
        target,
    };
    Ok(vec![
        // Sorting the boards is n log n, so ten times the players take more than ten times as long.
        row("Start-up", "ms", millis, Target::None),
        row("Memory", "MiB", mebibytes, Target::AtMost(10.0)),
    ])
}

async fn stored(players: usize) -> Result<TempDir> {
    let folder = folder()?;
    Side::gamehall(folder.path()).await?.server.kill().await?;
    store_players(folder.path(), players)?;
    Ok(folder)
}

/// Adds accounts up to `players`, and gives each a record that puts it on every board.
fn store_players(folder: &Path, players: usize) -> Result<()> {
    Ok(rusqlite::Connection::open(folder.join("gamehall.db"))?.execute_batch(&format!(
        "WITH RECURSIVE ids (n) AS (SELECT {CONNECTIONS} + 1 UNION ALL SELECT n + 1 FROM ids WHERE n < {players})
         INSERT INTO accounts (id, name, password_hash, signup_answer, created_micros, color, quiet, muted, banned)
         SELECT n, 'stored' || n, password_hash, '', created_micros, 0, 0, 0, 0
         FROM ids, (SELECT * FROM accounts LIMIT 1);
         INSERT OR IGNORE INTO records (season, account, bank, granted) SELECT 1, id, 0, 10000 FROM accounts;
         UPDATE records SET bank = abs(random() % 50000);
         INSERT OR REPLACE INTO game_records (account, season, game, wins, losses, ranked_wins, ranked_losses,
            accuracy, measured, last_played, games_that_day)
         SELECT id, 1, column1, 50, 50, 3 + abs(random() % 47), 3 + abs(random() % 47),
            abs(random() % 100000000), 100, NULL, 0
         FROM accounts, (VALUES ('guess'), ('highlow'), ('pairs'), ('chance'));"
    ))?)
}

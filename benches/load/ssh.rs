//! What SSH costs the server beside plain TCP: CPU for a reply, and memory for a connection.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use russh::ChannelStream;
use russh::client::{Config, Handler, Msg};
use russh::keys::PublicKeyOrCertificate;

use crate::link::{Link, PROMPT};
use crate::servers::{Process, folder};
use crate::throughput::{CONNECTIONS, Side, compare_cpu};
use crate::{Row, Target};

const IDLE_CONNECTIONS: usize = 2000;
const ARRIVING_AT_ONCE: usize = 20;

type SshLink = Link<ChannelStream<Msg>>;

/// The server is the benchmark's own, on loopback.
struct TrustAnyKey;

impl Handler for TrustAnyKey {
    type Error = russh::Error;

    async fn check_server_key(&mut self, _: &PublicKeyOrCertificate) -> Result<bool, russh::Error> {
        Ok(true)
    }
}

pub(crate) async fn menu() -> Result<Vec<Row>> {
    Ok(vec![cpu().await?, memory().await?])
}

async fn cpu() -> Result<Row> {
    let (our_folder, their_folder) = (folder()?, folder()?);
    let server = Process::gamehall_with_ssh(our_folder.path()).await?;
    let links = players(server.address, CONNECTIONS).await?;
    let mut plain = Side::gamehall(their_folder.path()).await?;
    let (ours, theirs) = compare_cpu(&mut Side::new(server, links), &mut plain, "4\n").await?;
    Ok(Row {
        work: "Menu round trip over SSH, server CPU".into(),
        unit: "us",
        ours,
        baseline: ("plain TCP", theirs),
        target: Target::AtMost(2.0),
    })
}

async fn memory() -> Result<Row> {
    let (our_folder, their_folder) = (folder()?, folder()?);
    let ssh = Process::gamehall_with_ssh(our_folder.path()).await?;
    let plain = Process::gamehall(their_folder.path()).await?;
    let ours = kib_each(&ssh, players(ssh.address, IDLE_CONNECTIONS)).await?;
    let theirs = kib_each(&plain, Link::players(plain.address, IDLE_CONNECTIONS)).await?;
    Ok(Row {
        work: "Memory per idle SSH connection".into(),
        unit: "KiB",
        ours: vec![ours],
        baseline: ("plain TCP", vec![theirs]),
        target: Target::None,
    })
}

async fn kib_each<W>(
    server: &Process,
    connect: impl Future<Output = Result<Vec<Link<W>>>>,
) -> Result<f64> {
    let before = server.resident_kib()?;
    let links = connect.await?;
    Ok((server.resident_kib()? - before) / links.len() as f64)
}

async fn players(server: SocketAddr, count: usize) -> Result<Vec<SshLink>> {
    let arrivals = stream::iter(0..count).map(|number| player(server, number));
    arrivals.buffered(ARRIVING_AT_ONCE).try_collect().await
}

/// With no terminal, so that the server sends the same bytes as it does over TCP.
async fn player(server: SocketAddr, number: usize) -> Result<SshLink> {
    let mut config = Config::default();
    config.nodelay = true;
    let mut connection = russh::client::connect(config.into(), server, TrustAnyKey).await?;
    ensure!(connection.authenticate_none("player").await?.success(), "not let in");
    let channel = connection.channel_open_session().await?;
    channel.request_shell(false).await?;
    let mut link = Link::over(channel.into_stream());
    link.ask(format!("create player{number} opensesame\n").as_bytes(), PROMPT).await?;
    Ok(link)
}

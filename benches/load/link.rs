//! The load generator's end of a connection, doing the same small work for every server.

use std::net::SocketAddr;

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::task::JoinSet;

pub(crate) const PROMPT: &[u8] = b"\n> ";
const ARRIVING_AT_ONCE: usize = 200;

/// What a link can run over: a socket, or an SSH channel.
pub(crate) trait Wire: AsyncRead + AsyncWrite + Unpin + Send + 'static {}

impl<W: AsyncRead + AsyncWrite + Unpin + Send + 'static> Wire for W {}

pub(crate) struct Link<W = TcpStream> {
    stream: W,
    reply: Vec<u8>,
}

impl Link {
    pub(crate) async fn connect(server: SocketAddr) -> Result<Self> {
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        Ok(Self::over(stream))
    }

    /// Connects `count` links, each of which sends its `hello` and reads up to a prompt.
    pub(crate) async fn many(
        server: SocketAddr,
        count: usize,
        hello: impl Fn(usize) -> String,
    ) -> Result<Vec<Self>> {
        let arrive = async |number| {
            let mut link = Self::connect(server).await?;
            link.ask(hello(number).as_bytes(), PROMPT).await?;
            Ok(link)
        };
        stream::iter(0..count).map(arrive).buffered(ARRIVING_AT_ONCE).try_collect().await
    }

    pub(crate) async fn players(server: SocketAddr, count: usize) -> Result<Vec<Self>> {
        Self::many(server, count, |number| format!("create player{number} opensesame\n")).await
    }
}

impl<W: Wire> Link<W> {
    pub(crate) fn over(stream: W) -> Self {
        Self { stream, reply: Vec::with_capacity(2048) }
    }

    pub(crate) fn last_reply(&self) -> &[u8] {
        &self.reply
    }

    pub(crate) async fn send(&mut self, line: &[u8]) -> Result<()> {
        Ok(self.stream.write_all(line).await?)
    }

    pub(crate) async fn ask(&mut self, line: &[u8], end: &[u8]) -> Result<&[u8]> {
        self.send(line).await?;
        self.read(end).await
    }

    pub(crate) async fn read(&mut self, end: &[u8]) -> Result<&[u8]> {
        self.reply.clear();
        while !self.reply.ends_with(end) {
            let count = self.stream.read_buf(&mut self.reply).await?;
            ensure!(count > 0, "dropped after: {}", self.reply.escape_ascii());
        }
        Ok(&self.reply)
    }
}

/// Runs `work` on every link at once, and returns what each gave.
pub(crate) async fn on_each<W: Wire, T, F>(
    links: &mut Vec<Link<W>>,
    work: impl Fn(usize, Link<W>) -> F,
) -> Result<Vec<T>>
where
    T: Send + 'static,
    F: Future<Output = Result<(Link<W>, T)>> + Send + 'static,
{
    let tasks: JoinSet<_> =
        links.drain(..).enumerate().map(|(number, link)| work(number, link)).collect();
    let (returned, results) = tasks.join_all().await.into_iter().collect::<Result<_>>()?;
    *links = returned;
    Ok(results)
}

pub(crate) fn contains(bytes: &[u8], part: &str) -> bool {
    bytes.windows(part.len()).any(|window| window == part.as_bytes())
}

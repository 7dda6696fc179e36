//! A line client for tests and bots.

use std::io;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpStream, ToSocketAddrs};

/// A connection to a Gamehall server.
///
/// Text comes back with `\n` for each line end. Reads wait for as long as it takes, and lose
/// nothing if they are cancelled, so wrap them in [`tokio::time::timeout`] to set a limit.
#[derive(Debug)]
pub struct Client {
    stream: TcpStream,
    unread: Vec<u8>,
}

impl Client {
    /// Connects. The greeting is left for the first read.
    ///
    /// # Errors
    ///
    /// The server cannot be reached.
    pub async fn connect(address: impl ToSocketAddrs) -> io::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self { stream, unread: Vec::new() })
    }

    /// Sends a line, adding its line end.
    ///
    /// # Errors
    ///
    /// The connection has failed.
    pub async fn send(&mut self, line: &str) -> io::Result<()> {
        self.stream.write_all(format!("{line}\n").as_bytes()).await
    }

    /// Sends a line, then reads as [`Client::read_prompt`] does.
    ///
    /// # Errors
    ///
    /// The connection has failed.
    pub async fn ask(&mut self, line: &str) -> io::Result<String> {
        self.send(line).await?;
        self.read_prompt().await
    }

    /// In text mode, reads until the server is waiting at a prompt or has closed the connection.
    ///
    /// # Errors
    ///
    /// The connection has failed.
    pub async fn read_prompt(&mut self) -> io::Result<String> {
        while !self.unread.ends_with(b": ") && !self.unread.ends_with(b"> ") && self.fill().await? {
        }
        Ok(self.take(self.unread.len()))
    }

    /// Reads up to and including the next `text`.
    ///
    /// # Errors
    ///
    /// The connection has failed, or has closed first, which is [`io::ErrorKind::UnexpectedEof`].
    pub async fn read_until(&mut self, text: &str) -> io::Result<String> {
        let (wanted, mut start) = (text.as_bytes(), 0);
        loop {
            while start + wanted.len() <= self.unread.len() {
                if self.unread[start..].starts_with(wanted) {
                    return Ok(self.take(start + wanted.len()));
                }
                start += 1;
            }
            if !self.fill().await? {
                let last = String::from_utf8_lossy(&self.unread);
                let message = format!("the server closed the connection after {last:?}");
                return Err(io::Error::new(io::ErrorKind::UnexpectedEof, message));
            }
        }
    }

    /// Reads one line without its line end, as JSON mode needs. `None` means that the server has
    /// closed the connection.
    ///
    /// # Errors
    ///
    /// The connection has failed.
    pub async fn read_line(&mut self) -> io::Result<Option<String>> {
        match self.read_until("\n").await {
            Ok(line) => Ok(Some(line.trim_end_matches('\n').to_owned())),
            Err(cause) if cause.kind() == io::ErrorKind::UnexpectedEof => Ok(None),
            Err(cause) => Err(cause),
        }
    }

    /// `false` at the end of the stream.
    async fn fill(&mut self) -> io::Result<bool> {
        let mut arrived = Vec::with_capacity(4096);
        let count = self.stream.read_buf(&mut arrived).await?;
        self.unread.extend(arrived.into_iter().filter(|&byte| byte != b'\r'));
        Ok(count > 0)
    }

    fn take(&mut self, count: usize) -> String {
        String::from_utf8_lossy(self.unread.drain(..count).as_slice()).into_owned()
    }
}

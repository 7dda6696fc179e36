//! A line client for tests and bots.

use std::io;
use std::time::Duration;

use futures_util::FutureExt;
use serde_json::Value;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpStream, ToSocketAddrs};

const READ_BYTES: usize = 4096;

/// A connection to a Gamehall server.
///
/// Text comes back with `\n` for each line end. Reads wait for as long as it takes, unless there is
/// a [`Client::timeout`], and lose nothing if they are cancelled.
#[derive(Debug)]
pub struct Client {
    stream: Box<dyn Stream>,
    unread: Vec<u8>,
    timeout: Option<Duration>,
}

/// A socket, or a channel of SSH.
pub(crate) trait Stream:
    AsyncRead + AsyncWrite + std::fmt::Debug + Send + Sync + Unpin
{
}

impl<T: AsyncRead + AsyncWrite + std::fmt::Debug + Send + Sync + Unpin> Stream for T {}

impl Client {
    /// Connects. The greeting is left for the first read.
    ///
    /// # Errors
    ///
    /// The server cannot be reached.
    pub async fn connect(address: impl ToSocketAddrs) -> io::Result<Self> {
        let stream = TcpStream::connect(address).await?;
        stream.set_nodelay(true)?;
        Ok(Self::over(stream))
    }

    pub(crate) fn over(stream: impl Stream + 'static) -> Self {
        Self { stream: Box::new(stream), unread: Vec::new(), timeout: None }
    }

    /// Makes a read fail once the server has been silent for this long. The error is
    /// [`io::ErrorKind::TimedOut`], and its message has what had been read.
    #[must_use]
    pub fn timeout(self, limit: Duration) -> Self {
        Self { timeout: Some(limit), ..self }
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
    /// News that comes unasked, such as chat or a new tournament, also ends in a prompt, and would
    /// be taken for the reply. Read past it first with [`Client::read_until`], or use JSON mode,
    /// which marks the prompt that answers each line.
    ///
    /// # Errors
    ///
    /// The connection has failed.
    pub async fn ask(&mut self, line: &str) -> io::Result<String> {
        self.send(line).await?;
        self.read_prompt().await
    }

    /// In JSON mode, sends a line and returns the events up to the `prompt` that answers it, or up
    /// to `closed`. Any news that came first is among them.
    ///
    /// Lines that are not JSON are skipped, so the first call can be `ask_json("mode json")`. Unlike
    /// the other reads, this loses the events that it has read if it is cancelled.
    ///
    /// # Errors
    ///
    /// The connection has failed, or has closed first, which is [`io::ErrorKind::UnexpectedEof`].
    pub async fn ask_json(&mut self, line: &str) -> io::Result<Vec<Value>> {
        self.send(line).await?;
        self.read_events(|event| event["type"] == "closed" || event["unasked"] == false).await
    }

    /// In JSON mode, waits for the next event, whether or not anything was sent.
    ///
    /// # Errors
    ///
    /// The connection has failed, or has closed first, which is [`io::ErrorKind::UnexpectedEof`].
    pub async fn next_event(&mut self) -> io::Result<Value> {
        loop {
            if let Ok(event) = serde_json::from_str(&self.read_until("\n").await?) {
                return Ok(event);
            }
        }
    }

    /// In JSON mode, waits for the next event of this `type`, and drops those before it.
    ///
    /// # Errors
    ///
    /// As for [`Client::next_event`]. The message has the events that came instead.
    pub async fn wait_for(&mut self, kind: &str) -> io::Result<Value> {
        Ok(self.read_events(|event| event["type"] == kind).await?.pop().unwrap_or_default())
    }

    async fn read_events(&mut self, is_last: impl Fn(&Value) -> bool) -> io::Result<Vec<Value>> {
        let mut events = Vec::new();
        while !events.last().is_some_and(&is_last) {
            match self.next_event().await {
                Ok(event) => events.push(event),
                Err(cause) => {
                    let message =
                        format!("{cause}; the events before that: {}", Value::from(events));
                    return Err(io::Error::new(cause.kind(), message));
                }
            }
        }
        Ok(events)
    }

    /// In text mode, reads until the server is waiting at a prompt or has closed the connection.
    ///
    /// # Errors
    ///
    /// The connection has failed.
    pub async fn read_prompt(&mut self) -> io::Result<String> {
        // A read can also stop at the `: ` in the middle of a line, with the rest waiting.
        loop {
            let got_more =
                if self.may_be_at_prompt() { self.fill_now()? } else { self.fill().await? };
            if !got_more {
                return Ok(self.take(self.unread.len()));
            }
        }
    }

    /// Reads up to and including the next `text`.
    ///
    /// # Errors
    ///
    /// The connection has failed, or has closed first, which is [`io::ErrorKind::UnexpectedEof`].
    pub async fn read_until(&mut self, text: &str) -> io::Result<String> {
        let wanted = text.as_bytes();
        let mut start = 0;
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

    fn may_be_at_prompt(&self) -> bool {
        self.unread.ends_with(b": ") || self.unread.ends_with(b"> ")
    }

    /// `false` at the end of the stream.
    async fn fill(&mut self) -> io::Result<bool> {
        let mut arrived = Vec::with_capacity(READ_BYTES);
        let reading = self.stream.read_buf(&mut arrived);
        match self.timeout {
            None => reading.await?,
            Some(limit) => tokio::time::timeout(limit, reading).await.map_err(|_| {
                let last = String::from_utf8_lossy(&self.unread);
                io::Error::new(
                    io::ErrorKind::TimedOut,
                    format!("the server was silent for {limit:?} after {last:?}"),
                )
            })??,
        };
        Ok(self.keep(&arrived))
    }

    /// `false` if nothing is waiting.
    fn fill_now(&mut self) -> io::Result<bool> {
        let mut arrived = Vec::with_capacity(READ_BYTES);
        // Otherwise tokio may put off a read that is ready, to give other tasks a turn.
        tokio::task::unconstrained(self.stream.read_buf(&mut arrived))
            .now_or_never()
            .transpose()?;
        Ok(self.keep(&arrived))
    }

    fn keep(&mut self, arrived: &[u8]) -> bool {
        self.unread.extend(arrived.iter().filter(|&&byte| byte != b'\r'));
        !arrived.is_empty()
    }

    fn take(&mut self, count: usize) -> String {
        String::from_utf8_lossy(self.unread.drain(..count).as_slice()).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use tokio::net::TcpListener;

    use super::*;

    #[tokio::test]
    async fn a_timeout_says_what_had_been_read() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = Client::connect(listener.local_addr().unwrap()).await.unwrap();
        let (mut server, _) = listener.accept().await.unwrap();
        server.write_all(b"{\"type\":\"a\"}\n{\"type\":\"b\"}\nhalf").await.unwrap();
        assert_eq!(client.next_event().await.unwrap()["type"], "a");
        let error = client.timeout(Duration::from_millis(10)).wait_for("c").await.unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::TimedOut);
        assert!(error.to_string().ends_with(r#""half"; the events before that: [{"type":"b"}]"#));
    }

    #[tokio::test]
    async fn a_colon_at_the_end_of_a_full_read_is_no_prompt() {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mut client = Client::connect(listener.local_addr().unwrap()).await.unwrap();
        let (mut server, _) = listener.accept().await.unwrap();
        let reply = format!("{:>READ_BYTES$}hello\n> ", "[chat] alice: ");
        server.write_all(reply.as_bytes()).await.unwrap();
        assert_eq!(client.read_prompt().await.unwrap(), reply);
    }
}

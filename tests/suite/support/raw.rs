//! Bytes exactly as they cross the wire.

use std::net::SocketAddr;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::TcpStream;

use super::soon;

pub(crate) struct Raw<S = TcpStream>(pub S);

impl Raw {
    pub(crate) async fn connect(server: SocketAddr) -> Self {
        let stream = TcpStream::connect(server).await.unwrap();
        stream.set_nodelay(true).unwrap();
        Self(stream)
    }

    /// At the menu.
    pub(crate) async fn guest(server: SocketAddr) -> Self {
        let mut raw = Self::connect(server).await;
        raw.ask(b"\n", b"\n> ").await;
        raw
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> Raw<S> {
    pub(crate) async fn send(&mut self, bytes: &[u8]) {
        self.0.write_all(bytes).await.unwrap();
    }

    pub(crate) async fn until(&mut self, end: &[u8]) -> Vec<u8> {
        let mut seen = Vec::new();
        while !seen.ends_with(end) {
            let byte = soon(self.0.read_u8()).await;
            seen.push(byte.unwrap_or_else(|cause| panic!("{cause} after {}", seen.escape_ascii())));
        }
        seen
    }

    pub(crate) async fn ask(&mut self, bytes: &[u8], end: &[u8]) -> Vec<u8> {
        self.send(bytes).await;
        self.until(end).await
    }

    /// All that is left, up to a clean close.
    pub(crate) async fn rest(&mut self) -> String {
        let mut seen = Vec::new();
        soon(self.0.read_to_end(&mut seen)).await.unwrap();
        String::from_utf8_lossy(&seen).into_owned()
    }
}

#[derive(Debug)]
pub(crate) struct Response {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Response {
    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.body).unwrap()
    }
}

pub(crate) async fn get(server: SocketAddr, path: &str) -> Response {
    let mut raw = Raw::connect(server).await;
    raw.send(
        format!("GET {path} HTTP/1.1\r\nHost: {server}\r\nConnection: close\r\n\r\n").as_bytes(),
    )
    .await;
    let text = raw.rest().await;
    let (head, body) = text.split_once("\r\n\r\n").unwrap();
    Response { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

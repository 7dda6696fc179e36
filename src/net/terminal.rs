//! Netcat and telnet as a session's transport.

use std::io;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::io::{AsyncWriteExt, Interest};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use super::decoder::{ECHO, IAC, SSH_START, WILL, WONT};
use super::{Item, Received, TelnetDecoder, Transport};
use crate::render::Frame;
use crate::session::{Input, Interface};

/// Lines are short and connections many; the default is 8 KiB.
const READ_BUFFER_BYTES: usize = 256;

/// A server that offers to echo, and then does not, hides what is typed.
const HIDE_TYPING: [u8; 4] = [IAC, WILL, ECHO, b'\r'];
/// The spaces cover the junk that `nc -C` makes of the command.
const SHOW_TYPING: [u8; 8] = [IAC, WONT, ECHO, b'\r', b' ', b' ', b' ', b'\r'];

pub(super) struct Terminal {
    framed: FramedRead<TcpStream, TelnetDecoder>,
    /// Telnet replies, which go out ahead of the next text.
    replies: Vec<u8>,
    may_hide_typing: bool,
    is_hiding_typing: bool,
}

impl Terminal {
    pub(super) fn new(stream: TcpStream, may_hide_typing: bool) -> Self {
        let framed = FramedRead::with_capacity(stream, TelnetDecoder::default(), READ_BUFFER_BYTES);
        Self { framed, replies: Vec::new(), may_hide_typing, is_hiding_typing: false }
    }

    pub(super) fn stream(&self) -> &TcpStream {
        self.framed.get_ref()
    }

    /// The other protocol that the client shows itself to speak within `wait`. Nothing is used up.
    pub(super) async fn peek_at_opening(&self, wait: Duration) -> Option<Item> {
        let mut opening = [0; 16];
        let count = timeout(wait, self.stream().peek(&mut opening)).await.ok()?.ok()?;
        let mut decoder = TelnetDecoder::default();
        opening[..count].iter().find_map(|&byte| decoder.push(byte))
    }

    /// The stream of a client that has sent none of its bytes through `receive`.
    pub(super) fn into_unread_stream(self) -> TcpStream {
        self.framed.into_inner()
    }

    /// After `receive` has given [`Received::Ssh`]: the stream, and all that was read from it.
    pub(super) fn into_ssh_stream(self) -> (TcpStream, Vec<u8>) {
        let already_read = [SSH_START, self.framed.read_buffer()].concat();
        (self.framed.into_inner(), already_read)
    }

    fn encode(&mut self, frame: Frame) -> Vec<u8> {
        let mut before = std::mem::take(&mut self.replies);
        if frame.text.is_empty() {
            return before;
        }
        let is_secret = frame.asking.is_some_and(|asking| asking.conceal);
        let hides = is_secret && self.may_hide_typing && self.framed.decoder().is_telnet();
        let was_hiding = self.is_hiding_typing;
        self.is_hiding_typing = hides;
        if was_hiding {
            // The client did not echo the Enter either.
            before.extend(b"\r\n");
            // Busybox never hides again once it has shown, so one secret runs on into the next.
            if !hides {
                before.extend(SHOW_TYPING);
            }
        }
        // UTF-8 never holds the byte 0xff, so the text needs no escaping.
        let mut bytes = frame.text.into_bytes();
        if hides {
            bytes.splice(frame.prompt_start..frame.prompt_start, HIDE_TYPING);
        }
        self.framed.decoder_mut().set_offering_echo(hides);
        if before.is_empty() { bytes } else { [before, bytes].concat() }
    }
}

impl Transport for Terminal {
    const INTERFACE: Interface = Interface::Lines;

    async fn receive(&mut self) -> Option<Received> {
        Some(match self.framed.next().await?.ok()? {
            Item::Input(input) => Received::Input(input),
            Item::OtherProtocol(protocol) => Received::OtherProtocol(protocol),
            Item::Ssh => Received::Ssh,
            Item::Noise => Received::Housekeeping,
            Item::Reply(reply) => {
                self.replies.extend(reply);
                Received::Housekeeping
            }
            Item::Interrupted(reply) => {
                self.replies.extend(reply);
                Received::Input(Input::Interrupt)
            }
        })
    }

    async fn send(&mut self, frame: Frame) -> io::Result<()> {
        let bytes = self.encode(frame);
        self.framed.get_mut().write_all(&bytes).await
    }

    async fn broken(&mut self) {
        let _ = self.framed.get_ref().ready(Interest::ERROR).await;
    }

    /// Closing with unread input sends a reset, and the client may lose what it has not yet shown.
    async fn close(&mut self) {
        let stream = self.framed.get_mut();
        if stream.shutdown().await.is_ok() {
            let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
        }
    }
}

//! The game port: netcat and telnet over TCP, with a task for each connection.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use tokio::io::{AsyncWriteExt, Interest};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use super::decoder::{ECHO, IAC, WILL, WONT};
use super::{Item, Received, Services, TelnetDecoder, Transport, accept, converse};
use crate::model::Rejection;
use crate::render::Frame;
use crate::session::{Input, Interface, Peer};

/// Lines are short and connections many; the default is 8 KiB.
const READ_BUFFER_BYTES: usize = 256;
/// A browser shows nothing of a reply that starts with the greeting, so it may speak first.
const GREETING_DELAY: Duration = Duration::from_millis(25);
const REFUSAL_GRACE: Duration = Duration::from_millis(500);

/// A server that offers to echo, and then does not, hides what is typed.
const HIDE_TYPING: [u8; 4] = [IAC, WILL, ECHO, b'\r'];
/// The spaces cover the junk that `nc -C` makes of the command.
const SHOW_TYPING: [u8; 8] = [IAC, WONT, ECHO, b'\r', b' ', b' ', b' ', b'\r'];

pub(crate) async fn serve_terminals(
    services: Arc<Services>,
    listener: TcpListener,
    most_refusing: usize,
) {
    let hall = &services.hall;
    let refusing = Arc::new(Semaphore::new(most_refusing));
    while let Some((stream, address)) = accept(&listener, &hall.stopping).await {
        match services.limiter.admit(Peer { address, is_encrypted: false }) {
            Ok(permit) => {
                let services = services.clone();
                let mut terminal = Terminal::new(stream, hall.config.accounts.hide_passwords);
                hall.tasks.spawn(async move {
                    if terminal.opens_with_http().await {
                        terminal.answer_http(&services.reject(Rejection::Http)).await;
                    } else {
                        converse(&services, &permit, &mut terminal).await;
                    }
                });
            }
            Err(reason) => {
                refuse(&stream, &services.reject(reason));
                if let Ok(permit) = refusing.clone().try_acquire_owned() {
                    let mut stream = stream;
                    hall.tasks.spawn(async move {
                        let _ = timeout(REFUSAL_GRACE, linger(&mut stream)).await;
                        drop(permit);
                    });
                }
            }
        }
    }
}

/// Writes without waiting, which a new socket always has room for.
pub(super) fn refuse(stream: &TcpStream, message: &str) {
    let _ = (&*socket2::SockRef::from(stream)).write(message.as_bytes());
}

/// Closing with unread input sends a reset, and the client may lose what it has not yet shown.
async fn linger(stream: &mut TcpStream) {
    if stream.shutdown().await.is_ok() {
        let _ = tokio::io::copy(stream, &mut tokio::io::sink()).await;
    }
}

struct Terminal {
    framed: FramedRead<TcpStream, TelnetDecoder>,
    /// Telnet replies, which go out ahead of the next text.
    replies: Vec<u8>,
    may_hide_typing: bool,
    is_hiding_typing: bool,
}

impl Terminal {
    fn new(stream: TcpStream, may_hide_typing: bool) -> Self {
        let framed = FramedRead::with_capacity(stream, TelnetDecoder::default(), READ_BUFFER_BYTES);
        Self { framed, replies: Vec::new(), may_hide_typing, is_hiding_typing: false }
    }

    async fn opens_with_http(&self) -> bool {
        let mut opening = [0; 16];
        let Ok(Ok(count)) = timeout(GREETING_DELAY, self.framed.get_ref().peek(&mut opening)).await
        else {
            return false;
        };
        let mut decoder = TelnetDecoder::default();
        opening[..count].iter().find_map(|&byte| decoder.push(byte))
            == Some(Item::OtherProtocol(Rejection::Http))
    }

    async fn answer_http(&mut self, message: &str) {
        let head =
            "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n";
        refuse(self.framed.get_ref(), &format!("{head}{}", message.trim_start()));
        let _ = timeout(REFUSAL_GRACE, self.close()).await;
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

    async fn close(&mut self) {
        linger(self.framed.get_mut()).await;
    }
}

//! Takes telnet's commands out of a byte stream and hands the rest to the line editor.
//!
//! It reads one byte at a time and keeps its place in `state`, so how a stream is cut into packets
//! cannot matter, and nothing but the current line is ever buffered.

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use super::editor::{BACKSPACE, ERASE_LINE, LineEditor};
use crate::model::Rejection;
use crate::session::Input;

pub(super) const IAC: u8 = 0xff;
const DONT: u8 = 0xfe;
const DO: u8 = 0xfd;
pub(super) const WONT: u8 = 0xfc;
pub(super) const WILL: u8 = 0xfb;
const SUBNEGOTIATION: u8 = 0xfa;
const ERASE_LINE_COMMAND: u8 = 0xf8;
const ERASE_CHARACTER: u8 = 0xf7;
const INTERRUPT: u8 = 0xf4;
const BREAK: u8 = 0xf3;
const SUBNEGOTIATION_END: u8 = 0xf0;
const ABORT: u8 = 0xee;
const SUSPEND: u8 = 0xed;
const END_OF_FILE: u8 = 0xec;

pub(super) const ECHO: u8 = 1;
const TIMING_MARK: u8 = 6;

/// Input with no line end counts as one line for each 128 KiB, so that it is rate-limited too.
const NOISE_BYTES: usize = 128 * 1024;

/// How every SSH client begins.
pub(super) const SSH_START: &[u8] = b"SSH-2.0-";
const TLS_HANDSHAKE: [u8; 2] = [0x16, 0x03];
const HTTP_STARTS: [&[u8]; 8] =
    [b"GET /", b"POST /", b"HEAD /", b"PUT /", b"DELETE /", b"PATCH /", b"OPTIONS ", b"PRI * "];

/// Bad input is an item, never an error: after an error `FramedRead` looks closed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Item {
    Input(Input),
    /// A refusal to send back.
    Reply([u8; 3]),
    /// Ctrl-C: the client hides all output until it has this reply.
    Interrupted([u8; 3]),
    /// A long run of bytes has been dropped.
    Noise,
    /// The stream has begun with [`SSH_START`], and none of the rest has been read.
    Ssh,
    /// The client speaks some other protocol.
    OtherProtocol(Rejection),
}

#[derive(Debug, Default)]
pub(crate) struct TelnetDecoder {
    editor: LineEditor,
    state: State,
    opening: Opening,
    has_sent_command: bool,
    is_interrupted: bool,
    is_offering_echo: bool,
    bytes_since_item: usize,
}

#[derive(Clone, Copy, Debug, Default)]
enum State {
    #[default]
    Data,
    Command,
    Option {
        verb: u8,
    },
    Subnegotiation,
    SubnegotiationCommand,
}

/// Only the start of a stream can show it to be another protocol's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Opening {
    #[default]
    FirstByte,
    MaybeTls,
    FirstLine,
    Past,
}

impl TelnetDecoder {
    /// Whether telnet commands would be understood, and not shown as junk.
    pub(crate) fn is_telnet(&self) -> bool {
        self.has_sent_command || self.editor.last_line_ended_at_cr()
    }

    /// While the offer stands, the client's DO ECHO is an answer, and must not be refused. At any
    /// other time it must be, or a client in character mode stops showing what is typed.
    pub(crate) fn set_offering_echo(&mut self, is_offering: bool) {
        self.is_offering_echo = is_offering;
    }

    pub(crate) fn push(&mut self, byte: u8) -> Option<Item> {
        let (next, item) = match (self.state, byte) {
            (State::Data, IAC) => (State::Command, None),
            (State::Data, _) => (State::Data, self.data(byte)),
            (State::Command, WILL..=DONT) => (State::Option { verb: byte }, None),
            (State::Command, SUBNEGOTIATION) => (State::Subnegotiation, None),
            (State::Command, END_OF_FILE..SUBNEGOTIATION) => (State::Data, self.command(byte)),
            (State::Command, IAC) => (State::Data, self.data(IAC)),
            // Not a command, so it was a Latin-1 `ÿ`, and this byte may be the line's end.
            (State::Command, _) => (State::Data, self.data(IAC).or(self.data(byte))),
            (State::Option { verb }, _) => (State::Data, self.negotiate(verb, byte)),
            (State::Subnegotiation, IAC) => (State::SubnegotiationCommand, None),
            (State::SubnegotiationCommand, SUBNEGOTIATION_END) => (State::Data, None),
            (State::Subnegotiation | State::SubnegotiationCommand, _) => {
                (State::Subnegotiation, None)
            }
        };
        if matches!(next, State::Option { .. } | State::Subnegotiation) {
            self.has_sent_command = true;
        }
        self.state = next;
        if item.is_none() && self.bytes_since_item < NOISE_BYTES {
            self.bytes_since_item += 1;
            return None;
        }
        self.bytes_since_item = 0;
        item.or(Some(Item::Noise))
    }

    fn data(&mut self, byte: u8) -> Option<Item> {
        let input = self.editor.push(byte);
        if self.opening != Opening::Past && self.editor.line() == SSH_START {
            return Some(Item::Ssh);
        }
        if self.opening != Opening::Past
            && let Some(protocol) = self.inspect_opening(byte, input.as_ref())
        {
            return Some(Item::OtherProtocol(protocol));
        }
        input.map(Item::Input)
    }

    fn inspect_opening(&mut self, byte: u8, input: Option<&Input>) -> Option<Rejection> {
        let is_tls = self.opening == Opening::MaybeTls && byte == TLS_HANDSHAKE[1];
        self.opening = match self.opening {
            _ if input.is_some() => Opening::Past,
            Opening::FirstByte if byte == TLS_HANDSHAKE[0] => Opening::MaybeTls,
            _ => Opening::FirstLine,
        };
        // By its start, so that a request line too long to be read whole is still caught.
        let starts_request = HTTP_STARTS.contains(&self.editor.line());
        match input {
            _ if is_tls => Some(Rejection::Tls),
            _ if starts_request => Some(Rejection::Http),
            Some(Input::Line(line)) if line.as_str().contains(" HTTP/1.") => Some(Rejection::Http),
            _ => None,
        }
    }

    fn command(&mut self, command: u8) -> Option<Item> {
        self.has_sent_command = true;
        match command {
            INTERRUPT | BREAK | ABORT | SUSPEND => {
                self.editor.clear();
                self.is_interrupted = true;
                None
            }
            END_OF_FILE => self.editor.end_of_input().map(Item::Input),
            ERASE_CHARACTER => self.data(BACKSPACE),
            ERASE_LINE_COMMAND => self.data(ERASE_LINE),
            _ => None,
        }
    }

    /// Refuses every option. A refusal gets no answer, or the two sides could loop.
    fn negotiate(&mut self, verb: u8, option: u8) -> Option<Item> {
        match (verb, option) {
            (DO, TIMING_MARK) if std::mem::take(&mut self.is_interrupted) => {
                Some(Item::Interrupted([IAC, WONT, option]))
            }
            (DO, ECHO) if self.is_offering_echo => None,
            (DO, _) => Some(Item::Reply([IAC, WONT, option])),
            (WILL, _) => Some(Item::Reply([IAC, DONT, option])),
            _ => None,
        }
    }
}

impl Decoder for TelnetDecoder {
    type Item = Item;
    type Error = io::Error;

    fn decode(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Item>> {
        let mut unread = bytes.iter();
        let item = unread.find_map(|&byte| self.push(byte));
        bytes.advance(bytes.len() - unread.len());
        Ok(item)
    }

    fn decode_eof(&mut self, bytes: &mut BytesMut) -> io::Result<Option<Item>> {
        Ok(self.decode(bytes)?.or_else(|| self.editor.finish().map(Item::Input)))
    }
}

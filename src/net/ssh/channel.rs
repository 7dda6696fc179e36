//! An SSH channel as a session's transport.

use std::io;
use std::pin::Pin;
use std::time::Duration;

use bytes::{Buf, Bytes, BytesMut};
use russh::server::Msg;
use russh::{Channel, ChannelMsg};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use super::echo::EchoingEditor;
use crate::net::{LineEditor, Received, Transport};
use crate::render::Frame;
use crate::session::{Input, Interface};

/// So many bytes that make no line are paced as one line is.
const NOISE_BYTES: usize = 8 * 1024;
/// What a message counts for besides its bytes, so that a flood of small ones is paced too.
const MESSAGE_BYTES: usize = 64;
/// The bytes of one key come together, so an Escape with nothing after it for this long is alone.
const LONGEST_KEY: Duration = Duration::from_millis(100);
/// SSH's number for standard error.
const STANDARD_ERROR: u32 = 1;

pub(super) struct SshChannel {
    channel: Channel<Msg>,
    /// Waits for the client to make room, which `russh::server::Handle::data` would not.
    writer: Pin<Box<dyn AsyncWrite + Send>>,
    editor: Editor,
    unread: Bytes,
    /// It outlives any one write, so that cancelling `receive` loses no echo.
    unsent: BytesMut,
    bytes_since_line: usize,
    last_data: Instant,
    echo_limit: Duration,
    has_input_ended: bool,
    is_closed: bool,
    gone: CancellationToken,
    _protocol: AbortOnDropHandle<()>,
}

enum Editor {
    /// The client sends whole lines, as netcat does.
    Silent(LineEditor),
    /// The client has a terminal: it sends each key, and shows only what comes back.
    Echoing(Box<EchoingEditor>),
}

impl SshChannel {
    /// `gone` is cancelled when the protocol's task ends.
    pub(super) fn new(
        channel: Channel<Msg>,
        columns: Option<u32>,
        protocol: AbortOnDropHandle<()>,
        gone: CancellationToken,
    ) -> Self {
        let editor = match columns {
            Some(columns) => Editor::Echoing(Box::new(EchoingEditor::new(columns))),
            None => Editor::Silent(LineEditor::default()),
        };
        Self {
            writer: Box::pin(channel.make_writer()),
            channel,
            editor,
            unread: Bytes::new(),
            unsent: BytesMut::new(),
            bytes_since_line: 0,
            last_data: Instant::now(),
            echo_limit: Duration::MAX,
            has_input_ended: false,
            is_closed: false,
            gone,
            _protocol: protocol,
        }
    }

    /// How long a client may go without reading its echo.
    pub(super) fn limit_echo_to(&mut self, limit: Duration) {
        self.echo_limit = limit;
    }

    /// Whether everything has been sent, and the client told that there is no more.
    pub(super) fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn client_gone(&self) -> impl Future<Output = ()> + Send + '_ {
        self.gone.cancelled()
    }

    /// Ends as a failed program does. The caller limits the time.
    pub(super) async fn refuse(mut self, message: &str) {
        let _ = self.channel.extended_data_bytes(STANDARD_ERROR, message.to_owned()).await;
        self.exit(1).await;
    }

    async fn exit(&mut self, status: u32) {
        let _ = self.channel.exit_status(status).await;
        let _ = self.channel.eof().await;
        self.is_closed = self.channel.close().await.is_ok();
        self.client_gone().await;
    }

    /// Works through what has arrived, up to the end of a line.
    fn next_input(&mut self) -> Option<Input> {
        let mut bytes = self.unread.iter();
        let input = match &mut self.editor {
            Editor::Silent(editor) => bytes.find_map(|&byte| editor.push(byte)),
            Editor::Echoing(editor) => {
                let input = bytes.find_map(|&byte| editor.push(byte));
                self.unsent.extend_from_slice(editor.take_output().as_bytes());
                input
            }
        };
        self.unread.advance(self.unread.len() - bytes.len());
        input
    }

    fn note(&mut self, message: Option<ChannelMsg>) {
        self.bytes_since_line += MESSAGE_BYTES;
        match (message, &mut self.editor) {
            (Some(ChannelMsg::Data { data }), editor) => {
                if let Editor::Echoing(editor) = editor {
                    if editor.is_after_escape() && self.last_data.elapsed() >= LONGEST_KEY {
                        editor.forget_escape();
                    }
                    self.last_data = Instant::now();
                }
                self.bytes_since_line += data.len();
                self.unread = data;
            }
            (Some(ChannelMsg::WindowChange { col_width, .. }), Editor::Echoing(editor)) => {
                editor.resize(col_width);
            }
            (Some(ChannelMsg::Eof), _) => self.has_input_ended = true,
            // A line that was half typed when the connection broke was never meant to be sent.
            (Some(ChannelMsg::Close) | None, editor) => {
                *editor = Editor::Silent(LineEditor::default());
                self.has_input_ended = true;
            }
            _ => {}
        }
    }

    async fn flush(&mut self) -> io::Result<()> {
        tokio::select! {
            biased;
            sent = self.writer.write_all_buf(&mut self.unsent) => sent?,
            // The writer would go on waiting for room.
            () = self.gone.cancelled() => return Err(io::ErrorKind::BrokenPipe.into()),
        }
        // An idle connection keeps no buffer.
        self.unsent = BytesMut::new();
        Ok(())
    }
}

impl Transport for SshChannel {
    const INTERFACE: Interface = Interface::Lines;

    async fn receive(&mut self) -> Option<Received> {
        loop {
            if let Some(input) = self.next_input() {
                self.bytes_since_line = 0;
                return Some(Received::Input(input));
            }
            if self.has_input_ended {
                let last_line = match &mut self.editor {
                    Editor::Silent(editor) => editor.finish(),
                    Editor::Echoing(editor) => editor.finish(),
                };
                return last_line.map(Received::Input);
            }
            if self.bytes_since_line >= NOISE_BYTES {
                self.bytes_since_line = 0;
                return Some(Received::Housekeeping);
            }
            if !self.unsent.is_empty() {
                timeout(self.echo_limit, self.flush()).await.ok()?.ok()?;
            }
            let message = self.channel.wait().await;
            self.note(message);
        }
    }

    async fn send(&mut self, frame: Frame) -> io::Result<()> {
        match &mut self.editor {
            Editor::Silent(_) => self.unsent.extend_from_slice(frame.text.as_bytes()),
            Editor::Echoing(editor) => {
                let (lines, prompt) = frame.text.split_at(frame.prompt_start);
                editor.show(lines, prompt, frame.asking.as_ref().map(|asking| &asking.prompt));
                self.unsent.extend_from_slice(editor.take_output().as_bytes());
            }
        }
        self.flush().await
    }

    async fn broken(&mut self) {
        self.client_gone().await;
    }

    async fn close(&mut self) {
        let _ = self.flush().await;
        self.exit(0).await;
    }
}

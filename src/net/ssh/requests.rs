//! What an SSH client may ask for: one session, with or without a terminal, and nothing else.
//!
//! Whatever has no method here, such as forwarding a port or an agent, russh refuses by default.

use russh::server::{Auth, ChannelOpenHandle, Handler, Msg, Session, VerifiedPublicKey};
use russh::{Channel, ChannelId, Error, Pty, Sig};
use tokio::sync::oneshot;

/// russh queues a copy of each request for the session, and one request can hold 256 KiB. An
/// ordinary client sends a few hundred bytes of them in all.
const MOST_REQUEST_BYTES: usize = 32 * 1024;

/// A channel whose client has said what it is for.
pub(super) struct Opened {
    pub channel: Channel<Msg>,
    /// The width of the client's terminal, if it has one.
    pub columns: Option<u32>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Play,
    /// A command or a file transfer. It is let this far only to be told why not.
    Command,
}

/// Runs inside the protocol's task, so it waits for nothing.
pub(super) struct Requests {
    /// `None` once the session has begun.
    announce: Option<oneshot::Sender<Opened>>,
    channel: Option<Channel<Msg>>,
    columns: Option<u32>,
    request_bytes: usize,
}

impl Requests {
    pub(super) fn new(announce: oneshot::Sender<Opened>) -> Self {
        Self { announce: Some(announce), channel: None, columns: None, request_bytes: 0 }
    }

    fn begin(&mut self, purpose: Purpose, id: ChannelId, ssh: &mut Session) -> Result<(), Error> {
        let (Some(channel), Some(announce)) = (self.channel.take(), self.announce.take()) else {
            return ssh.channel_failure(id);
        };
        let opened = Opened { channel, columns: self.columns, purpose };
        announce.send(opened).map_err(|_| Error::Disconnect)?;
        ssh.channel_success(id)
    }

    /// An error closes the connection.
    fn count(&mut self, bytes: usize) -> Result<(), Error> {
        self.request_bytes += bytes;
        if self.request_bytes > MOST_REQUEST_BYTES { Err(Error::Disconnect) } else { Ok(()) }
    }
}

impl Handler for Requests {
    type Error = Error;

    async fn auth_none(&mut self, _user: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    /// Some libraries cannot connect without offering a password or a key. Neither is looked at.
    async fn auth_password(&mut self, _user: &str, _password: &str) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    async fn auth_publickey(&mut self, _: &str, _: VerifiedPublicKey<'_>) -> Result<Auth, Error> {
        Ok(Auth::Accept)
    }

    /// A connection holds one place in the server, so it gets one session. A reply that is dropped
    /// is a refusal.
    async fn channel_open_session(
        &mut self,
        channel: Channel<Msg>,
        reply: ChannelOpenHandle,
        _: &mut Session,
    ) -> Result<(), Error> {
        if self.channel.is_none() && self.announce.is_some() {
            self.channel = Some(channel);
            reply.accept().await;
        }
        Ok(())
    }

    async fn pty_request(
        &mut self,
        id: ChannelId,
        terminal_name: &str,
        columns: u32,
        _rows: u32,
        _pixel_width: u32,
        _pixel_height: u32,
        modes: &[(Pty, u32)],
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.count(terminal_name.len() + size_of_val(modes))?;
        self.columns = Some(columns);
        ssh.channel_success(id)
    }

    async fn shell_request(&mut self, id: ChannelId, ssh: &mut Session) -> Result<(), Error> {
        self.begin(Purpose::Play, id, ssh)
    }

    async fn exec_request(
        &mut self,
        id: ChannelId,
        command: &[u8],
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.count(command.len())?;
        self.begin(Purpose::Command, id, ssh)
    }

    async fn subsystem_request(
        &mut self,
        id: ChannelId,
        name: &str,
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.count(name.len())?;
        self.begin(Purpose::Command, id, ssh)
    }

    async fn env_request(
        &mut self,
        id: ChannelId,
        name: &str,
        value: &str,
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.count(name.len() + value.len())?;
        ssh.channel_failure(id)
    }

    async fn x11_request(
        &mut self,
        id: ChannelId,
        _single_connection: bool,
        protocol: &str,
        cookie: &str,
        _screen: u32,
        ssh: &mut Session,
    ) -> Result<(), Error> {
        self.count(protocol.len() + cookie.len())?;
        ssh.channel_failure(id)
    }

    async fn signal(&mut self, _: ChannelId, signal: Sig, _: &mut Session) -> Result<(), Error> {
        match signal {
            Sig::Custom(name) => self.count(name.len()),
            _ => Ok(()),
        }
    }
}

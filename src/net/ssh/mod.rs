//! SSH: the same session as netcat gets, encrypted. It has the game port, and may have its own.
//!
//! SSH itself asks for no credentials here. Players log in at the name prompt, so there is one set
//! of accounts, throttles and limits. Each connection has two tasks: russh's, which speaks the
//! protocol and asks `requests` what to allow, and ours, which runs the session over `channel`.

mod channel;
mod echo;
mod host_key;
mod line;
mod requests;
mod screen;
#[cfg(test)]
mod tests;

use std::io::Cursor;
use std::sync::Arc;
use std::time::Duration;

use russh::server::Config;
use russh::{MethodKind, SshId};
use tokio::io::{AsyncReadExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{Semaphore, oneshot};
use tokio::time::{Instant, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use tokio_util::task::AbortOnDropHandle;

use self::channel::SshChannel;
#[cfg(fuzzing)]
pub(crate) use self::echo::EchoingEditor;
pub(crate) use self::host_key::fingerprint;
use self::requests::{Purpose, Requests};
use super::listener::write_at_once;
use super::{Permit, Services, accept, converse};
use crate::model::{CloseReason, HostKey};

/// The words after the space are a comment, which whoever tries netcat on this port gets to see.
const IDENTIFICATION: &str = "SSH-2.0-Gamehall Connect to this port with ssh";
const NO_COMMANDS: &str = "This is a game server: it runs no commands and transfers no files. Connect with plain ssh.\r\n";
/// How long a client that is being turned away has to shake hands and read why.
const REFUSAL_GRACE: Duration = Duration::from_secs(10);

/// Enough for a packet with a key or a short line in it.
const READ_BUFFER_BYTES: usize = 256;
/// How much a client may send ahead of what the session has read.
const WINDOW_BYTES: u32 = 4096;
/// While a script's lines are answered, the client's acknowledgements queue up behind them. If that
/// queue filled, russh would stop sending as well as reading. `requests` bounds its size in bytes.
const MOST_QUEUED_MESSAGES: usize = 1024;
const MOST_QUEUED_REPLIES: usize = 4;
/// The session's, and one more so that a forwarding is refused as forbidden, not for lack of room.
const MOST_CHANNELS: usize = 2;

/// The host key and the limits that every handshake uses.
pub(super) struct Protocol(Arc<Config>);

impl Protocol {
    pub(super) fn new(key: &HostKey) -> Self {
        let mut config = Config::default();
        config.server_id = SshId::Standard(IDENTIFICATION.into());
        config.keys = vec![host_key::private_key(key)];
        config.methods = [MethodKind::None, MethodKind::PublicKey, MethodKind::Password][..].into();
        config.window_size = WINDOW_BYTES;
        config.maximum_packet_size = WINDOW_BYTES;
        config.channel_buffer_size = MOST_QUEUED_MESSAGES;
        config.event_buffer_size = MOST_QUEUED_REPLIES;
        config.max_channels = MOST_CHANNELS;
        // The server's own limits on logging in, idling and writing apply instead.
        config.inactivity_timeout = None;
        Self(Arc::new(config))
    }
}

/// Serves a port that takes nothing but SSH.
pub(crate) async fn serve(services: Arc<Services>, listener: TcpListener, most_refusing: usize) {
    let hall = &services.hall;
    let refusing = Arc::new(Semaphore::new(most_refusing));
    while let Some((stream, peer)) = accept(&listener, &hall.stopping).await {
        let services = services.clone();
        match services.limiter.admit(peer) {
            Ok(permit) => {
                let login_deadline = Instant::now() + hall.config.limits.login;
                hall.tasks.spawn(serve_one(services, permit, stream, Vec::new(), login_deadline));
            }
            Err(reason) => {
                let message = services.reject(reason);
                // Most clients show nothing that comes before the handshake, so that is the last resort.
                let Ok(place) = refusing.clone().try_acquire_owned() else {
                    write_at_once(&stream, &message);
                    continue;
                };
                tokio::spawn(hall.stopping.clone().run_until_cancelled_owned(async move {
                    turn_away(&services, stream, &message).await;
                    drop(place);
                }));
            }
        }
    }
}

/// Shakes hands with a client for whom there is no room, only to tell it so.
pub(super) async fn turn_away(services: &Services, stream: TcpStream, message: &str) {
    let refuse = async {
        if let Some((channel, _)) = shake_hands(&services.ssh, stream, Vec::new()).await {
            channel.refuse(message).await;
        }
    };
    let _ = timeout(REFUSAL_GRACE, refuse).await;
}

/// Starts the protocol's task. The future that it returns waits for the client to say what it has
/// come for. Dropping that future, or the channel that it gives, closes the connection.
fn shake_hands(
    protocol: &Protocol,
    stream: TcpStream,
    already_read: Vec<u8>,
) -> impl Future<Output = Option<(SshChannel, Purpose)>> + Send + use<> {
    let config = protocol.0.clone();
    let (announce, opened) = oneshot::channel();
    let gone = CancellationToken::new();
    let tell_when_gone = gone.clone().drop_guard();
    let protocol = AbortOnDropHandle::new(tokio::spawn(async move {
        let _tell_when_gone = tell_when_gone;
        // russh reads a packet's length and then its rest. The buffer makes that one system call.
        let (reader, writer) = stream.into_split();
        let reader = BufReader::with_capacity(READ_BUFFER_BYTES, reader);
        let stream = tokio::io::join(Cursor::new(already_read).chain(reader), writer);
        let started = russh::server::start_stream(config, stream, Requests::new(announce));
        // Boxed, or this task would keep room for the large future at each step of its way here.
        let started = Box::pin(started).await.map(|(_, connection)| Box::pin(connection));
        if let Ok(connection) = started {
            let _ = connection.await;
        }
    }));
    async move {
        let opened = opened.await.ok()?;
        Some((SshChannel::new(opened.channel, opened.columns, protocol, gone), opened.purpose))
    }
}

/// `already_read` is whatever the game port has taken from the stream.
pub(super) async fn serve_one(
    services: Arc<Services>,
    mut permit: Permit,
    stream: TcpStream,
    already_read: Vec<u8>,
    login_deadline: Instant,
) {
    let limits = &services.hall.config.limits;
    permit.peer = permit.peer.encrypted();
    let handshake = shake_hands(&services.ssh, stream, already_read);
    // A handshake includes the time that a person takes to check the fingerprint.
    let opened = tokio::select! {
        opened = timeout_at(login_deadline, handshake) => opened.ok().flatten(),
        () = permit.mailbox().closed() => None,
    };
    let Some((mut channel, purpose)) = opened else { return };
    let stopping = &services.hall.stopping;
    if purpose == Purpose::Command {
        services.hall.metrics.refusal("ssh_command");
        tokio::select! {
            _ = timeout(REFUSAL_GRACE, channel.refuse(NO_COMMANDS)) => {}
            () = permit.mailbox().closed() => {}
        }
        return;
    }
    channel.limit_echo_to(limits.write);
    converse(&services, &permit, &mut channel).await;

    // OpenSSH drops what it has not yet passed on if the connection closes first, so a script
    // whose replies are read slowly gets the time that it would have had with netcat.
    let left_by_choice = matches!(permit.mailbox().close_reason(), None | Some(CloseReason::Quit));
    if left_by_choice && channel.is_closed() {
        stopping.run_until_cancelled(timeout(limits.write, channel.client_gone())).await;
    }
}

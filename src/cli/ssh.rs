//! An encrypted connection to a server, which then carries what netcat would.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use russh::ChannelMsg;
use russh::client::{self, Config, Handler};
use russh::keys::{HashAlg, PublicKeyOrCertificate};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::address::Address;
use super::known_hosts;

const LONGEST_WAIT: Duration = Duration::from_secs(15);
const BUFFER_BYTES: usize = 4096;
/// The server ignores it.
const USER_NAME: &str = "play";

/// Returns one end of a pipe whose other end is the session on the server.
pub(super) async fn connect(server: &Address) -> Result<DuplexStream> {
    let opening = timeout(LONGEST_WAIT, open_session(server)).await;
    let (connection, channel) = opening.with_context(|| format!("{server} does not answer"))??;
    let (ours, theirs) = tokio::io::duplex(BUFFER_BYTES);
    tokio::spawn(async move {
        // Either side going away ends this, and the other then sees the end of its input.
        let _ = carry(channel, ours).await;
        drop(connection);
    });
    Ok(theirs)
}

async fn open_session(
    server: &Address,
) -> Result<(client::Handle<HostKeyCheck>, russh::Channel<client::Msg>)> {
    let stream = TcpStream::connect((server.host.as_str(), server.port)).await;
    let stream = stream.with_context(|| format!("cannot reach {server}"))?;
    stream.set_nodelay(true)?;
    // Nobody can come between two programs on one machine, whose test servers change key often.
    let is_elsewhere = !stream.peer_addr()?.ip().to_canonical().is_loopback();
    let check = HostKeyCheck(is_elsewhere.then(|| server.clone()));

    let connecting = client::connect_stream(Arc::new(Config::default()), stream, check).await;
    let mut connection = connecting.map_err(|error| match error.downcast::<russh::Error>() {
        Ok(cause) => anyhow::Error::new(cause).context(format!(
            "{server} does not speak SSH, as the game port of Gamehall 0.4 or later would"
        )),
        Err(refused_key) => refused_key,
    })?;
    let is_let_in = connection.authenticate_none(USER_NAME).await?.success();
    ensure!(is_let_in, "{server} is an SSH server, but not Gamehall");
    let channel = connection.channel_open_session().await?;
    channel.request_shell(false).await?;
    Ok((connection, channel))
}

async fn carry(channel: russh::Channel<client::Msg>, pipe: DuplexStream) -> Result<()> {
    let (mut from_server, to_server) = channel.split();
    let (mut from_user, mut to_user) = tokio::io::split(pipe);
    let send = async {
        let mut bytes = [0; BUFFER_BYTES];
        while let count @ 1.. = from_user.read(&mut bytes).await? {
            to_server.data(&bytes[..count]).await?;
        }
        anyhow::Ok(to_server.eof().await?)
    };
    // The replies go on after the last line has been sent, and say why if one could not be.
    let send_and_wait = async {
        let _ = send.await;
        std::future::pending().await
    };
    let receive = async {
        loop {
            match from_server.wait().await {
                // A full server says so on standard error.
                Some(ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. }) => {
                    to_user.write_all(&data).await?
                }
                Some(ChannelMsg::Eof | ChannelMsg::Close) | None => return Ok(()),
                Some(_) => {}
            }
        }
    };
    tokio::select! {
        ended = receive => ended,
        never = send_and_wait => never,
    }
}

/// Holds the server's address, unless that is this machine.
struct HostKeyCheck(Option<Address>);

impl Handler for HostKeyCheck {
    type Error = anyhow::Error;

    async fn check_server_key(&mut self, key: &PublicKeyOrCertificate) -> Result<bool> {
        if let Some(server) = &self.0 {
            known_hosts::check(server, &key.public_key().fingerprint(HashAlg::Sha256).to_string())?;
        }
        Ok(true)
    }
}

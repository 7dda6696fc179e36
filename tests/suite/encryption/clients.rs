//! Clients for SSH, HTTPS and the play page's WebSocket that need no outside program.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use futures_util::{SinkExt, StreamExt};
use russh::client::{Config, Handle, Handler, Msg};
use russh::keys::{HashAlg, PublicKeyOrCertificate};
use russh::{Channel, ChannelMsg, ChannelStream};
use serde_json::{Value, json};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpStream;
use tokio_rustls::TlsConnector;
use tokio_rustls::client::TlsStream;
use tokio_rustls::rustls::pki_types::CertificateDer;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::{ClientConfig, RootCertStore};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{WebSocketStream, client_async};

use super::certificate_file;
use crate::support::{Raw, soon};

pub(super) const NAME_PROMPT: &[u8] = b"as a guest): ";

/// An SSH connection that has offered no credentials.
pub(super) struct Ssh {
    pub handle: Handle<NoteFingerprint>,
    pub fingerprint: String,
}

pub(super) struct NoteFingerprint(Arc<OnceLock<String>>);

impl Handler for NoteFingerprint {
    type Error = russh::Error;

    async fn check_server_key(
        &mut self,
        key: &PublicKeyOrCertificate,
    ) -> Result<bool, russh::Error> {
        let PublicKeyOrCertificate::PublicKey { key, .. } = key else { return Ok(false) };
        Ok(self.0.set(key.fingerprint(HashAlg::Sha256).to_string()).is_ok())
    }
}

impl Ssh {
    pub(super) async fn connect(server: SocketAddr) -> Self {
        let mut config = Config::default();
        config.nodelay = true;
        // Small, so that a client that does not read soon holds the server's replies back.
        config.window_size = 64 * 1024;
        // If this queue filled first, such a client would stop sending too, and be merely idle.
        config.channel_buffer_size = usize::MAX;
        let seen = Arc::new(OnceLock::new());
        let connecting =
            russh::client::connect(config.into(), server, NoteFingerprint(seen.clone()));
        let mut handle = soon(connecting).await.unwrap();
        assert!(soon(handle.authenticate_none("anyone")).await.unwrap().success());
        Self { handle, fingerprint: seen.get().unwrap().clone() }
    }

    pub(super) async fn channel(&self) -> Channel<Msg> {
        soon(self.handle.channel_open_session()).await.unwrap()
    }

    /// As `ssh -T`, at the name prompt.
    pub(super) async fn without_terminal(&self) -> Raw<ChannelStream<Msg>> {
        Self::greeted(self.channel().await).await
    }

    /// As plain `ssh`, at the name prompt.
    pub(super) async fn with_terminal(&self) -> Raw<ChannelStream<Msg>> {
        let channel = self.channel().await;
        channel.request_pty(true, "xterm", 80, 24, 0, 0, &[]).await.unwrap();
        Self::greeted(channel).await
    }

    async fn greeted(channel: Channel<Msg>) -> Raw<ChannelStream<Msg>> {
        channel.request_shell(true).await.unwrap();
        let mut raw = Raw(channel.into_stream());
        raw.until(NAME_PROMPT).await;
        raw
    }
}

/// All that a channel says up to its close, and its exit status.
pub(super) async fn last_words(mut channel: Channel<Msg>) -> (String, Option<u32>) {
    let (mut bytes, mut status) = (Vec::new(), None);
    while let Some(message) = soon(channel.wait()).await {
        match message {
            ChannelMsg::Data { data } | ChannelMsg::ExtendedData { data, .. } => bytes.extend(data),
            ChannelMsg::ExitStatus { exit_status } => status = Some(exit_status),
            _ => {}
        }
    }
    (text(bytes), status)
}

pub(super) fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

pub(super) async fn plain(server: SocketAddr) -> TcpStream {
    TcpStream::connect(server).await.unwrap()
}

/// Checks the server's certificate as a browser would, for the name `localhost`.
pub(super) async fn secure(stream: TcpStream) -> TlsStream<TcpStream> {
    let mut issuers = RootCertStore::empty();
    issuers.add(CertificateDer::from_pem_file(certificate_file("issuer.crt")).unwrap()).unwrap();
    #[expect(deprecated, reason = "ring is the only provider that is built")]
    let config = ClientConfig::builder().with_root_certificates(issuers).with_no_client_auth();
    let connector = TlsConnector::from(Arc::new(config));
    soon(connector.connect("localhost".try_into().unwrap(), stream)).await.unwrap()
}

/// The whole response, head and body.
pub(super) async fn fetch(
    stream: impl AsyncRead + AsyncWrite + Unpin,
    host: &str,
    path: &str,
) -> String {
    let mut raw = Raw(stream);
    raw.send(
        format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n\r\n").as_bytes(),
    )
    .await;
    raw.rest().await
}

/// A session over `/play`.
pub(super) struct Play<Stream>(WebSocketStream<Stream>);

impl<Stream: AsyncRead + AsyncWrite + Unpin> Play<Stream> {
    /// At the name prompt, or else the status of the refusal.
    pub(super) async fn open(
        stream: Stream,
        host: &str,
        headers: &[(&'static str, &str)],
    ) -> Result<Self, u16> {
        let mut request = format!("ws://{host}/play").into_client_request().unwrap();
        for (name, value) in headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        match soon(client_async(request, stream)).await {
            Ok((socket, _)) => Ok(Self(socket)),
            Err(Error::Http(response)) => Err(response.status().as_u16()),
            Err(other) => panic!("{other}"),
        }
    }

    pub(super) async fn next(&mut self) -> String {
        soon(self.0.next()).await.unwrap().unwrap().to_text().unwrap().to_owned()
    }

    /// Reads the greeting and gives a new name. The reply is where a warning would be.
    pub(super) async fn begin_sign_up(&mut self) -> String {
        let greeting: Value = serde_json::from_str(&self.next().await).unwrap();
        let question = &greeting["question"]["number"];
        let answer = json!({ "type": "answer", "question": question, "text": "newcomer" });
        self.0.send(Message::text(answer.to_string())).await.unwrap();
        let reply = self.next().await;
        assert!(reply.contains("That name is new"), "{reply}");
        reply
    }
}

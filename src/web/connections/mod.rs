//! Accepts HTTP and HTTPS connections. `axum::serve` has no cap on them and no timeouts, so this
//! does it.

mod clear_text;
mod forwarded;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use futures_util::future::{Either, ok};
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_rustls::TlsAcceptor;

use crate::net::{self, Peer, Services, TaskCap};

/// Also how long a TLS handshake may take, and a kept-alive connection may sit idle.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// No connection outlives this, so one that never reads its response cannot stay.
const LIFETIME: Duration = Duration::from_mins(1);
const LAST_RESPONSE_GRACE: Duration = Duration::from_secs(2);
const LARGEST_HEAD_BYTES: usize = 16 * 1024;
/// The first byte of every TLS connection, and of no HTTP request.
const TLS_HANDSHAKE: u8 = 0x16;

/// What serves the web port.
#[derive(Clone)]
struct Port {
    services: Arc<Services>,
    router: Router,
    tls: Option<TlsAcceptor>,
}

/// A request changes nothing and the pages ask again, so a connection can be dropped at any time.
pub(crate) async fn serve(
    services: Arc<Services>,
    listener: TcpListener,
    most: usize,
    tls: Option<TlsAcceptor>,
) {
    let port = Port { router: super::router(services.clone()), services: services.clone(), tls };
    let mut connections = TaskCap::new(most);
    while let Some((stream, peer)) = net::accept(&listener, &services.hall.stopping).await {
        connections.admit(tokio::spawn(port.clone().serve_one(stream, peer))).await;
    }
}

impl Port {
    async fn serve_one(self, stream: TcpStream, peer: Peer) {
        if let Some(tls) = &self.tls {
            let mut first = [0];
            let Ok(Ok(_)) = timeout(HEADER_TIMEOUT, stream.peek(&mut first)).await else { return };
            if first == [TLS_HANDSHAKE] {
                // Boxed, or every plain connection would carry the room for a TLS one.
                let secure = Box::pin(async {
                    if let Ok(Ok(stream)) = timeout(HEADER_TIMEOUT, tls.accept(stream)).await {
                        self.serve_requests(stream, peer.encrypted()).await;
                    }
                });
                return secure.await;
            }
        }
        self.serve_requests(stream, peer).await;
    }

    /// Returns at an upgrade too: a WebSocket is a player, and needs a player's permit instead.
    async fn serve_requests<Stream>(&self, stream: Stream, direct: Peer)
    where
        Stream: AsyncRead + AsyncWrite + Unpin + Send + 'static,
    {
        let services = self.services.clone();
        let router = TowerToHyperService::new(self.router.clone());
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            let trusted = &services.hall.config.server.trusted_proxies;
            let peer = forwarded::client(direct, request.headers(), trusted);
            if !peer.is_encrypted
                && let Some(response) = clear_text::divert(&services, &request)
            {
                return Either::Left(ok(response));
            }
            request.extensions_mut().insert(peer);
            Either::Right(router.call(request))
        });
        let mut connection = pin!(
            http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(HEADER_TIMEOUT)
                .max_buf_size(LARGEST_HEAD_BYTES)
                .half_close(true)
                .serve_connection(TokioIo::new(stream), service)
                .with_upgrades()
        );
        if timeout(LIFETIME, connection.as_mut()).await.is_err() {
            connection.as_mut().graceful_shutdown();
            let _ = timeout(LAST_RESPONSE_GRACE, connection).await;
        }
    }
}

//! Accepts HTTP connections. `axum::serve` has no cap on them and no timeouts, so this does it.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;

use crate::net::{self, Peer, Services, TaskCap};

/// Also how long a kept-alive connection may sit idle.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// No connection outlives this, so one that never reads its response cannot stay.
const LIFETIME: Duration = Duration::from_mins(1);
const LAST_RESPONSE_GRACE: Duration = Duration::from_secs(2);
const LARGEST_HEAD_BYTES: usize = 16 * 1024;

/// A request changes nothing and the pages ask again, so a connection can be dropped at any time.
pub(crate) async fn serve(services: Arc<Services>, listener: TcpListener, most: usize) {
    let router = super::router(services.clone());
    let mut connections = TaskCap::new(most);
    while let Some((stream, address)) = net::accept(&listener, &services.hall.stopping).await {
        connections.admit(tokio::spawn(serve_one(stream, address, router.clone()))).await;
    }
}

/// Returns at an upgrade too: a WebSocket is a player, and needs a player's permit instead.
async fn serve_one(stream: TcpStream, address: IpAddr, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(Peer { address, is_encrypted: false });
        router.call(request)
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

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
use tokio::sync::Semaphore;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

use crate::net::{self, Services};

/// Also how long a kept-alive connection may sit idle.
const HEADER_TIMEOUT: Duration = Duration::from_secs(10);
/// No connection outlives this, so one that never reads its response cannot keep its place.
const LIFETIME: Duration = Duration::from_mins(1);
const LAST_RESPONSE_GRACE: Duration = Duration::from_secs(2);
const LARGEST_HEAD_BYTES: usize = 16 * 1024;
const FULL: &str = "HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Length: 27\r\n\r\n\
    Too many web connections.\r\n";

pub async fn serve(services: Arc<Services>, listener: TcpListener, most: usize) {
    let (hall, places) = (&services.hall, Arc::new(Semaphore::new(most)));
    let router = super::router(services.clone());
    while let Some((stream, address)) = net::accept(&listener, &hall.stopping).await {
        let Ok(place) = places.clone().try_acquire_owned() else {
            hall.metrics.refusal("web_full");
            net::refuse(&stream, FULL);
            continue;
        };
        let (router, stopping) = (router.clone(), hall.stopping.clone());
        hall.tasks.spawn(async move {
            serve_one(stream, address, router, &stopping).await;
            drop(place);
        });
    }
}

/// Returns at an upgrade too: a WebSocket is a player, and counts at the door instead.
async fn serve_one(
    stream: TcpStream,
    address: IpAddr,
    router: Router,
    stopping: &CancellationToken,
) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(address);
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
    let ended = timeout(LIFETIME, stopping.run_until_cancelled(connection.as_mut())).await;
    if !matches!(ended, Ok(Some(_))) {
        connection.as_mut().graceful_shutdown();
        let _ = timeout(LAST_RESPONSE_GRACE, connection).await;
    }
}

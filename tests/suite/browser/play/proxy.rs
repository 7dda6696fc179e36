//! A link between a browser and the server that a test can stall and cut, like bad Wi-Fi.

use std::io;
use std::net::SocketAddr;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_util::task::AbortOnDropHandle;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Traffic {
    Flows,
    /// Nothing is lost, and nothing arrives until the traffic flows again.
    Stalls,
    /// The server hears the browser, but its replies are held up.
    StallsOneWay,
    /// Every connection is closed, and so is each new one.
    IsCut,
}

pub(super) struct Proxy {
    pub address: SocketAddr,
    traffic: watch::Sender<Traffic>,
    _accepting: AbortOnDropHandle<()>,
}

impl Proxy {
    pub(super) async fn to(server: SocketAddr) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let address = listener.local_addr().unwrap();
        let (traffic, watcher) = watch::channel(Traffic::Flows);
        let accepting = tokio::spawn(async move {
            while let Ok((browser, _)) = listener.accept().await {
                tokio::spawn(relay(browser, server, watcher.clone()));
            }
        });
        Self { address, traffic, _accepting: AbortOnDropHandle::new(accepting) }
    }

    pub(super) fn set(&self, traffic: Traffic) {
        self.traffic.send_replace(traffic);
    }
}

async fn relay(mut browser: TcpStream, server: SocketAddr, mut traffic: watch::Receiver<Traffic>) {
    let Ok(mut server) = TcpStream::connect(server).await else { return };
    let (from_browser, to_browser) = browser.split();
    let (from_server, to_server) = server.split();
    let up =
        copy(from_browser, to_server, traffic.clone(), &[Traffic::Flows, Traffic::StallsOneWay]);
    let down = copy(from_server, to_browser, traffic.clone(), &[Traffic::Flows]);
    tokio::select! {
        biased;
        _ = traffic.wait_for(|traffic| *traffic == Traffic::IsCut) => {}
        _ = up => {}
        _ = down => {}
    }
}

async fn copy(
    mut from: ReadHalf<'_>,
    mut to: WriteHalf<'_>,
    mut traffic: watch::Receiver<Traffic>,
    passes_when: &[Traffic],
) -> io::Result<()> {
    let mut buffer = vec![0; 16 * 1024];
    loop {
        let length = from.read(&mut buffer).await?;
        let is_open = traffic.wait_for(|traffic| passes_when.contains(traffic)).await.is_ok();
        if length == 0 || !is_open {
            return Ok(());
        }
        to.write_all(&buffer[..length]).await?;
    }
}

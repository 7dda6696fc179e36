//! Wires the parts together: start, and graceful stop.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::task::{JoinError, JoinHandle};
use tokio_util::sync::DropGuard;

use crate::accounts::Accounts;
use crate::config::{Config, Web};
use crate::hall::{Dealer, Hall};
use crate::net::{self, Addresses, Budget, ConnectionLimiter, Services};
use crate::store::StoreError;
use crate::web;

/// How long a stop waits for connections, leaving time for the last commit within five seconds.
const STOP_DEADLINE: Duration = Duration::from_secs(3);

/// A running server. Dropping it stops it in the background; [`Server::stop`] also waits.
pub struct Server {
    services: Arc<Services>,
    address: SocketAddr,
    web_address: Option<SocketAddr>,
    stop_on_drop: DropGuard,
    stopped: JoinHandle<()>,
}

/// Why a server did not start. The message names the port or file, and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StartError(Cause);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("cannot listen on {address}: {cause}; choose another address with {flag}")]
    Listen { address: SocketAddr, flag: &'static str, cause: io::Error },
    #[error("cannot open the loopback port for admin commands: {0}")]
    Control(io::Error),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error(transparent)]
    Load(#[from] JoinError),
}

impl Server {
    /// Opens the data folder and starts serving on the current tokio runtime.
    ///
    /// It raises the process's soft limit on open files as far as it can.
    ///
    /// # Errors
    ///
    /// A port is taken, or the data folder cannot be used or is in use by another server.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        Self::wire(config).await.map_err(StartError)
    }

    /// Where players connect, with the real port if port 0 was asked for.
    #[must_use]
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Where the web pages are served, if they are on.
    #[must_use]
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.web_address
    }

    /// What the `admin` command asks for.
    #[must_use]
    pub fn admin_key(&self) -> &str {
        self.services.accounts.admin_key().reveal()
    }

    /// Tells the players, finishes pending writes and releases the data folder.
    pub async fn stop(self) {
        drop(self.stop_on_drop);
        let _ = self.stopped.await;
    }

    pub(crate) fn addresses(&self) -> &Addresses {
        &self.services.addresses
    }

    async fn wire(config: Config) -> Result<Self, Cause> {
        let descriptors = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let hall = tokio::task::spawn_blocking(|| {
            let dealer = config.seed.map_or(Dealer::Random, Dealer::Seeded);
            Hall::open(config, dealer)
        });
        let hall = hall.await??;
        let server = Self::serve(&hall, descriptors);
        if server.is_err() {
            hall.close().await;
        }
        server
    }

    fn serve(hall: &Arc<Hall>, descriptors: u64) -> Result<Self, Cause> {
        let config = &hall.config;
        let (game, address) = listen(config.server.listen, "--listen")?;
        let web = match config.server.web {
            Some(Web::At(address)) => Some(listen(address, "--web")?),
            Some(Web::Off) | None => None,
        };
        let web_address = web.as_ref().map(|&(_, address)| address);
        let accounts = Arc::new(Accounts::new(hall.clone())?);
        let control = net::bind((Ipv4Addr::LOCALHOST, 0).into()).map_err(Cause::Control)?;
        hall.folder.publish_admin_address(control.local_addr().map_err(Cause::Control)?)?;

        let budget = Budget::new(&config.limits, web.is_some(), descriptors);
        if budget.players < config.limits.connections.get() {
            tracing::warn!(
                players = budget.players,
                "the limit on open files allows fewer connections"
            );
        }
        let services = Arc::new(Services {
            hall: hall.clone(),
            accounts,
            limiter: ConnectionLimiter::new(budget.players, &config.limits, hall.metrics.clone()),
            addresses: Addresses::new(&config.server, address, web_address),
        });
        hall.start_deadline_tasks();
        hall.tasks.spawn(net::serve_terminals(services.clone(), game, budget.refusing));
        hall.tasks.spawn(net::control::serve(services.clone(), control));
        if let Some((listener, _)) = web {
            hall.tasks.spawn(web::serve(services.clone(), listener, budget.web));
        }
        let stopped = tokio::spawn(stop_when_asked(services.clone()));
        let stop_on_drop = hall.stopping.clone().drop_guard();
        Ok(Self { services, address, web_address, stop_on_drop, stopped })
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("address", &self.address).finish_non_exhaustive()
    }
}

fn listen(address: SocketAddr, flag: &'static str) -> Result<(TcpListener, SocketAddr), Cause> {
    let bound =
        net::bind(address).and_then(|listener| listener.local_addr().map(|at| (listener, at)));
    bound.map_err(|cause| Cause::Listen { address, flag, cause })
}

async fn stop_when_asked(services: Arc<Services>) {
    let hall = &services.hall;
    hall.stopping.cancelled().await;
    services.limiter.shut();
    hall.tasks.close();
    if tokio::time::timeout(STOP_DEADLINE, hall.tasks.wait()).await.is_err() {
        tracing::warn!(tasks = hall.tasks.len(), "stopping without waiting any longer");
    }
    hall.close().await;
}

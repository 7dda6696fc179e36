//! Wires the parts together: start, and graceful stop.

use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::task::{JoinError, JoinHandle};
use tokio_util::sync::DropGuard;

use crate::accounts::Accounts;
use crate::config::{Config, HalfOfTls};
use crate::hall::{Dealer, Hall};
use crate::model::PlainText;
use crate::net::tls::{Tls, TlsError};
use crate::net::{self, Addresses, Budget, Ports, Services};
use crate::store::StoreError;
use crate::web;

/// How long a stop waits for connections, leaving time for the last commit within five seconds.
const STOP_DEADLINE: Duration = Duration::from_secs(3);

/// A running server. Dropping it stops it in the background; [`Server::stop`] also waits.
pub struct Server {
    services: Arc<Services>,
    ports: Ports,
    stop_on_drop: DropGuard,
    stopped: JoinHandle<()>,
}

/// Why a server did not start. The message names the port or file, and the cause.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct StartError(Cause);

/// An admin command that was refused. The message is what `gamehall admin` would print.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct AdminError(String);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("cannot listen on {address}: {cause}; choose another address with {flag}")]
    Listen { address: SocketAddr, flag: &'static str, cause: io::Error },
    #[error("cannot open the loopback port for admin commands: {0}")]
    Control(io::Error),
    #[error(transparent)]
    Settings(#[from] HalfOfTls),
    #[error(transparent)]
    Tls(#[from] TlsError),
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
    /// A port is taken, the data folder cannot be used or is in use by another server, or the TLS
    /// certificate cannot be used.
    pub async fn start(config: Config) -> Result<Self, StartError> {
        Self::wire(config).await.map_err(StartError)
    }

    /// Where players connect, with the real port if port 0 was asked for.
    #[must_use]
    pub fn address(&self) -> SocketAddr {
        self.ports.game
    }

    /// Where the web pages are served, if they are on.
    #[must_use]
    pub fn web_address(&self) -> Option<SocketAddr> {
        self.ports.web
    }

    /// The port that takes only `ssh`, if the `ssh` key has asked for one. `ssh` also connects to
    /// [`Server::address`].
    #[must_use]
    pub fn ssh_address(&self) -> Option<SocketAddr> {
        self.ports.ssh
    }

    /// What the `admin` command asks for.
    #[must_use]
    pub fn admin_key(&self) -> &str {
        self.services.accounts.admin_key().reveal()
    }

    /// Runs a command as `gamehall admin` does, and returns what that would print.
    ///
    /// # Errors
    ///
    /// The command was refused.
    pub async fn admin(&self, command: &str) -> Result<String, AdminError> {
        let reply = net::control::run(&self.services, &PlainText::new(command)).await;
        if reply.refused {
            Err(AdminError(reply.text.trim_end().to_owned()))
        } else {
            Ok(reply.text)
        }
    }

    /// Tells the players, finishes pending writes and releases the data folder.
    pub async fn stop(self) {
        drop(self.stop_on_drop);
        let _ = self.stopped.await;
    }

    pub(crate) fn addresses(&self) -> &Addresses {
        &self.services.addresses
    }

    pub(crate) fn copy_before_upgrade(&self) -> Option<&Path> {
        self.services.hall.copy_before_upgrade.as_deref()
    }

    async fn wire(config: Config) -> Result<Self, Cause> {
        config.server.check()?;
        let tls = config.server.tls_files().map(|(certificate, key)| Tls::load(certificate, key));
        let tls = tls.transpose()?;
        let descriptors = rlimit::increase_nofile_limit(u64::MAX).unwrap_or(u64::MAX);
        let hall = tokio::task::spawn_blocking(|| {
            let dealer = config.seed.map_or(Dealer::Random, Dealer::Seeded);
            Hall::open(config, dealer)
        });
        let hall = hall.await??;
        if let Some(copy) = &hall.copy_before_upgrade {
            tracing::info!(copy = %copy.display(), "upgraded the database, and kept a copy first");
        }
        let server = Self::serve(&hall, descriptors, tls);
        if server.is_err() {
            hall.close().await;
        }
        server
    }

    fn serve(hall: &Arc<Hall>, descriptors: u64, tls: Option<Tls>) -> Result<Self, Cause> {
        let config = &hall.config;
        // First, so that a script that has waited for the game port can use `gamehall admin`.
        let accounts = Arc::new(Accounts::new(hall.clone())?);
        let control = net::bind((Ipv4Addr::LOCALHOST, 0).into()).map_err(Cause::Control)?;
        hall.folder.publish_admin_address(control.local_addr().map_err(Cause::Control)?)?;

        let (game, game_address) = listen(config.server.listen, "--listen")?;
        let web = config.server.web_address().map(|address| listen(address, "--web"));
        let (web, web_address) = web.transpose()?.unzip();
        let ssh = config.server.ssh.address().map(|address| listen(address, "--ssh"));
        let (ssh, ssh_address) = ssh.transpose()?.unzip();
        let ports = Ports { game: game_address, web: web_address, ssh: ssh_address };
        let addresses = Addresses::new(&config.server, ports, Some(&hall.ssh_host_key));
        if let Some((tls, url)) = tls.as_ref().zip(addresses.url.as_deref()) {
            warn_if_misnamed(tls, url);
        }

        addresses.publish(&hall.folder);
        if let Some(url) = &addresses.url {
            hall.web_url.get_or_init(|| url.clone());
        }
        accounts.offer_ssh(addresses.ssh_command().to_owned());

        let budget = Budget::new(&config.limits, web.is_some(), descriptors);
        if budget.players < config.limits.connections.get() {
            tracing::warn!(
                players = budget.players,
                "the limit on open files allows fewer connections"
            );
        }
        let services = Arc::new(Services::new(accounts, hall.clone(), budget.players, addresses));
        hall.start_deadline_tasks();
        let refusing_each = if ssh.is_some() { budget.refusing / 2 } else { budget.refusing };
        hall.tasks.spawn(net::serve_game_port(services.clone(), game, refusing_each));
        if let Some(listener) = ssh {
            hall.tasks.spawn(net::ssh::serve(services.clone(), listener, refusing_each));
        }
        hall.tasks.spawn(net::control::serve(services.clone(), control));
        if let Some(listener) = web {
            let tls = tls.map(|tls| tls.acceptor);
            hall.tasks.spawn(web::serve(services.clone(), listener, budget.web, tls));
        }
        let stopped = tokio::spawn(stop_when_asked(services.clone()));
        let stop_on_drop = hall.stopping.clone().drop_guard();
        Ok(Self { services, ports, stop_on_drop, stopped })
    }
}

impl std::fmt::Debug for Server {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Server").field("address", &self.address()).finish_non_exhaustive()
    }
}

fn listen(address: SocketAddr, flag: &'static str) -> Result<(TcpListener, SocketAddr), Cause> {
    let bound =
        net::bind(address).and_then(|listener| listener.local_addr().map(|at| (listener, at)));
    bound.map_err(|cause| Cause::Listen { address, flag, cause })
}

fn warn_if_misnamed(tls: &Tls, url: &str) {
    let uri = url.parse::<hyper::Uri>().unwrap_or_default();
    if let Some(host) = uri.host().filter(|host| !tls.is_for(host)) {
        tracing::warn!(
            "the certificate is not for {host}; set public_url to the name that it is for"
        );
    }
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

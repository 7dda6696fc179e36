//! Serving until a signal says to stop.

use std::io::{self, IsTerminal};
use std::net::SocketAddr;
use std::path::Path;

use anyhow::{Context, Result};
use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;

use crate::config::{Config, Web};
use crate::server::Server;

pub(super) async fn serve(mut config: Config, config_file: Option<&Path>) -> Result<()> {
    tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder().with_default_directive(LevelFilter::INFO.into()).from_env_lossy(),
        )
        .with_writer(io::stderr)
        .with_ansi(io::stderr().is_terminal())
        .with_target(false)
        // Otherwise a log on a full disk is reported with `eprintln!`, which panics.
        .log_internal_errors(false)
        .init();
    if config.seed.is_some() {
        tracing::warn!("--seed makes casual games predictable; use it only for tests");
    }
    if config.server.web.is_none() {
        config.server.web = Some(Web::At(next_port(config.server.listen)?));
    }
    // Before the banner, so that whoever has read it can send a signal at once.
    let stop_signal = stop_signal().context("cannot listen for signals")?;
    let server = Server::start(config.clone()).await?;
    if let Err(cause) = super::print(&banner(&server, &config, config_file)) {
        tracing::warn!("{cause:#}");
    }
    stop_signal.await;
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}

fn next_port(mut address: SocketAddr) -> Result<SocketAddr> {
    if address.port() != 0 {
        address.set_port(
            address.port().checked_add(1).context("give the web pages a port with --web")?,
        );
    }
    Ok(address)
}

fn banner(server: &Server, config: &Config, config_file: Option<&Path>) -> String {
    let addresses = server.addresses();
    let mut ways = vec![addresses.command("nc"), addresses.command("telnet")];
    ways.extend(addresses.play_url());
    let data = std::path::absolute(&config.server.data).unwrap_or(config.server.data.clone());
    format!(
        "{} is open. Classmates connect with any of:\n\n    {}\n\n\
         Scoreboard:    {}\n\
         Listening on:  {}{}\n\
         Configuration: {}\n\
         Data folder:   {}\n\
         Stop with Ctrl-C.\n",
        config.server.name,
        ways.join("\n    "),
        addresses.url.as_ref().map_or("off".into(), |url| format!("{url}/")),
        server.address(),
        server.web_address().map(|web| format!(" and {web}")).unwrap_or_default(),
        config_file.map_or("built-in defaults".into(), |path| path.display().to_string()),
        data.display(),
    )
}

#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

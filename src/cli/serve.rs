//! Serving until a signal says to stop.

use std::path::Path;
use std::thread;

use anyhow::{Context, Result};

use super::backups::upgrade_note;
use super::log::Log;
use super::signals::stop_signal;
use crate::config::Config;
use crate::server::Server;

pub(super) async fn serve(config: Config, config_file: Option<&Path>) -> Result<()> {
    let log = Log::start()?;
    let result = serve_until_stopped(config, config_file).await;
    log.finish();
    result
}

async fn serve_until_stopped(mut config: Config, config_file: Option<&Path>) -> Result<()> {
    if config.seed.is_some() {
        tracing::warn!("--seed makes casual games predictable; use it only for tests");
    }
    let web = config.server.web_or_next_port().context("give the web pages a port with --web")?;
    config.server.web = Some(web);
    // Before the banner, so that whoever has read it can send a signal at once.
    let stop_signal = stop_signal().context("cannot listen for signals")?;
    let server = Server::start(config.clone()).await?;
    print_without_waiting(banner(&server, &config, config_file))?;
    stop_signal.await;
    tracing::info!("stopping");
    server.stop().await;
    Ok(())
}

/// The terminal may be paused. The runtime waits for its own blocking threads when it stops, so
/// this takes a plain one.
fn print_without_waiting(text: String) -> Result<()> {
    let print = move || {
        if let Err(cause) = super::print(&text) {
            tracing::warn!("{cause:#}");
        }
    };
    thread::Builder::new().spawn(print).context("cannot print the banner")?;
    Ok(())
}

fn banner(server: &Server, config: &Config, config_file: Option<&Path>) -> String {
    let addresses = server.addresses();
    let mut ways = addresses.terminal_commands();
    ways.push(format!("gamehall connect {}", addresses.game));
    ways.extend(addresses.play_url());
    let mut ssh = String::new();
    if let Some(address) = server.ssh_address() {
        ssh += &format!("SSH on:        {address}\n");
    }
    if let Some(key) = &addresses.ssh_fingerprint {
        ssh += &format!("SSH host key:  {key}\n");
    }
    let data = std::path::absolute(&config.server.data).unwrap_or(config.server.data.clone());
    let others = match addresses.other_hosts.join(", ") {
        none if none.is_empty() => none,
        hosts => format!("If that fails, this machine is also {hosts}.\n\n"),
    };
    let upgrade = server.copy_before_upgrade().map(upgrade_note).unwrap_or_default();
    format!(
        "{upgrade}{} is open. Classmates connect with any of:\n\n    {}\n\n\
         {others}\
         Scoreboard:    {}\n\
         Listening on:  {}{}\n\
         {ssh}\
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

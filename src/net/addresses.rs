//! The ways in to tell classmates about.

use std::net::{IpAddr, SocketAddr};

use serde::{Deserialize, Serialize};

use super::{interfaces, ssh};
use crate::config::{Endpoint, ServerConfig};
use crate::model::HostKey;
use crate::render::json;
use crate::store::{DataFolder, Database, StoreError};

/// Where a server listens.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ports {
    pub game: SocketAddr,
    pub web: Option<SocketAddr>,
    pub ssh: Option<SocketAddr>,
}

/// What the banner, the pages and the slips show. The server stores it as JSON at each start, since
/// flags and the network go into it, and a slip printed later must say the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Addresses {
    ssh_command: String,
    /// With netcat and telnet, unless `encrypted_only` keeps them out.
    commands_in_clear: Vec<String>,
    /// The game port as `HOST:PORT`.
    pub game: String,
    /// With no slash at the end. `None` when the web pages are off.
    pub url: Option<String>,
    play_url: Option<String>,
    /// `None` until a server has made its key.
    pub ssh_fingerprint: Option<String>,
    /// This machine's other addresses, when the one that is shown was a guess among them.
    #[serde(skip)]
    pub other_hosts: Vec<String>,
}

impl Addresses {
    pub(crate) fn new(config: &ServerConfig, ports: Ports, host_key: Option<&HostKey>) -> Self {
        let (lan, others) = interfaces::lan_address();
        let public = config.public_address.as_deref().and_then(|address| address.rsplit_once(':'));
        let host_of = |bound: SocketAddr| match public {
            Some((host, _)) => host.trim_matches(['[', ']']).to_owned(),
            None if bound.ip().is_unspecified() => IpAddr::from(lan).to_string(),
            None => bound.ip().to_string(),
        };

        let host = host_of(ports.game);
        let port = public.map_or(ports.game.port().to_string(), |(_, port)| port.to_owned());
        let ssh_command = match ports.ssh {
            Some(ssh) => format!("ssh -p {} {}", ssh.port(), host_of(ssh)),
            None => format!("ssh -p {port} {host}"),
        };
        let in_clear = if config.encrypted_only { &[][..] } else { &["nc", "telnet"] };
        let commands_in_clear =
            in_clear.iter().map(|program| format!("{program} {host} {port}")).collect();

        let url = ports.web.map(|web| match &config.public_url {
            Some(url) => url.clone(),
            None => url_of(config.has_tls(), &host_of(web), web.port()),
        });
        // With TLS on, an `http` address leads to the `https` one.
        let can_play =
            |url: &&String| !config.encrypted_only || config.has_tls() || url.starts_with("https:");
        let play_url = url.as_ref().filter(can_play).map(|url| format!("{url}/play"));

        let mut other_hosts = Vec::new();
        let mut bound = [Some(ports.game), ports.web, ports.ssh].into_iter().flatten();
        if public.is_none() && bound.any(|address| address.ip().is_unspecified()) {
            other_hosts.extend(others.iter().map(ToString::to_string));
        }
        Self {
            ssh_command,
            commands_in_clear,
            game: with_port(&host, port),
            url,
            play_url,
            ssh_fingerprint: host_key.map(ssh::fingerprint),
            other_hosts,
        }
    }

    /// Stores these for `last_published`. A server can run without that, so a failure is only logged.
    pub(crate) fn publish(&self, folder: &DataFolder) {
        if let Err(cause) = Database::record_ways_in(folder, &json::to_text(self)) {
            tracing::warn!(%cause, "cannot store the addresses, so slips may show older ones");
        }
    }

    /// What the latest server on this database offered or, if none has run, what one would offer.
    pub(crate) fn last_published(
        database: &Database,
        config: &ServerConfig,
    ) -> Result<Self, StoreError> {
        if let Some(stored) = database.ways_in()?.and_then(|json| serde_json::from_str(&json).ok())
        {
            return Ok(stored);
        }
        let ports = Ports {
            game: config.listen,
            web: config.web_or_next_port().and_then(Endpoint::address),
            ssh: config.ssh.address(),
        };
        Ok(Self::new(config, ports, database.ssh_host_key()?.as_ref()))
    }

    /// `None` when nobody can play in a browser.
    pub(crate) fn play_url(&self) -> Option<String> {
        self.play_url.clone()
    }

    pub(crate) fn ssh_command(&self) -> &str {
        &self.ssh_command
    }

    /// What classmates can type in a terminal to connect, the best way first.
    pub(crate) fn terminal_commands(&self) -> Vec<String> {
        [&self.ssh_command].into_iter().chain(&self.commands_in_clear).cloned().collect()
    }
}

fn url_of(has_tls: bool, host: &str, port: u16) -> String {
    let scheme = if has_tls { "https" } else { "http" };
    format!("{scheme}://{}", with_port(host, port))
}

fn with_port(host: &str, port: impl std::fmt::Display) -> String {
    if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Config;
    use crate::hall::{Dealer, Hall};

    #[tokio::test]
    async fn the_latest_servers_ways_in_beat_those_of_the_configuration() {
        let folder = tempfile::tempdir().unwrap();
        let settings = "[server]\npublic_address = 'lab.example:4000'\nssh = '[::]:4022'";
        let config = Config::from_toml(settings).unwrap().data(folder.path());
        let published = || {
            let database = Database::open_read_only(&DataFolder::new(folder.path())).unwrap();
            Addresses::last_published(&database, &config.server).unwrap()
        };

        let hall = Hall::open(config.clone(), Dealer::Random).unwrap();
        let planned = published();
        assert_eq!(planned.ssh_command, "ssh -p 4022 lab.example");
        assert_eq!(planned.play_url().unwrap(), "http://lab.example:4001/play");
        assert_eq!(planned.ssh_fingerprint, Some(ssh::fingerprint(&hall.ssh_host_key)));

        let ports = Ports { game: "[::1]:5000".parse().unwrap(), web: None, ssh: None };
        let offered = Addresses::new(&ServerConfig::default(), ports, None);
        offered.publish(&hall.folder);
        assert_eq!(
            published().terminal_commands(),
            ["ssh -p 5000 ::1", "nc ::1 5000", "telnet ::1 5000"]
        );
        assert_eq!(published(), offered);
        hall.close().await;
    }
}

//! The addresses to give to classmates.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use crate::config::ServerConfig;

/// Interfaces that lead only to this machine's containers and virtual machines.
const INWARD_INTERFACES: [&str; 5] = ["docker", "br-", "veth", "virbr", "vmnet"];

#[derive(Clone, Debug)]
pub(crate) struct Addresses {
    host: String,
    port: String,
    /// With no slash at the end. `None` when the web pages are off.
    pub url: Option<String>,
    /// `None` when SSH is off.
    pub ssh_fingerprint: Option<String>,
}

impl Addresses {
    pub(crate) fn new(config: &ServerConfig, game: SocketAddr, web: Option<SocketAddr>) -> Self {
        let public = config.public_address.as_deref().and_then(|address| address.rsplit_once(':'));
        let url = web.map(|web| match (&config.public_url, public) {
            (Some(url), _) => url.clone(),
            (None, Some((host, _))) => format!("http://{host}:{}", web.port()),
            (None, None) => format!("http://{}", SocketAddr::new(reachable(web.ip()), web.port())),
        });
        let (host, port) = match public {
            Some((host, port)) => (host.trim_matches(['[', ']']).to_owned(), port.to_owned()),
            None => (reachable(game.ip()).to_string(), game.port().to_string()),
        };
        Self { host, port, url, ssh_fingerprint: None }
    }

    pub(crate) fn play_url(&self) -> Option<String> {
        self.url.as_ref().map(|url| format!("{url}/play"))
    }

    /// What classmates can type in a terminal to connect, the best way first. It may be empty.
    pub(crate) fn terminal_commands(&self) -> Vec<String> {
        vec![self.command("nc"), self.command("telnet")]
    }

    /// The command line for `nc` or `telnet`.
    pub(crate) fn command(&self, program: &str) -> String {
        format!("{program} {} {}", self.host, self.port)
    }
}

/// For "every address", the one that others on the LAN most likely can reach.
fn reachable(bound: IpAddr) -> IpAddr {
    if !bound.is_unspecified() {
        return bound;
    }
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let outward = interfaces.iter().filter(|one| {
        let is_inward = INWARD_INTERFACES.iter().any(|name| one.name.starts_with(name));
        one.ip().is_ipv4() && !one.is_loopback() && !one.is_link_local() && !is_inward
    });
    outward.map(if_addrs::Interface::ip).next().unwrap_or(Ipv4Addr::LOCALHOST.into())
}

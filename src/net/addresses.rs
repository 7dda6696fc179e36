//! The addresses to give to classmates.

use std::net::{IpAddr, SocketAddr};

use super::interfaces;
use crate::config::ServerConfig;

#[derive(Clone, Debug)]
pub(crate) struct Addresses {
    host: String,
    port: String,
    /// With no slash at the end. `None` when the web pages are off.
    pub url: Option<String>,
    /// `None` when SSH is off.
    pub ssh_fingerprint: Option<String>,
    /// This machine's other addresses, when the one that is shown was a guess among them.
    pub other_hosts: Vec<String>,
}

impl Addresses {
    pub(crate) fn new(config: &ServerConfig, game: SocketAddr, web: Option<SocketAddr>) -> Self {
        let public = config.public_address.as_deref().and_then(|address| address.rsplit_once(':'));
        let (lan, others) = interfaces::lan_address();
        let reachable = |bound: IpAddr| if bound.is_unspecified() { lan.into() } else { bound };
        let url = web.map(|web| match (&config.public_url, public) {
            (Some(url), _) => url.clone(),
            (None, Some((host, _))) => format!("http://{host}:{}", web.port()),
            (None, None) => format!("http://{}", SocketAddr::new(reachable(web.ip()), web.port())),
        });
        let (host, port) = match public {
            Some((host, port)) => (host.trim_matches(['[', ']']).to_owned(), port.to_owned()),
            None => (reachable(game.ip()).to_string(), game.port().to_string()),
        };
        let mut other_hosts = Vec::new();
        if public.is_none() && game.ip().is_unspecified() {
            other_hosts.extend(others.iter().map(ToString::to_string));
        }
        Self { host, port, url, ssh_fingerprint: None, other_hosts }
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

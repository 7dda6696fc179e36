//! The `[server]` section: where the server listens, and what it tells classmates.

use std::net::{Ipv6Addr, SocketAddr};
use std::path::{Path, PathBuf};

use ipnet::IpNet;
use jiff::tz::TimeZone;
use serde::Deserialize;

use super::values::{self, Endpoint};
use crate::model::PlainText;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ServerConfig {
    #[serde(deserialize_with = "values::server_name")]
    pub name: PlainText,
    #[serde(deserialize_with = "values::address")]
    pub listen: SocketAddr,
    /// Unset means off in the library, and the next port up on the command line.
    #[serde(deserialize_with = "values::web")]
    pub web: Option<Endpoint>,
    #[serde(deserialize_with = "values::ssh")]
    pub ssh: Endpoint,
    #[serde(deserialize_with = "values::public_address")]
    pub public_address: Option<String>,
    #[serde(deserialize_with = "values::public_url")]
    pub public_url: Option<String>,
    #[serde(deserialize_with = "values::folder")]
    pub data: PathBuf,
    #[serde(deserialize_with = "values::file")]
    pub tls_certificate: Option<PathBuf>,
    #[serde(deserialize_with = "values::file")]
    pub tls_key: Option<PathBuf>,
    #[serde(deserialize_with = "values::networks")]
    pub trusted_proxies: Vec<IpNet>,
    pub encrypted_only: bool,
    /// Unset means the machine's.
    #[serde(deserialize_with = "values::time_zone")]
    pub time_zone: Option<TimeZone>,
}

#[derive(Debug, thiserror::Error)]
#[error("{set} is set but {unset} is not; HTTPS needs both")]
pub(crate) struct HalfOfTls {
    set: &'static str,
    unset: &'static str,
}

impl Default for ServerConfig {
    fn default() -> Self {
        Self {
            name: PlainText::new("Gamehall"),
            listen: (Ipv6Addr::UNSPECIFIED, 4000).into(),
            web: None,
            ssh: Endpoint::Off,
            public_address: None,
            public_url: None,
            data: "gamehall-data".into(),
            tls_certificate: None,
            tls_key: None,
            trusted_proxies: Vec::new(),
            encrypted_only: false,
            time_zone: None,
        }
    }
}

impl ServerConfig {
    pub(crate) fn check(&self) -> Result<(), HalfOfTls> {
        let (certificate, key) = ("tls_certificate", "tls_key");
        match (&self.tls_certificate, &self.tls_key) {
            (Some(_), None) => Err(HalfOfTls { set: certificate, unset: key }),
            (None, Some(_)) => Err(HalfOfTls { set: key, unset: certificate }),
            _ => Ok(()),
        }
    }

    pub(crate) fn web_address(&self) -> Option<SocketAddr> {
        self.web.and_then(Endpoint::address)
    }

    /// The web port as the command line has it. `None` if it is unset and there is no next port.
    pub(crate) fn web_or_next_port(&self) -> Option<Endpoint> {
        let next = match self.listen.port() {
            0 => Some(0),
            port => port.checked_add(1),
        };
        self.web.or(next.map(|port| {
            let mut address = self.listen;
            address.set_port(port);
            Endpoint::At(address)
        }))
    }

    /// The certificate's file and the key's.
    pub(crate) fn tls_files(&self) -> Option<(&Path, &Path)> {
        self.tls_certificate.as_deref().zip(self.tls_key.as_deref())
    }

    pub(crate) fn has_tls(&self) -> bool {
        self.tls_files().is_some()
    }
}

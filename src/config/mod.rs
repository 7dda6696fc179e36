//! Settings: the defaults, and the file that changes them.

mod server;
mod values;

use std::net::SocketAddr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
pub(crate) use server::{HalfOfTls, ServerConfig};
pub(crate) use values::{
    Endpoint, Signups, parse_address, parse_public_address, parse_public_url, parse_ssh,
};

use crate::model::{Money, Password, PlainText};

/// How a [`Server`](crate::Server) is set up.
///
/// The defaults are those of `config/gamehall.toml`, except that the web pages are off until
/// [`Config::web`] or the `web` key gives them an address.
#[derive(Clone, Debug, Default)]
#[cfg_attr(test, derive(PartialEq))]
pub struct Config {
    pub(crate) server: ServerConfig,
    pub(crate) accounts: AccountsConfig,
    pub(crate) limits: Limits,
    pub(crate) duels: DuelsConfig,
    pub(crate) seed: Option<u64>,
}

/// Apart from [`Config`], so that serde is no part of the public API.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sections {
    server: ServerConfig,
    accounts: AccountsConfig,
    limits: Limits,
    duels: DuelsConfig,
}

/// A setting that cannot be used. The message gives its line and what is allowed.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ConfigError(toml::de::Error);

impl Config {
    /// Reads settings in the form of `config/gamehall.toml`. Keys left out keep their defaults.
    ///
    /// # Errors
    ///
    /// An unknown key or a bad value.
    pub fn from_toml(text: &str) -> Result<Self, ConfigError> {
        let Sections { server, accounts, limits, duels } =
            toml::from_str(text).map_err(ConfigError)?;
        Ok(Self { server, accounts, limits, duels, seed: None })
    }

    /// Where players connect. Port 0 takes any free port.
    #[must_use]
    pub fn listen(mut self, address: impl Into<SocketAddr>) -> Self {
        self.server.listen = address.into();
        self
    }

    /// Turns the web pages on. Port 0 takes any free port.
    #[must_use]
    pub fn web(mut self, address: impl Into<SocketAddr>) -> Self {
        self.server.web = Some(Endpoint::At(address.into()));
        self
    }

    /// The folder for the database and the admin key. It is created if it is missing.
    #[must_use]
    pub fn data(mut self, folder: impl Into<PathBuf>) -> Self {
        self.server.data = folder.into();
        self
    }

    /// Makes casual games repeatable, for tests: a player's deals then follow from the seed, their
    /// name and how many games they have played, in every release.
    #[must_use]
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct AccountsConfig {
    #[serde(deserialize_with = "values::bank")]
    pub starting_bank: Money,
    pub hide_passwords: bool,
    #[serde(deserialize_with = "values::signups")]
    pub signups: Signups,
    #[serde(deserialize_with = "values::code")]
    pub signup_code: Option<Password>,
    #[serde(deserialize_with = "values::question")]
    pub signup_question: Option<PlainText>,
    #[serde(deserialize_with = "values::hash_memory")]
    pub hash_memory_kib: u32,
}

impl Default for AccountsConfig {
    fn default() -> Self {
        Self {
            starting_bank: Money::from_cents(10_000),
            hide_passwords: true,
            signups: Signups::UntilThereIsAClassList,
            signup_code: None,
            signup_question: None,
            hash_memory_kib: 19_456,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Limits {
    pub connections: NonZeroUsize,
    pub connections_per_address: usize,
    pub web_connections: NonZeroUsize,
    pub signups_per_address_per_hour: u32,
    pub lines_per_second: u32,
    pub ranked_games_per_day: u64,
    pub messages_per_ten_seconds: u32,
    pub room_messages_per_second: u32,
    #[serde(deserialize_with = "values::time")]
    pub login: Duration,
    #[serde(deserialize_with = "values::time")]
    pub idle: Duration,
    #[serde(deserialize_with = "values::time_or_zero")]
    pub resume: Duration,
    #[serde(deserialize_with = "values::time")]
    pub write: Duration,
    #[serde(deserialize_with = "values::time")]
    pub guest_idle_when_full: Duration,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            connections: const { NonZeroUsize::new(10_000).unwrap() },
            connections_per_address: 1000,
            web_connections: const { NonZeroUsize::new(2000).unwrap() },
            signups_per_address_per_hour: 1000,
            lines_per_second: 100,
            ranked_games_per_day: 200,
            messages_per_ten_seconds: 5,
            room_messages_per_second: 20,
            login: Duration::from_mins(5),
            idle: Duration::from_hours(2),
            resume: Duration::from_mins(15),
            write: Duration::from_secs(30),
            guest_idle_when_full: Duration::from_mins(1),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct DuelsConfig {
    #[serde(deserialize_with = "values::time")]
    pub challenge: Duration,
    #[serde(deserialize_with = "values::time")]
    pub clock: Duration,
    #[serde(rename = "break", deserialize_with = "values::time_or_zero")]
    pub break_time: Duration,
}

impl Default for DuelsConfig {
    fn default() -> Self {
        let minute = Duration::from_mins(1);
        Self { challenge: minute, clock: minute, break_time: Duration::from_secs(3) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHIPPED: &str = include_str!("../../config/gamehall.toml");

    fn error(text: &str) -> String {
        Config::from_toml(text).unwrap_err().to_string()
    }

    #[test]
    fn the_shipped_file_holds_the_defaults() {
        assert_eq!(Config::from_toml(SHIPPED).unwrap(), Config::default());
    }

    #[test]
    fn the_shipped_file_lists_every_key() {
        // The refusal of an unknown key lists the known ones, each in backquotes.
        let known = |section: &str| -> Vec<String> {
            let message = error(&format!("{section}\nunknown = 1"));
            message.split('`').skip(3).step_by(2).map(str::to_owned).collect()
        };
        assert_eq!(known("").len(), 4);
        for section in known("") {
            for key in known(&format!("[{section}]")) {
                let listed = [format!("\n{key} = "), format!("\n# {key} = ")];
                assert!(listed.iter().any(|line| SHIPPED.contains(line)), "{section}.{key}");
            }
        }
    }

    #[test]
    fn a_file_saved_by_notepad_reads_the_same() {
        let text = SHIPPED.replace("\"Gamehall\"", "\"Lab 4\"");
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(Config::from_toml(&saved).unwrap(), Config::from_toml(&text).unwrap());
    }

    #[test]
    fn a_bad_setting_is_reported_with_its_line_and_cause() {
        for (text, cause) in [
            ("[limits]\nidel = \"1h\"", "unknown field `idel`"),
            ("[limits]\nidle = \"soon\"", "such as \"30s\""),
            ("[limits]\nidle = \"5M\"", "30 days"),
            ("[limits]\nlogin = \"0s\"", "more than zero"),
            ("[limits]\nconnections = 0", "nonzero"),
            ("[server]\nlisten = \"4000\"", "127.0.0.1:4000"),
            ("[server]\npublic_url = \"lab:4001\"", "http://"),
            ("[server]\npublic_url = \"https://lab/games\"", "no path"),
            ("[server]\ndata = \"\"", "folder"),
            ("[server]\nssh = \"4022\"", "0.0.0.0:4022"),
            ("[server]\ntls_key = \"C:\\temp\\new.key\"", "single quotes"),
            ("[server]\ntrusted_proxies = [\"localhost\"]", "\"127.0.0.1\""),
            ("[accounts]\nstarting_bank = \"-1\"", "\"100.00\""),
            ("[accounts]\nhash_memory_kib = 7", "from 8"),
        ] {
            let message = error(text);
            assert!(message.contains("line 2") && message.contains(cause), "{message}");
        }
    }
}

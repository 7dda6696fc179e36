//! Reading and checking single values, for the file and for flags alike.

use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use ipnet::IpNet;
use jiff::tz::TimeZone;
use serde::de::{Deserialize, Deserializer, Error};

use crate::model::{Money, Password, PlainText};

/// Under a month, so that "5M", which reads as five months, is caught.
const LONGEST_TIME: Duration = Duration::from_hours(30 * 24);
const LARGEST_BANK: Money = Money::from_cents(100_000_000_000);

type Parsed<T> = Result<T, &'static str>;

/// Where a port that can be turned off listens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Endpoint {
    Off,
    At(SocketAddr),
}

impl Endpoint {
    pub(crate) fn address(self) -> Option<SocketAddr> {
        match self {
            Self::Off => None,
            Self::At(address) => Some(address),
        }
    }
}

impl FromStr for Endpoint {
    type Err = &'static str;

    fn from_str(text: &str) -> Parsed<Self> {
        match text.trim() {
            off if off.eq_ignore_ascii_case("off") => Ok(Self::Off),
            address => parse_address(address).map(Self::At).map_err(|_| {
                "expected an IP address and a port, such as 127.0.0.1:4001 or [::]:4001, or off"
            }),
        }
    }
}

/// Whether players may make accounts of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Signups {
    Open,
    Closed,
    UntilThereIsAClassList,
}

pub(crate) fn parse_address(text: &str) -> Parsed<SocketAddr> {
    let expected = "expected an IP address and a port, such as 127.0.0.1:4000 or [::]:4000";
    text.trim().parse().map_err(|_| expected)
}

pub(crate) fn parse_ssh(text: &str) -> Parsed<Endpoint> {
    text.parse().map_err(|_| "expected an IP address and a port, such as 0.0.0.0:4022, or off")
}

/// Empty means unset, as an unset variable becomes in a compose file.
pub(crate) fn parse_public_address(text: &str) -> Parsed<Option<String>> {
    let text = text.trim();
    match text.rsplit_once(':') {
        _ if text.is_empty() => Ok(None),
        Some((host, port)) if is_host(host) && port.parse::<u16>().is_ok() => Ok(Some(text.into())),
        _ => Err("expected a host and a port, such as lab.example.edu:4000"),
    }
}

pub(crate) fn parse_public_url(text: &str) -> Parsed<Option<String>> {
    let text = text.trim().trim_end_matches('/');
    match text.split_once("://") {
        _ if text.is_empty() => Ok(None),
        Some(("http" | "https", host)) if is_host(host) => Ok(Some(text.into())),
        _ => Err("expected a URL with no path, such as http://lab.example.edu:4001"),
    }
}

/// One address, or a whole network.
fn parse_network(text: &str) -> Parsed<IpNet> {
    let one = |address: IpAddr| IpNet::from(address.to_canonical());
    let network = text.trim().parse().or_else(|_| text.trim().parse().map(one));
    network
        .map_err(|_| "expected IP addresses or networks, such as [\"127.0.0.1\", \"10.1.2.0/24\"]")
}

fn parse_path(text: &str) -> Parsed<PathBuf> {
    // In "C:\new\table", TOML reads `\n` and `\t` as control characters.
    if text.contains(char::is_control) {
        return Err("write a path with \\ in 'single quotes'");
    }
    Ok(text.into())
}

fn is_host(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || ".-_:[]".contains(c))
}

fn parse_time(text: &str) -> Parsed<Duration> {
    match crate::model::read_duration(text.trim()) {
        Some(time) if time <= LONGEST_TIME => Ok(time),
        _ => Err("expected a time of at most 30 days, such as \"30s\", \"15m\" or \"2h\""),
    }
}

fn from_text<'de, D: Deserializer<'de>, T>(
    deserializer: D,
    parse: impl FnOnce(&str) -> Parsed<T>,
) -> Result<T, D::Error> {
    parse(&String::deserialize(deserializer)?).map_err(D::Error::custom)
}

pub(super) fn address<'de, D: Deserializer<'de>>(from: D) -> Result<SocketAddr, D::Error> {
    from_text(from, parse_address)
}

pub(super) fn web<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Endpoint>, D::Error> {
    from_text(from, |text| text.parse().map(Some))
}

pub(super) fn ssh<'de, D: Deserializer<'de>>(from: D) -> Result<Endpoint, D::Error> {
    from_text(from, parse_ssh)
}

pub(super) fn networks<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<IpNet>, D::Error> {
    let texts = Vec::<String>::deserialize(from)?;
    texts.iter().map(|text| parse_network(text).map_err(D::Error::custom)).collect()
}

pub(super) fn public_address<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<String>, D::Error> {
    from_text(from, parse_public_address)
}

pub(super) fn public_url<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    from_text(from, parse_public_url)
}

pub(super) fn time_or_zero<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    from_text(from, parse_time)
}

pub(super) fn time<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
    from_text(from, |text| match parse_time(text)? {
        Duration::ZERO => Err("expected a time of more than zero"),
        time => Ok(time),
    })
}

pub(super) fn folder<'de, D: Deserializer<'de>>(from: D) -> Result<PathBuf, D::Error> {
    from_text(from, |text| match text.trim() {
        "" => Err("expected the name of a folder"),
        _ => parse_path(text),
    })
}

/// Empty means unset.
pub(super) fn file<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PathBuf>, D::Error> {
    from_text(from, |text| match text.trim() {
        "" => Ok(None),
        _ => parse_path(text).map(Some),
    })
}

pub(super) fn server_name<'de, D: Deserializer<'de>>(from: D) -> Result<PlainText, D::Error> {
    from_text(from, |text| {
        let name = Some(PlainText::new(text));
        let name = name.filter(|name| (1..=40).contains(&name.as_str().chars().count()));
        name.ok_or("expected a name of 1 to 40 characters")
    })
}

pub(super) fn time_zone<'de, D: Deserializer<'de>>(from: D) -> Result<Option<TimeZone>, D::Error> {
    from_text(from, |text| match text.trim() {
        "" => Ok(None),
        name => TimeZone::get(name)
            .map(Some)
            .map_err(|_| "expected a time zone, such as \"Europe/London\""),
    })
}

pub(super) fn bank<'de, D: Deserializer<'de>>(from: D) -> Result<Money, D::Error> {
    from_text(from, |text| {
        let bank = text.parse().ok().filter(|&bank| Money::ZERO < bank && bank <= LARGEST_BANK);
        bank.ok_or("expected an amount from 0.01 to a billion, such as \"100.00\"")
    })
}

/// Cleaned as a typed line is, or no player could match it.
pub(super) fn code<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Password>, D::Error> {
    Ok(optional_text(from)?.map(|code| Password::typed(code.as_str())))
}

/// The prompt adds its own colon.
pub(super) fn question<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PlainText>, D::Error> {
    Ok(optional_text(from)?.map(|text| PlainText::new(text.as_str().trim_end_matches(':'))))
}

fn optional_text<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PlainText>, D::Error> {
    let text = PlainText::new(String::deserialize(from)?);
    Ok(Some(text).filter(|text| !text.as_str().is_empty()))
}

pub(super) fn signups<'de, D: Deserializer<'de>>(from: D) -> Result<Signups, D::Error> {
    match toml::Value::deserialize(from)? {
        toml::Value::Boolean(true) => Ok(Signups::Open),
        toml::Value::Boolean(false) => Ok(Signups::Closed),
        toml::Value::String(word) if word.trim().eq_ignore_ascii_case("auto") => {
            Ok(Signups::UntilThereIsAClassList)
        }
        _ => Err(D::Error::custom("expected \"auto\", or true or false with no quotes")),
    }
}

pub(super) fn hash_memory<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    let kib = Some(u32::deserialize(from)?).filter(|kib| (8..=1 << 20).contains(kib));
    kib.ok_or_else(|| D::Error::custom("expected a size from 8 to 1048576"))
}

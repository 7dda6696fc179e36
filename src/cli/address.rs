//! A server's address as a person types it.

use std::fmt;
use std::str::FromStr;

const USUAL_PORT: u16 = 4000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Address {
    /// In lower case, and with nothing in it that a path or a terminal would act on.
    pub host: String,
    pub port: u16,
}

/// Reads `HOST`, `HOST:PORT`, an IPv6 address, or one in brackets with a port. Any of them may
/// follow `ssh://`, and a user name is ignored.
impl FromStr for Address {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        const EXPECTED: &str = "expected HOST or HOST:PORT";
        let typed = typed.trim().to_lowercase();
        let typed = typed.strip_prefix("ssh://").map_or(&*typed, |rest| rest.trim_end_matches('/'));
        if typed.contains('/') {
            return Err("that is a web address; give the game port, as HOST:PORT");
        }
        let typed = typed.rsplit_once('@').map_or(typed, |(_user, rest)| rest);
        let (host, port) = match typed.rsplit_once(':') {
            Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
                (host, port.parse().map_err(|_| EXPECTED)?)
            }
            _ => (typed, USUAL_PORT),
        };
        let host = host.trim_matches(['[', ']']);
        let is_a_host =
            !host.is_empty() && host.chars().all(|c| c.is_alphanumeric() || ".-_:%".contains(c));
        if is_a_host { Ok(Self { host: host.to_owned(), port }) } else { Err(EXPECTED) }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { host, port } = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_way_of_writing_an_address_gives_the_same_server() {
        for (typed, meant) in [
            ("lab", "lab:4000"),
            (" Lab.Example:5000 ", "lab.example:5000"),
            ("ssh://ana@lab:4022/", "lab:4022"),
            ("::1", "[::1]:4000"),
            ("[::1]", "[::1]:4000"),
            ("[::1]:5000", "[::1]:5000"),
        ] {
            assert_eq!(typed.parse::<Address>().unwrap().to_string(), meant);
        }
        for typed in ["", "lab:x", "lab:70000", "http://lab:4001/play", "..\\lab", "lab 4000"] {
            assert!(typed.parse::<Address>().is_err(), "{typed}");
        }
    }
}

//! A server's address as a person types it.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use tokio::net::TcpStream;
use tokio::time::timeout;

const USUAL_PORT: u16 = 4000;
const LONGEST_WAIT: Duration = Duration::from_secs(15);

pub(super) async fn connect(typed: &str) -> Result<TcpStream> {
    let connecting = timeout(LONGEST_WAIT, TcpStream::connect(split_port(typed, USUAL_PORT)?));
    let stream = connecting
        .await
        .map_err(std::io::Error::from)
        .flatten()
        .with_context(|| format!("cannot reach {typed}"))?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

/// Reads `HOST`, `HOST:PORT`, an IPv6 address, or one in brackets with a port.
pub(super) fn split_port(typed: &str, usual: u16) -> Result<(&str, u16)> {
    ensure!(!typed.contains('/'), "{typed} is a web address; give the game port, as HOST:PORT");
    let (host, port) = match typed.rsplit_once(':') {
        Some((host, port)) if !host.contains(':') || host.ends_with(']') => {
            (host, port.parse().ok().with_context(|| format!("{typed} is not HOST or HOST:PORT"))?)
        }
        _ => (typed, usual),
    };
    Ok((host.trim_matches(['[', ']']), port))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_port_may_be_left_out() {
        for (typed, host, port) in [
            ("lab", "lab", 1),
            ("lab:2", "lab", 2),
            ("::1", "::1", 1),
            ("[::1]", "::1", 1),
            ("[::1]:2", "::1", 2),
        ] {
            assert_eq!(split_port(typed, 1).unwrap(), (host, port));
        }
        for url in ["http://lab", "http://lab:4001", "lab:4001/play"] {
            assert!(split_port(url, 1).unwrap_err().to_string().contains("a web address"));
        }
    }
}

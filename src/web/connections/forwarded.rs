//! Who a request is really from, when a proxy has passed it on.

use std::net::{IpAddr, SocketAddr};

use axum::http::HeaderMap;
use ipnet::IpNet;

use crate::net::Peer;

/// Any of these shows that a proxy has passed the request on.
const PROXY_HEADERS: [&str; 5] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-proto", "x-real-ip"];

/// Anyone can send these headers, so they count only if `direct` is a trusted proxy.
pub(super) fn client(direct: Peer, headers: &HeaderMap, trusted: &[IpNet]) -> Peer {
    let is_trusted = |address: IpAddr| trusted.iter().any(|network| network.contains(&address));
    // A proxy on this machine makes every browser seem to be on it too.
    let is_proxied =
        is_trusted(direct.address) || PROXY_HEADERS.iter().any(|&name| headers.contains_key(name));
    let is_on_this_machine = direct.is_on_this_machine && !is_proxied;
    if !is_trusted(direct.address) {
        return Peer { is_on_this_machine, ..direct };
    }
    // Each proxy adds its own client at the end. What comes before the last untrusted address was
    // written by that client.
    let mut address = direct.address;
    for entry in entries(headers, "x-forwarded-for").into_iter().rev() {
        match parse_address(entry) {
            Some(earlier) if is_trusted(address) => address = earlier,
            _ => break,
        }
    }
    let schemes = entries(headers, "x-forwarded-proto");
    let is_secure = |scheme: &&[u8]| {
        scheme.eq_ignore_ascii_case(b"https") || scheme.eq_ignore_ascii_case(b"wss")
    };
    let is_encrypted =
        if schemes.is_empty() { direct.is_encrypted } else { schemes.iter().all(is_secure) };
    Peer { address, is_encrypted, is_on_this_machine }
}

/// A list can be spread over commas and over several headers.
fn entries<'a>(headers: &'a HeaderMap, name: &str) -> Vec<&'a [u8]> {
    let values = headers.get_all(name).into_iter();
    let entries = values.flat_map(|value| value.as_bytes().split(|&byte| byte == b','));
    entries.map(<[u8]>::trim_ascii).collect()
}

/// Some proxies add the client's port.
fn parse_address(entry: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(entry).ok()?;
    let address =
        text.parse().or_else(|_| text.parse().map(|with_port: SocketAddr| with_port.ip()));
    address.ok().as_ref().map(IpAddr::to_canonical)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn through(proxy: &str, header: &'static str, values: &[&str]) -> Peer {
        let mut headers = HeaderMap::new();
        for value in values {
            headers.append(header, value.as_bytes().try_into().unwrap());
        }
        let direct = Peer { address: proxy.parse().unwrap(), ..Peer::LOCAL };
        client(direct, &headers, &["10.0.0.0/30".parse().unwrap()])
    }

    #[test]
    fn the_client_is_the_last_address_that_a_trusted_proxy_wrote() {
        for (proxy, values, client) in [
            ("10.0.0.1", &["192.0.2.7"][..], "192.0.2.7"),
            ("10.0.0.1", &["198.51.100.1, 192.0.2.7"], "192.0.2.7"),
            ("10.0.0.1", &["forgé, 192.0.2.7"], "192.0.2.7"),
            ("10.0.0.1", &["198.51.100.1", "192.0.2.7,10.0.0.2"], "192.0.2.7"),
            ("10.0.0.1", &["192.0.2.7:5000"], "192.0.2.7"),
            ("10.0.0.1", &["::ffff:192.0.2.7"], "192.0.2.7"),
            ("10.0.0.1", &["[2001:db8::7]:5000"], "2001:db8::7"),
            ("10.0.0.1", &["192.0.2.7, unknown"], "10.0.0.1"),
            ("10.0.0.1", &[], "10.0.0.1"),
            ("10.0.0.9", &["192.0.2.7"], "10.0.0.9"),
        ] {
            let address = through(proxy, "x-forwarded-for", values).address;
            assert_eq!(address.to_string(), client, "{values:?}");
        }
    }

    #[test]
    fn a_request_is_encrypted_only_if_a_trusted_proxy_says_so_of_every_hop() {
        for (proxy, values, is_encrypted) in [
            ("10.0.0.1", &["https"][..], true),
            ("10.0.0.1", &["HTTPS, wss"], true),
            ("10.0.0.1", &["https", "http"], false),
            ("10.0.0.1", &["http, https"], false),
            ("10.0.0.1", &[], false),
            ("10.0.0.9", &["https"], false),
        ] {
            let peer = through(proxy, "x-forwarded-proto", values);
            assert_eq!(peer.is_encrypted, is_encrypted, "{proxy} {values:?}");
        }
    }
}

//! Whether a request may open a session.

use axum::http::{HeaderMap, StatusCode, header};

use super::Problem;
use crate::net::{Peer, Services};

pub(super) fn check(services: &Services, peer: Peer, headers: &HeaderMap) -> Result<(), Problem> {
    let (code, message) = if !is_own_origin(headers, services.addresses.url.as_deref()) {
        ("foreign_origin", "Only this server's own pages may open a session.".to_owned())
    } else if services.hall.config.server.encrypted_only && !peer.is_encrypted {
        ("not_encrypted", not_encrypted(services))
    } else {
        return Ok(());
    };
    services.hall.metrics.refusal(code);
    Err(Problem::new(StatusCode::FORBIDDEN, code, message))
}

/// The refusal of a session in clear, with the ways in that would work.
pub(super) fn not_encrypted(services: &Services) -> String {
    let mut message = "This server takes players only over an encrypted connection.".to_owned();
    let addresses = &services.addresses;
    for way in addresses.play_url().into_iter().chain(addresses.terminal_commands()) {
        message.push_str(&format!("\nUse: {way}"));
    }
    message
}

/// Any page can open a WebSocket to any host, but a browser always says which page did.
fn is_own_origin(headers: &HeaderMap, public_url: Option<&str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let Some((scheme, _)) = origin.split_once("://") else { return false };
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let asked_for = host.map(|host| format!("{scheme}://{host}"));
    let mut own = [asked_for.as_deref(), public_url].into_iter().flatten();
    own.any(|url| without_usual_port(url).eq_ignore_ascii_case(without_usual_port(origin)))
}

/// Browsers leave that port out of an origin. Proxies and people often write it.
fn without_usual_port(url: &str) -> &str {
    let usual = if url.starts_with("https:") { ":443" } else { ":80" };
    url.strip_suffix(usual).unwrap_or(url)
}

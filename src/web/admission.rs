//! Whether a request may open a session.

use axum::http::{HeaderMap, StatusCode, header};

use super::Problem;
use crate::net::{Peer, Services};

pub(super) fn check(services: &Services, _: Peer, headers: &HeaderMap) -> Result<(), Problem> {
    if !is_own_origin(headers, services.addresses.url.as_deref()) {
        services.hall.metrics.refusal("foreign_origin");
        let message = "Only this server's own pages may open a session.";
        return Err(Problem::new(StatusCode::FORBIDDEN, "foreign_origin", message));
    }
    Ok(())
}

/// Any page can open a WebSocket to any host, but a browser always says which page did.
fn is_own_origin(headers: &HeaderMap, public_url: Option<&str>) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin = origin.to_str().unwrap_or_default();
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let is_same_host =
        origin.split_once("://").zip(host).is_some_and(|((_, a), b)| a.eq_ignore_ascii_case(b));
    is_same_host || public_url.is_some_and(|url| url.eq_ignore_ascii_case(origin))
}

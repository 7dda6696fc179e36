//! Requests that came in clear to a server that would rather they had not.

use axum::http::uri::Authority;
use axum::http::{Request, StatusCode, header};
use axum::response::{IntoResponse, Redirect, Response};

use crate::net::Services;
use crate::web::admission;

/// The answer to an unencrypted request, if it is not to be served as usual.
pub(super) fn divert<Body>(services: &Services, request: &Request<Body>) -> Option<Response> {
    let config = &services.hall.config.server;
    let public_url = config.public_url.as_deref().filter(|url| url.starts_with("https:"));
    let path = request.uri().path_and_query().map(|path| path.as_str());
    let path = path.filter(|path| path.starts_with('/')).unwrap_or("/");
    // Not permanent, which browsers would remember after the certificate has been taken away.
    let redirect = |site: &str| Redirect::temporary(&format!("{site}{path}")).into_response();

    if config.has_tls() {
        // The public address comes first, since that is the one that the certificate is for.
        let asked_for = host(request).map(|host| format!("https://{host}"));
        let shown =
            services.addresses.url.as_deref().unwrap_or_default().replacen("http:", "https:", 1);
        return Some(redirect(public_url.or(asked_for.as_deref()).unwrap_or(&shown)));
    }
    // The page would ask for a password that it could never send.
    let is_play_page =
        request.uri().path() == "/play" && !request.headers().contains_key(header::UPGRADE);
    if config.encrypted_only && is_play_page {
        // A proxy that is not trusted, or does not pass the scheme on, would be redirected for ever.
        let is_proxied = request.headers().contains_key("x-forwarded-for")
            || public_url
                .zip(host(request))
                .is_some_and(|(url, host)| url.ends_with(host.as_str()));
        return Some(match public_url {
            Some(url) if !is_proxied => redirect(url),
            _ => (StatusCode::FORBIDDEN, admission::not_encrypted(services)).into_response(),
        });
    }
    None
}

fn host<Body>(request: &Request<Body>) -> Option<Authority> {
    request.headers().get(header::HOST)?.as_bytes().try_into().ok()
}

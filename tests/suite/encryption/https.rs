//! The web port with a certificate.

use std::fs;

use super::clients::{Play, fetch, plain, secure};
use super::{WARNING, certificate_file, start_error, tls, tls_with};
use crate::support::{Lab, Raw, assert_has, skip};

#[tokio::test]
async fn pages_and_play_are_encrypted_and_do_not_say_otherwise() {
    let lab = Lab::with(&tls()).await;
    let host = format!("localhost:{}", lab.web().port());
    let home = fetch(secure(plain(lab.web()).await).await, &host, "/").await;
    assert!(home.starts_with("HTTP/1.1 200"), "{home}");
    assert_has(&home, &format!("https://{}/play", lab.web()));

    let origin = format!("https://{host}");
    let stream = secure(plain(lab.web()).await).await;
    let mut play = Play::open(stream, &host, &[("Origin", &origin)]).await.unwrap();
    assert!(!play.begin_sign_up().await.contains(WARNING));
}

#[tokio::test]
async fn plain_http_is_redirected_and_opens_no_session() {
    let lab = Lab::with(&tls()).await;
    let response = fetch(plain(lab.web()).await, "localhost:4001", "/play?join=lab4").await;
    assert!(response.starts_with("HTTP/1.1 307"), "{response}");
    assert_has(&response, "location: https://localhost:4001/play?join=lab4\r\n");
    assert_eq!(Play::open(plain(lab.web()).await, "localhost", &[]).await.err(), Some(307));
    let response = fetch(plain(lab.web()).await, "not a/host", "/").await;
    assert_has(&response, &format!("location: https://{}/\r\n", lab.web()));

    let lab = Lab::with(&format!("{}\nserver.public_url = 'https://lab.example.edu'", tls())).await;
    let response = fetch(plain(lab.web()).await, "192.0.2.1:4001", "/healthz").await;
    assert_has(&response, "location: https://lab.example.edu/healthz\r\n");
}

#[tokio::test]
async fn a_connection_that_never_finishes_its_handshake_is_closed() {
    let lab = Lab::with(&tls()).await;
    for opening in [&b""[..], b"\x16\x03\x01"] {
        let mut stalled = Raw::connect(lab.web()).await;
        stalled.send(opening).await;
        // By the time that a later connection is served, this one has been accepted.
        fetch(secure(plain(lab.web()).await).await, "localhost", "/healthz").await;
        skip(11).await;
        assert_eq!(stalled.rest().await, "");
    }
}

#[tokio::test]
async fn files_are_taken_as_they_are_handed_out() {
    let read = |name| fs::read_to_string(certificate_file(name)).unwrap();
    let (own, issuer, key) = (read("server.crt"), read("issuer.crt"), read("server.key"));
    for bundle in [
        format!("{own}{issuer}{key}"),
        format!("{key}{issuer}{own}"),
        format!("Bag Attributes\n    friendlyName: lab\n{own}\n\n{}", key.trim_end()),
        format!("\u{feff}{own}{key}").replace('\n', "\r\n"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("lab.pem");
        fs::write(&file, bundle).unwrap();
        let lab = Lab::with(&tls_with(&file, &file)).await;
        assert_has(
            &fetch(secure(plain(lab.web()).await).await, "localhost", "/healthz").await,
            "200 OK",
        );
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_used_is_named_with_its_fault() {
    for (certificate, key, fault) in [
        ("missing.crt", "server.key", "missing.crt, named by tls_certificate"),
        ("server.crt", "missing.key", "missing.key, named by tls_key"),
        ("server.crt", "other.key", "other.key does not match the certificate in"),
        ("issuer.crt", "server.key", "server.key does not match the certificate in"),
        ("expired.crt", "server.key", "expired.crt expired on 2001-02-03"),
        ("server.key", "server.crt", "server.key holds no certificate"),
        ("server.crt", "p521.key", "p521.key is P-521"),
        ("bundle.p7b", "server.key", "openssl pkcs7 -print_certs"),
        ("server.crt", "locked.key", "locked.key holds no usable key"),
    ] {
        let settings = tls_with(&certificate_file(certificate), &certificate_file(key));
        assert_has(&start_error(&settings).await, fault);
    }
    assert_has(&start_error("server.tls_key = 'lab.key'").await, "tls_certificate is not");
    assert_has(&start_error("server.tls_certificate = 'lab.crt'").await, "tls_key is not");
}

#[tokio::test]
#[cfg(unix)]
async fn a_certificate_for_another_name_is_warned_of() {
    for (host, is_warned) in [("localhost", false), ("lab.example.edu", true)] {
        let settings = format!("{}\nserver.public_address = '{host}:4000'", tls());
        let server = crate::support::Process::start(&settings).await;
        assert_has(&server.banner, &format!("https://{host}:{}/play\n", server.web.port()));
        let (_, log) = server.signal("TERM").await;
        assert_eq!(log.contains(&format!("the certificate is not for {host}")), is_warned, "{log}");
    }
}

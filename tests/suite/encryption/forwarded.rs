//! What a proxy says of its clients, and whose word is taken.

use tokio::net::TcpStream;

use super::WARNING;
use super::clients::{Play, plain};
use crate::support::{Lab, assert_has};

async fn forwarded(lab: &Lab, client: &str, scheme: &str) -> Play<TcpStream> {
    let headers = [("X-Forwarded-For", client), ("X-Forwarded-Proto", scheme)];
    Play::open(plain(lab.web()).await, "lab.example.edu", &headers).await.unwrap()
}

#[tokio::test]
async fn a_trusted_proxys_clients_each_have_their_own_address_and_scheme() {
    let lab =
        Lab::with("server.trusted_proxies = ['127.0.0.1']\nlimits.connections_per_address = 1")
            .await;
    let mut first = forwarded(&lab, "192.0.2.1", "https").await;
    assert!(!first.begin_sign_up().await.contains(WARNING));
    let mut second = forwarded(&lab, "192.0.2.2", "http").await;
    assert_has(&second.begin_sign_up().await, WARNING);
    let mut forger = forwarded(&lab, "192.0.2.3, 192.0.2.1", "https").await;
    assert_has(&forger.next().await, "Too many connections");
}

#[tokio::test]
async fn nobody_elses_word_is_taken() {
    for trusted in ["[]", "['192.0.2.0/24']"] {
        let settings =
            format!("server.trusted_proxies = {trusted}\nlimits.connections_per_address = 1");
        let lab = Lab::with(&settings).await;
        let mut first = forwarded(&lab, "192.0.2.1", "https").await;
        assert_has(&first.begin_sign_up().await, WARNING);
        assert_has(
            &forwarded(&lab, "192.0.2.2", "https").await.next().await,
            "Too many connections",
        );
    }
}

#[tokio::test]
async fn an_origin_is_the_same_with_or_without_its_usual_port() {
    let lab = Lab::with("server.public_url = 'https://Lab.example.edu:443'").await;
    for (host, origin, refusal) in [
        ("127.0.0.1:4001", "https://lab.example.edu", None),
        ("games.example.edu:443", "https://games.example.edu", None),
        ("games.example.edu:80", "http://games.example.edu", None),
        ("127.0.0.1:4001", "https://lab.example.edu:8443", Some(403)),
        ("127.0.0.1:4001", "http://lab.example.edu:443", Some(403)),
    ] {
        let opened = Play::open(plain(lab.web()).await, host, &[("Origin", origin)]).await;
        assert_eq!(opened.err(), refusal, "{origin} to {host}");
    }
}

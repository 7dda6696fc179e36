//! A server that lets no password cross the network in clear.

use super::clients::{Play, Ssh, fetch, plain, secure};
use super::{SSH, tls};
use crate::support::{Lab, Raw, assert_has, get};

const ONLY: &str = "server.encrypted_only = true";
const PROXY: &str = "server.trusted_proxies = ['127.0.0.1']";

#[track_caller]
fn assert_offers_nothing_in_clear(text: &str) {
    assert!(!text.contains("nc 127.0.0.1") && !text.contains("telnet"), "{text}");
}

#[tokio::test]
async fn it_needs_no_other_setting_and_this_machine_may_still_use_netcat() {
    let lab = Lab::with(ONLY).await;
    Ssh::connect(lab.address()).await.without_terminal().await;
    Raw::guest(lab.address()).await;
}

#[tokio::test]
async fn with_ssh_alone_the_pages_show_results_and_send_players_to_ssh() {
    let lab = Lab::with(&format!("{ONLY}\n{SSH}")).await;
    let ssh = lab.server.ssh_address().unwrap();
    let command = format!("ssh -p {} 127.0.0.1", ssh.port());
    Ssh::connect(ssh).await.without_terminal().await;
    lab.teacher().await.ok("tournament create lab4").await;

    for (path, status) in [("/", 200), ("/tournament/lab4", 200), ("/play", 403)] {
        let page = get(lab.web(), path).await;
        assert_eq!(page.status, status);
        assert_has(&page.body, &command);
        assert_offers_nothing_in_clear(&page.body);
    }
    let forged = [("X-Forwarded-Proto", "https")];
    assert_eq!(Play::open(plain(lab.web()).await, "localhost", &forged).await.err(), Some(403));
}

#[tokio::test]
async fn with_a_certificate_play_opens_over_tls() {
    let lab = Lab::with(&format!("{ONLY}\n{}", tls())).await;
    let stream = secure(plain(lab.web()).await).await;
    Play::open(stream, "localhost", &[]).await.unwrap().begin_sign_up().await;
    assert_offers_nothing_in_clear(
        &fetch(secure(plain(lab.web()).await).await, "localhost", "/").await,
    );
}

#[tokio::test]
async fn behind_a_proxy_play_opens_only_over_its_https() {
    let lab =
        Lab::with(&format!("{ONLY}\n{PROXY}\nserver.public_url = 'https://lab.example.edu'")).await;
    for (headers, refusal) in [
        (&[("X-Forwarded-Proto", "https")][..], None),
        (&[("X-Forwarded-Proto", "http")], Some(403)),
        (&[], Some(403)),
    ] {
        assert_eq!(
            Play::open(plain(lab.web()).await, "lab.example.edu", headers).await.err(),
            refusal
        );
    }
    assert_has(&get(lab.web(), "/play").await.head, "location: https://lab.example.edu/play");
    let through_careless_proxy = fetch(plain(lab.web()).await, "lab.example.edu", "/play").await;
    assert_has(&through_careless_proxy, "only over an encrypted connection");
}

#[tokio::test]
#[cfg(unix)]
async fn the_banner_offers_only_what_is_encrypted() {
    let banner = crate::support::Process::start(&format!("{ONLY}\n{SSH}")).await.banner;
    assert_has(&banner, "ssh -p ");
    assert_offers_nothing_in_clear(&banner);
    assert!(!banner.contains("/play"), "{banner}");
}

//! Stalls, drops, reloads and restarts in the middle of a game.

use super::proxy::{Proxy, Traffic};
use crate::browser::chromium::{Page, on_a_phone};
use crate::support::{Lab, eventually, secret};

const TRIES_USED: &str = ".slot.too_big, .slot.too_small";

/// Returns with ann one guess into a casual game.
async fn start_guessing(page: &Page, proxy: &Proxy) {
    page.0.goto(&format!("http://{}/play", proxy.address)).await.unwrap();
    page.sign_up("ann").await;
    page.tap("Guess the Number").await;
    page.guess(100).await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_guess_that_is_retyped_in_a_stall_is_one_move() {
    let lab = Lab::start().await;
    let proxy = Proxy::to(lab.web()).await;
    on_a_phone(async |page| {
        start_guessing(page, &proxy).await;
        proxy.set(Traffic::Stalls);
        page.tap_digits(99).await;
        page.click("Guess").await;
        page.becomes("document.querySelector('#link-state').innerText !== ''").await;
        page.click("Guess").await;
        page.click("Guess").await;
        proxy.set(Traffic::Flows);
        page.shows(".range", "1 to 98").await;
        page.guess(secret("ann", 1)).await;
        page.shows(".verdict", "Found on try 3 of 6").await;
        assert_eq!(page.text_of("#link-state").await, "");
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_dead_link_is_noticed_with_no_tap_and_replaced() {
    let lab = Lab::start().await;
    let proxy = Proxy::to(lab.web()).await;
    on_a_phone(async |page| {
        start_guessing(page, &proxy).await;
        proxy.set(Traffic::Stalls);
        page.shows("#link-state", "Waiting for the server").await;
        page.shows("#link-state", "Offline").await;
        proxy.set(Traffic::Flows);
        page.settle().await;
        page.guess(secret("ann", 1)).await;
        page.shows(".verdict", "Found on try 2 of 6").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_drop_a_reload_and_back_all_return_to_the_same_game() {
    let lab = Lab::start().await;
    let proxy = Proxy::to(lab.web()).await;
    let mut bob = lab.bot("bob").await;
    on_a_phone(async |page| {
        start_guessing(page, &proxy).await;
        proxy.set(Traffic::IsCut);
        page.shows("#link-state", "Offline").await;
        proxy.set(Traffic::Flows);
        page.settle().await;
        page.guess(99).await;

        page.0.refresh().await.unwrap();
        page.shows(".range", "1 to 98").await;
        page.guess(98).await;

        page.0.goto(&format!("http://{}/healthz", proxy.address)).await.unwrap();
        page.0.back().await.unwrap();
        page.settle().await;
        page.shows(".range", "1 to 97").await;
        assert_eq!(page.number_of(TRIES_USED).await, 3);

        // The winning move gets through, and its reply never does.
        page.tap_digits(secret("ann", 1)).await;
        proxy.set(Traffic::StallsOneWay);
        page.click("Guess").await;
        eventually(async || bob.ok("stats ann").await.the("stats")["wins"] == 1).await;
        proxy.set(Traffic::IsCut);
        page.shows("#link-state", "Offline").await;
        proxy.set(Traffic::Flows);
        page.shows("#toasts", "you won your game of Guess the Number").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_full_server_says_so_and_lets_the_page_in_when_there_is_room() {
    let lab = Lab::with("limits.connections = 1").await;
    let bob = lab.bot("bob").await;
    on_a_phone(async move |page| {
        page.open(&lab, "/play").await;
        page.shows("#link-state", "The server is full").await;
        drop(bob);
        page.settle().await;
        page.sign_up("ann").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_restart_returns_to_the_same_tournament_game() {
    let lab = Lab::start().await;
    lab.command("admin tournament create lab games=guess clock=10m break=0s").await.unwrap();
    on_a_phone(async move |page| {
        page.open(&lab, "/play?join=lab").await;
        page.sign_up("ann").await;
        page.shows("#stage", "You are in lab").await;
        lab.command("admin tournament start lab").await.unwrap();
        page.tap("Begin").await;
        // The deal is a secret, so this may win the round. The next is then begun in its place.
        page.guess(100).await;
        while page.number_of(TRIES_USED).await == 0 {
            page.tap("Begin").await;
            page.guess(100).await;
        }

        let lab = lab.restart_on_the_same_web_port().await;
        page.shows("#stage", "The server was restarted").await;
        lab.command("admin tournament resume lab").await.unwrap();
        page.shows(".range", "1 to 99").await;
        page.shows("#contest-bar", "Time left").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_login_while_offline_says_that_the_server_cannot_be_reached() {
    let lab = Lab::start().await;
    on_a_phone(async move |page| {
        page.open(&lab, "/play").await;
        page.settle().await;
        lab.server.stop().await;
        page.shows("#link-state", "stopped").await;
        page.submit_sign_up("ann").await;
        page.shows("#login-problem", "could not be reached").await;
    })
    .await;
}

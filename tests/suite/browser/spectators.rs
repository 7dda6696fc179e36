//! The home page and the projector, in Chromium.

use futures_util::future::join_all;

use super::chromium::{Page, in_browser};
use crate::support::{Lab, eventually, secret};

impl Page {
    async fn assert_fits_the_wall(&self) {
        for (width, height) in [(1920, 1080), (1024, 768)] {
            self.0.set_window_size(width, height).await.unwrap();
            let spills = "[...document.querySelectorAll('html, body, section, .fill, .fit')]\
                .some(e => e.scrollHeight > e.clientHeight + 1 || e.scrollWidth > e.clientWidth + 1)";
            eventually(async || self.eval(spills).await == false).await;
        }
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_home_page_shows_the_board_and_who_is_online() {
    let lab = Lab::start().await;
    let mut alice = lab.bot("alice").await;
    alice.ok("1").await;
    alice.ok(&secret("alice", 1).to_string()).await;
    let _bob = lab.bot("bob").await;
    in_browser(async |page| {
        page.open(&lab, "/").await;
        page.shows("#board", "alice").await;
        page.shows("#players", "bob").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_projector_follows_a_tournament_through_a_restart_with_no_reload() {
    let lab = Lab::start().await;
    lab.command("admin tournament create lab4 games=pairs rounds=2 clock=10m break=0s")
        .await
        .unwrap();
    in_browser(async move |page| {
        page.open(&lab, "/tournament/lab4").await;
        page.shows("#invitation", "join lab4").await;
        page.eval("window.loadedOnce = true").await;
        let names = ["alice", "bob", "carol"];
        let mut entrants = join_all(names.map(|name| lab.bot(name))).await;
        join_all(entrants.iter_mut().map(|entrant| entrant.ok("join"))).await;
        page.shows("#right", "3 joined").await;
        page.assert_fits_the_wall().await;

        lab.command("admin tournament start lab4").await.unwrap();
        entrants[0].play_round().await;
        page.shows("#stage", "Round 1 of 2").await;
        page.shows("#right", "1 of 3 finished").await;

        let lab = lab.restart_on_the_same_web_port().await;
        page.shows("#stage", "the server was restarted").await;
        let mut entrants = join_all(names.map(|name| lab.bot(name))).await;
        lab.command("admin tournament resume lab4").await.unwrap();
        let ends = join_all(entrants.iter_mut().map(|entrant| entrant.play_to_the_end())).await;
        let end = ends[0].the("tournament_finished");
        page.shows(".place-1", end["rows"][0]["name"].as_str().unwrap()).await;
        page.shows("#proof", end["seed"].as_str().unwrap()).await;
        assert_eq!(page.eval("window.loadedOnce").await, true);
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn five_hundred_entrants_fit_on_the_wall_in_each_format() {
    let lab = Lab::start().await;
    let mut entrants =
        join_all((0..500).map(async |number| lab.bot(&format!("Student_{number}")).await)).await;
    in_browser(async |page| {
        for format in ["points", "knockout", "bankroll"] {
            lab.command(&format!(
                "admin tournament create {format} format={format} rounds=1 clock=10m break=0s"
            ))
            .await
            .unwrap();
            join_all(entrants.iter_mut().map(|entrant| entrant.ok("join"))).await;
            page.open(&lab, &format!("/tournament/{format}")).await;
            page.shows("#right", "500 joined").await;
            page.assert_fits_the_wall().await;
            lab.command(&format!("admin tournament start {format}")).await.unwrap();
            page.shows("#stage", "Round 1").await;
            page.assert_fits_the_wall().await;
            join_all(entrants.iter_mut().map(|entrant| entrant.play_to_the_end())).await;
            page.shows("#stage", "Final results").await;
            page.assert_fits_the_wall().await;
        }
    })
    .await;
}

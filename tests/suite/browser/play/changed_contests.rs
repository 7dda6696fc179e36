//! A tournament that the teacher changes or ends, and a duel that a restart cuts off.

use crate::browser::chromium::{Page, on_a_phone};
use crate::support::{Bot, Lab, eventually};

/// Ann is on the page, and the others are in JSON mode. The first round is open.
async fn started(page: &Page, lab: &Lab, options: &str, others: &[&str]) -> Vec<Bot> {
    lab.admin(&format!("tournament create lab games=pairs clock=10m break=0s {options}")).await;
    let mut bots = Vec::new();
    for name in others {
        let mut bot = lab.bot(name).await;
        bot.ok("join").await;
        bots.push(bot);
    }
    page.open(lab, "/play?join=lab").await;
    page.sign_up("ann").await;
    page.shows("#stage", "You are in lab").await;
    lab.admin("tournament start lab").await;
    page.shows("#stage", "Begin").await;
    bots
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn fewer_rounds_and_an_early_end_are_shown() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        let mut bots = started(page, &lab, "rounds=6", &["bob"]).await;
        page.tap("Begin").await;
        bots[0].play_round().await;
        page.shows("#contest-bar", "Round 2 of 6").await;
        lab.admin("tournament set lab rounds=2").await;
        page.shows("#contest-bar", "Round 2 of 2").await;
        page.shows("#toasts", "2 rounds").await;

        page.tap("Begin").await;
        lab.admin("tournament end lab").await;
        page.shows("#stage", "ended it in round 2, which does not count").await;
        assert_eq!(page.number_of("#stage .verdict").await, 0);
        page.assert_is_usable().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_knockout_that_ends_before_its_final_has_no_winner() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        let mut bots = started(page, &lab, "format=knockout", &["bob", "cy", "di"]).await;
        page.tap("Begin").await;
        for bot in &mut bots {
            bot.play_round().await;
        }
        eventually(async || lab.admin("standings lab").await.contains("after 1 round")).await;
        lab.admin("tournament end lab").await;
        page.open(&lab, "/tournament/lab").await;
        page.shows("body", "No winner").await;
        let menu = lab.bot("eve").await.ok("menu").await;
        assert!(!menu.the("menu").to_string().contains("won tournament"), "{menu:?}");
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn the_only_entrant_may_reload_and_hears_of_a_cancellation_in_chat() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        started(page, &lab, "rounds=2", &[]).await;
        page.0.refresh().await.unwrap();
        page.tap("Begin").await;
        page.shows("#contest-bar", "Round 2 of 2").await;

        page.click("Chat").await;
        page.fill("#chat-line", "tell bob a secret").await;
        page.press("\n").await;
        page.shows("#chat-problem", "Not sent").await;
        lab.admin("tournament cancel lab confirm").await;
        page.shows("#toasts", "cancelled").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_duel_that_a_restart_cuts_off_is_told_as_void() {
    let lab = Lab::with("duels.break = '0s'").await;
    let mut bob = lab.bot("bob").await;

    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        bob.ok("challenge ann").await;
        page.click("Accept").await;
        page.shows("#stage", "Begin").await;
        let _second = lab.restart_on_the_same_ports().await;
        page.shows("#toasts", "your duel is void").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_longer_absence_pauses_with_its_reason_and_the_wall_tells_of_a_cancellation() {
    let lab = Lab::start().await;
    on_a_phone(async |page| {
        started(page, &lab, "rounds=2", &[]).await;
        page.open(&lab, "/odds").await;
        eventually(async || lab.admin("tournament").await.to_lowercase().contains("paused")).await;
        page.open(&lab, "/play").await;
        page.shows("#stage", "No entrant was online").await;

        page.open(&lab, "/tournament/lab").await;
        page.shows("body", "Paused").await;
        lab.admin("tournament cancel lab").await;
        page.shows("#why-missing", "Tournament lab was cancelled.").await;
    })
    .await;
}

//! Homework on the play page.

use super::proxy::{Proxy, Traffic};
use super::scripts::lab_with_lots;
use crate::browser::chromium::{Page, on_a_phone};
use crate::support::{Lab, assert_has, eventually};

async fn lab_with_homework() -> Lab {
    let lab = Lab::start().await;
    lab.admin("homework create hw games=dice rounds=2 due=1d").await;
    lab
}

async fn begin_an_attempt(page: &Page) {
    page.tap("Play by hand").await;
    // A tap that comes too soon is taken for half of a double tap.
    eventually(async || {
        page.eval("document.querySelector('.homework .danger')?.click()").await;
        page.number_of(".attempt").await > 0
    })
    .await;
    page.shows(".attempt", "Homework hw: game 1 of 2").await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_reload_shows_the_menu_or_the_homework_and_never_an_old_result() {
    let lab = lab_with_homework().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        page.tap("Collect Pairs").await;
        page.tap("Menu").await;
        page.shows(".homework", "Open the handout").await;
        page.0.refresh().await.unwrap();
        page.shows(".homework", "3 attempts left").await;
        page.assert_is_usable().await;

        begin_an_attempt(page).await;
        page.tap("a").await;
        page.shows(".attempt", "Game 1: ").await;
        let question = page.text_of("#stage .picture").await;
        page.0.refresh().await.unwrap();
        page.shows(".attempt", "game 2 of 2").await;
        assert_eq!(page.text_of("#stage .picture").await, question);
        page.assert_is_usable().await;

        page.tap("Put aside").await;
        page.tap("Continue").await;
        page.tap("b").await;
        page.shows(".attempt-result", "of 2 games flawless").await;
        page.assert_is_usable().await;
        page.tap("Menu").await;
        page.shows(".homework", "Best: ").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium, chromedriver and axe-core"]
async fn a_perfect_score_fits_on_a_phone() {
    let lab = lab_with_lots().await;
    lab.admin("homework create hw games=lots rounds=2 due=1d").await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        begin_an_attempt(page).await;
        page.tap("12").await;
        page.tap("12").await;
        page.shows(".attempt-result .huge", "100.00%").await;
        page.assert_is_usable().await;
        page.tap("Menu").await;
        page.shows(".homework", "100.00%").await;
        page.assert_is_usable().await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_drop_on_the_last_move_comes_back_to_the_score() {
    let lab = lab_with_homework().await;
    let proxy = Proxy::to(lab.web()).await;
    on_a_phone(async |page| {
        page.0.goto(&format!("http://{}/play", proxy.address)).await.unwrap();
        page.sign_up("ann").await;
        begin_an_attempt(page).await;
        page.tap("a").await;
        proxy.set(Traffic::StallsOneWay);
        page.click("a").await;
        eventually(async || !lab.admin("who").await.contains("homework")).await;
        proxy.set(Traffic::IsCut);
        page.shows("#link-state", "Offline").await;
        proxy.set(Traffic::Flows);
        page.shows(".attempt-result", "Homework hw is handed in").await;
    })
    .await;
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs chromium and chromedriver"]
async fn a_deadline_and_a_takeover_are_explained() {
    let lab = lab_with_homework().await;
    on_a_phone(async |page| {
        page.open(&lab, "/play").await;
        page.sign_up("ann").await;
        begin_an_attempt(page).await;
        lab.admin("homework set hw due=2020-01-01 confirm").await;
        page.shows(".attempt-result", "The deadline has passed.").await;

        let _program = lab.bot("ann").await;
        page.shows("#login-problem", "logging in here now would stop it").await;
        let name = page.eval("document.querySelector('#log-in [name=username]').value").await;
        assert_has(name.as_str().unwrap(), "ann");
    })
    .await;
}

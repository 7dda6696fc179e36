//! The pages in real headless Chromium.

#![cfg(unix)]

use std::os::unix::fs::MetadataExt;
use std::process::Stdio;

use fantoccini::key::Key;
use fantoccini::{Client, ClientBuilder};
use futures_util::FutureExt;
use futures_util::future::join_all;
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::Command;

use crate::support::{Lab, PASSWORD, eventually, secret, soon};

const MARKUP: &str = "<img src=x onerror=alert(1)><b>bold</b>";

struct Page(Client);

/// Runs `test` in a new browser, and closes the browser even if the test fails.
async fn in_browser(test: impl AsyncFnOnce(&Page)) {
    let mut driver = Command::new("chromedriver");
    let driver = driver.arg("--port=0").stdout(Stdio::piped()).kill_on_drop(true).spawn();
    let mut driver = driver.expect("chromedriver is installed");
    let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines();
    let port = loop {
        let line = soon(lines.next_line()).await.unwrap().unwrap();
        if let Some((_, port)) = line.split_once("successfully on port ") {
            break port.trim_end_matches('.').to_owned();
        }
    };
    let profile = tempfile::tempdir().unwrap();
    let flags = "--headless --disable-gpu --disable-quic --disable-dev-shm-usage --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync --no-proxy-server";
    let mut flags: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
    flags.push(format!("--user-data-dir={}", profile.path().display()));
    flags.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".into());
    let is_root = profile.path().metadata().unwrap().uid() == 0;
    flags.extend(is_root.then(|| "--no-sandbox".into()));

    let options =
        [("goog:chromeOptions".to_owned(), json!({ "args": flags }))].into_iter().collect();
    let mut builder = ClientBuilder::new(HttpConnector::new());
    let page = Page(
        builder.capabilities(options).connect(&format!("http://127.0.0.1:{port}")).await.unwrap(),
    );
    let outcome = std::panic::AssertUnwindSafe(test(&page)).catch_unwind().await;
    page.0.close().await.unwrap();
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

impl Page {
    async fn open(&self, lab: &Lab, path: &str) {
        self.0.goto(&format!("http://{}{path}", lab.web())).await.unwrap();
    }

    async fn eval(&self, expression: &str) -> Value {
        self.0.execute(&format!("return {expression}"), Vec::new()).await.unwrap()
    }

    async fn shows(&self, selector: &str, text: &str) {
        let visible = format!(
            "(e => e?.checkVisibility() && e.innerText)(document.querySelector({selector:?}))"
        );
        eventually(async || {
            self.eval(&visible).await.as_str().is_some_and(|shown| shown.contains(text))
        })
        .await;
    }

    async fn press(&self, keys: &str) {
        self.0.active_element().await.unwrap().send_keys(keys).await.unwrap();
    }

    async fn enter(&self, line: &str, next_prompt: &str) {
        self.press(&format!("{line}{}", Key::Enter)).await;
        self.shows("#prompt", next_prompt).await;
    }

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
async fn a_browser_player_signs_up_wins_and_duels_a_terminal_player() {
    let lab = Lab::with("duels.break = '0s'").await;
    in_browser(async |page| {
        page.open(&lab, "/play").await;
        page.shows("#prompt", "Name").await;
        page.enter("alice", "Choose a password").await;
        assert_eq!(page.eval("document.activeElement.type").await, "password");
        page.enter(PASSWORD, "Repeat").await;
        page.enter(PASSWORD, "Menu").await;
        page.enter("1", "Attempt 1/6").await;
        page.enter(&secret("alice", 1).to_string(), "Menu").await;
        page.shows("#log", "You WIN!").await;

        page.enter(&format!("connect alice {PASSWORD}"), "Menu").await;
        page.shows("#log", "logged in already").await;
        page.press(&Key::Up.repeat(9)).await;
        assert_eq!(page.eval("document.activeElement.value").await, "1");
        page.press(&Key::Down.repeat(2)).await;
        assert_eq!(page.eval("document.activeElement.value").await, "");
        assert!(!page.eval("document.body.innerHTML").await.to_string().contains(PASSWORD));

        let mut bob = lab.bot("bob").await;
        bob.ok(&format!("say {MARKUP}")).await;
        lab.teacher().await.ok(&format!("announce {MARKUP}")).await;
        page.shows("#log", &format!("[chat] bob: {MARKUP}")).await;
        page.shows("#log", &format!("[announcement] {MARKUP}")).await;
        assert_eq!(page.eval("document.querySelectorAll('#log img, #log b').length").await, 0);

        bob.ok("challenge alice pairs").await;
        page.enter("accept", "Press Enter").await;
        for round in 1..=3 {
            page.shows("#log", &format!("Duel, round {round} of 3")).await;
            bob.play_round().await;
            page.press(&Key::Enter).await;
        }
        page.shows("#log", "FINAL STANDINGS: Duel").await;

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

//! Real headless Chromium, driven through chromedriver.

use std::os::unix::fs::MetadataExt;
use std::process::Stdio;

use fantoccini::{Client, ClientBuilder};
use futures_util::FutureExt;
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

use crate::support::{Lab, eventually, soon};

pub(super) struct Page(pub Client);

/// Runs `test` in a new browser, and closes the browser even if the test fails.
pub(super) async fn in_browser(test: impl AsyncFnOnce(&Page)) {
    in_chromium(&[], json!({}), test).await;
}

/// The same, with a touch screen that is 360 pixels wide.
pub(super) async fn on_a_phone(test: impl AsyncFnOnce(&Page)) {
    let screen = json!({ "width": 360, "height": 640, "pixelRatio": 1, "touch": true });
    in_chromium(&[], json!({ "mobileEmulation": { "deviceMetrics": screen } }), test).await;
}

/// The same, on a wide screen whose owner has asked for no animation.
pub(super) async fn on_a_still_laptop(test: impl AsyncFnOnce(&Page)) {
    let flags = ["--window-size=1366,768", "--force-prefers-reduced-motion"];
    in_chromium(&flags, json!({}), test).await;
}

/// `None` if the driver gave up. It picks a port that is free for IPv6, which may be taken for IPv4.
async fn start_driver() -> Option<(Child, String)> {
    let mut driver = Command::new("chromedriver");
    let driver = driver.arg("--port=0").stdout(Stdio::piped()).kill_on_drop(true).spawn();
    let mut driver = driver.expect("chromedriver is installed");
    let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines();
    loop {
        let line = soon(lines.next_line()).await.unwrap()?;
        if let Some((_, port)) = line.split_once("successfully on port ") {
            let port = port.trim_end_matches('.').to_owned();
            return Some((driver, port));
        }
    }
}

async fn in_chromium(more_flags: &[&str], mut options: Value, test: impl AsyncFnOnce(&Page)) {
    let (_driver, port) = match start_driver().await {
        Some(started) => started,
        None => start_driver().await.expect("chromedriver starts"),
    };
    let profile = tempfile::tempdir().unwrap();
    let flags = "--headless --disable-gpu --disable-quic --disable-dev-shm-usage --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync --no-proxy-server";
    let mut flags: Vec<String> = flags.split_whitespace().map(str::to_owned).collect();
    flags.push(format!("--user-data-dir={}", profile.path().display()));
    flags.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1".into());
    flags.extend(more_flags.iter().map(ToString::to_string));
    let is_root = profile.path().metadata().unwrap().uid() == 0;
    if is_root {
        flags.push("--no-sandbox".into());
    }

    options["args"] = json!(flags);
    drive(port.parse().unwrap(), json!({ "goog:chromeOptions": options }), test).await;
}

/// Runs `test` in a browser that the WebDriver server on that port starts.
pub(super) async fn drive(port: u16, capabilities: Value, test: impl AsyncFnOnce(&Page)) {
    let mut builder = ClientBuilder::new(HttpConnector::new());
    builder.capabilities(capabilities.as_object().unwrap().clone());
    let page = Page(builder.connect(&format!("http://127.0.0.1:{port}")).await.unwrap());
    let outcome = std::panic::AssertUnwindSafe(test(&page)).catch_unwind().await;
    if outcome.is_err() {
        let shown = page.0.execute("return document.body.innerText", Vec::new()).await;
        eprintln!("The page showed: {shown:?}");
    }
    page.0.close().await.unwrap();
    outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
}

impl Page {
    pub(super) async fn open(&self, lab: &Lab, path: &str) {
        self.0.goto(&format!("http://{}{path}", lab.web())).await.unwrap();
    }

    pub(super) async fn eval(&self, expression: &str) -> Value {
        self.0.execute(&format!("return {expression}"), Vec::new()).await.unwrap()
    }

    pub(super) async fn shows(&self, selector: &str, text: &str) {
        let visible = format!(
            "(e => e?.checkVisibility() && e.innerText)(document.querySelector({selector:?}))"
        );
        // A test that fails shows what it printed, and so what it was waiting for.
        println!("Waiting for {text:?} in {selector}");
        eventually(async || {
            self.eval(&visible).await.as_str().is_some_and(|shown| shown.contains(text))
        })
        .await;
    }
}

//! WebKit, which is the engine of every browser on an iPhone. This is its GTK port, under Xvfb.

use std::process::Stdio;

use serde_json::json;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::process::Command;

use super::chromium::{Page, drive};
use crate::support::{eventually, soon};

/// Runs `test` in a new browser, and closes the browser even if the test fails.
pub(super) async fn in_webkit(test: impl AsyncFnOnce(&Page)) {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"]);
    let mut xvfb = xvfb
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()
        .expect("Xvfb is installed");
    let mut lines = BufReader::new(xvfb.stdout.take().unwrap()).lines();
    let display = soon(lines.next_line()).await.unwrap().unwrap();

    // The driver cannot choose a port and say which.
    let address = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap();
    let home = tempfile::tempdir().unwrap();
    let mut driver = Command::new("WebKitWebDriver");
    driver.args([format!("--port={}", address.port()), "--host=127.0.0.1".into()]);
    driver
        .env("DISPLAY", format!(":{display}"))
        .env("HOME", home.path())
        .env("WEBKIT_DISABLE_COMPOSITING_MODE", "1");
    let _driver = driver
        .stderr(Stdio::null())
        .kill_on_drop(true)
        .spawn()
        .expect("WebKitWebDriver is installed");
    eventually(async || TcpStream::connect(address).await.is_ok()).await;

    drive(address.port(), json!({ "proxy": { "proxyType": "direct" } }), test).await;
}

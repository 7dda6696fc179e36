//! One game in real Firefox, driven over WebDriver BiDi, which it speaks with no driver program.

use std::fs;
use std::process::Stdio;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::{Child, Command};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::support::{Lab, PASSWORD, eventually, secret, soon};

/// With no name look-ups and no checks of the network, it reaches only the test's own server.
const PREFERENCES: &str = r#"
user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
"#;
const ENTER: char = '\u{e007}';
const TAB: char = '\u{e004}';

struct Firefox {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    tab: Value,
    _process: Child,
    _profile: TempDir,
}

impl Firefox {
    async fn start() -> Self {
        let profile = tempfile::tempdir().unwrap();
        fs::write(profile.path().join("user.js"), PREFERENCES).unwrap();
        let mut command = Command::new("firefox-esr");
        command.args(["--headless", "--no-remote", "--remote-debugging-port=0", "--profile"]);
        command.arg(profile.path()).env("HOME", profile.path());
        command.stdout(Stdio::null()).stderr(Stdio::piped()).kill_on_drop(true);
        let mut process = command.spawn().expect("firefox-esr is installed");
        let mut lines = BufReader::new(process.stderr.take().unwrap()).lines();
        let address = loop {
            let line = soon(lines.next_line()).await.unwrap().expect("Firefox starts");
            if let Some(address) = line.strip_prefix("WebDriver BiDi listening on ") {
                break address.to_owned();
            }
        };
        // It would stop if its log could not be written.
        tokio::spawn(async move { while let Ok(Some(_)) = lines.next_line().await {} });

        let (socket, _) = connect_async(format!("{address}/session")).await.unwrap();
        let mut firefox = Self { socket, tab: Value::Null, _process: process, _profile: profile };
        firefox.call("session.new", json!({ "capabilities": {} })).await;
        let tab = firefox.call("browsingContext.create", json!({ "type": "tab" })).await;
        firefox.tab = tab["context"].clone();
        firefox
    }

    async fn call(&mut self, method: &str, params: Value) -> Value {
        let request = json!({ "id": 1, "method": method, "params": params });
        self.socket.send(Message::text(request.to_string())).await.unwrap();
        let reply = soon(self.socket.next()).await.unwrap().unwrap();
        let reply: Value = serde_json::from_str(reply.to_text().unwrap()).unwrap();
        assert_eq!(reply["type"], "success", "{reply}");
        reply["result"].clone()
    }

    async fn open(&mut self, url: &str) {
        let params = json!({ "context": self.tab, "url": url, "wait": "complete" });
        self.call("browsingContext.navigate", params).await;
    }

    async fn wait_until(&mut self, condition: &str) {
        let target = json!({ "context": self.tab });
        let params = json!({ "expression": condition, "target": target, "awaitPromise": false });
        eventually(async || {
            self.call("script.evaluate", params.clone()).await["result"]["value"] == true
        })
        .await;
    }

    /// Waits until the game shows `text` and would take a move.
    async fn wait_for(&mut self, text: &str) {
        let stage = "document.querySelector('#stage[data-ready=true]')";
        self.wait_until(&format!("{stage}?.innerText.includes({text:?})")).await;
    }

    async fn press(&mut self, keys: &str) {
        let strokes = keys.chars().flat_map(|key| {
            ["keyDown", "keyUp"].map(|stroke| json!({ "type": stroke, "value": key }))
        });
        let keyboard = json!({ "type": "key", "id": "keys", "actions": Vec::from_iter(strokes) });
        self.call("input.performActions", json!({ "context": self.tab, "actions": [keyboard] }))
            .await;
    }
}

#[tokio::test(flavor = "multi_thread")]
#[ignore = "needs firefox-esr"]
async fn a_game_is_played_across_a_reload_in_firefox() {
    let lab = Lab::start().await;
    drop(lab.bot("ann").await);
    let url = format!("http://{}/play", lab.web());
    let mut firefox = Firefox::start().await;
    firefox.open(&url).await;
    firefox.wait_until("document.forms[0].username.focus(), document.activeElement.required").await;
    firefox.press(&format!("ann{TAB}{PASSWORD}{ENTER}")).await;
    firefox.wait_for("Collect Pairs").await;
    firefox.press("1").await;
    firefox.wait_for("1 to 100").await;
    firefox.press(&format!("100{ENTER}")).await;
    firefox.wait_for("1 to 99").await;

    firefox.open(&url).await;
    firefox.wait_for("1 to 99").await;
    firefox.press(&format!("{}{ENTER}", secret("ann", 1))).await;
    firefox.wait_for("Found on try 2 of 6").await;
    firefox.call("browser.close", json!({})).await;
}

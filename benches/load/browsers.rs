//! A room of browsers coming back after a restart: with their tokens, and with their passwords.

use std::net::SocketAddr;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use futures_util::future::try_join_all;
use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;

use crate::servers::{Process, folder, run};
use crate::{Row, Target, progress};

const BROWSERS: usize = 300;
const TURNS: usize = 3;

pub(crate) async fn coming_back() -> Result<Vec<Row>> {
    let folder = folder()?;
    let mut server = Process::gamehall_for_browsers(folder.path()).await?;
    run(folder.path(), "admin tournament create lab games=guess clock=1h break=0s").await?;
    let by_password: Vec<Value> = (0..BROWSERS)
        .map(|number| first_answer(&format!("create player{number} opensesame")))
        .collect();
    let (mut pages, mut replies) = arrive(server.address, &by_password).await?;
    let join = json!({ "type": "command", "text": "join" });
    try_join_all(pages.iter_mut().map(|page| page.ask(join.clone()))).await?;
    run(folder.path(), "admin tournament start lab").await?;

    let mut millis = [Vec::new(), Vec::new()];
    for _ in progress(TURNS).wrap_iter(0..TURNS) {
        let resume = |reply: &Value| json!({ "type": "resume", "token": reply["token"] });
        let by_token: Vec<Value> = replies.iter().map(resume).collect();
        for (side, requests) in [&by_token, &by_password].into_iter().enumerate() {
            server.kill().await?;
            server = Process::gamehall_for_browsers(folder.path()).await?;
            let started = Instant::now();
            (pages, replies) = arrive(server.address, requests).await?;
            millis[side].push(started.elapsed().as_secs_f64() * 1e3);
            ensure!(replies.iter().all(|reply| reply.to_string().contains("tournament_starting")));
        }
    }
    drop(pages);
    let [tokens, passwords] = millis;
    Ok(vec![Row {
        work: "300 browsers back after a restart".into(),
        unit: "ms",
        ours: tokens,
        baseline: ("passwords", passwords),
        target: Target::AtMost(0.1),
    }])
}

fn first_answer(text: &str) -> Value {
    json!({ "type": "answer", "question": 1, "text": text })
}

/// Opens a page for each request, all at once, and returns the pages and their replies.
async fn arrive(server: SocketAddr, requests: &[Value]) -> Result<(Vec<Page>, Vec<Value>)> {
    let arrivals = requests.iter().map(async |request| -> Result<(Page, Value)> {
        let stream = TcpStream::connect(server).await?;
        stream.set_nodelay(true)?;
        let (socket, _) =
            tokio_tungstenite::client_async(format!("ws://{server}/play"), stream).await?;
        let mut page = Page(socket);
        let reply = page.ask(request.clone()).await?;
        Ok((page, reply))
    });
    Ok(try_join_all(arrivals).await?.into_iter().unzip())
}

struct Page(WebSocketStream<TcpStream>);

impl Page {
    async fn ask(&mut self, request: Value) -> Result<Value> {
        self.0.send(Message::text(request.to_string())).await?;
        loop {
            if let Message::Text(text) = self.0.next().await.context("closed")?? {
                let message: Value = serde_json::from_str(&text)?;
                ensure!(message["type"] == "frame", "{message}");
                if message["is_reply"] == true {
                    return Ok(message);
                }
            }
        }
    }
}

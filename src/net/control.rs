//! Both ends of `gamehall admin`: a loopback port of its own, so that a full server can be reached.
//!
//! The client sends the key and one command, a line each, and reads one JSON reply. This is not a
//! public interface. Loopback proves nothing on a shared host; the key does.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use serde::{Deserialize, Serialize};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use super::{Item, Services, TaskCap, TelnetDecoder, accept};
use crate::admin::AdminReply;
use crate::model::{Password, Refusal};
use crate::render::Renderer;
use crate::session::{Event, Input, Interface, Peer};

const MOST_WITHOUT_KEY: usize = 8;
const TIME_LIMIT: Duration = Duration::from_secs(5);

type Lines = FramedRead<TcpStream, TelnetDecoder>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Reply {
    pub refused: bool,
    pub is_csv: bool,
    pub text: String,
}

pub(crate) async fn request(
    server: SocketAddr,
    key: &Password,
    command: &str,
) -> io::Result<Reply> {
    let mut stream = TcpStream::connect(server).await?;
    let command = command.replace(['\r', '\n'], " ");
    stream.write_all(format!("{}\n{command}\n", key.reveal()).as_bytes()).await?;
    stream.shutdown().await?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await?;
    Ok(serde_json::from_str(&reply)?)
}

pub(crate) async fn serve(services: Arc<Services>, listener: TcpListener) {
    let mut without_key = TaskCap::new(MOST_WITHOUT_KEY);
    while let Some((stream, address)) = accept(&listener, &services.hall.stopping).await {
        without_key.admit(tokio::spawn(check_key(services.clone(), stream, address))).await;
    }
}

async fn check_key(services: Arc<Services>, stream: TcpStream, address: IpAddr) {
    let mut lines = Lines::new(stream, TelnetDecoder::default());
    let (Some(Input::Line(key)), Some(command)) = (next(&mut lines).await, next(&mut lines).await)
    else {
        return;
    };
    if Password::typed(key.as_str()) != *services.accounts.admin_key() {
        tracing::info!("wrong key on the admin port");
        return reply(lines, vec![Event::Error(Refusal::WrongKey)]).await;
    }
    // This task can be aborted to make room for another connection, and the reply must not be.
    let session =
        services.session(Peer { address, is_encrypted: false }, Interface::Lines, Arc::default());
    services.hall.tasks.spawn(async move {
        let events = match command {
            Input::Line(line) => session.run_as_admin(&line).await,
            _ => vec![Event::Error(Refusal::LineTooLong)],
        };
        reply(lines, events).await;
    });
}

async fn next(lines: &mut Lines) -> Option<Input> {
    match timeout(TIME_LIMIT, lines.next()).await {
        Ok(Some(Ok(Item::Input(input)))) => Some(input),
        _ => None,
    }
}

async fn reply(lines: Lines, events: Vec<Event>) {
    let refused = events.iter().any(|event| matches!(event, Event::Error(_)));
    let is_csv = match &events[..] {
        [Event::Admin(reply)] => matches!(**reply, AdminReply::Csv(_)),
        _ => false,
    };
    let text = Renderer::default().render(events, false).text.replace("\r\n", "\n");
    let mut stream = lines.into_inner();
    let send = async {
        stream.write_all(&serde_json::to_vec(&Reply { refused, is_csv, text })?).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = timeout(TIME_LIMIT, send).await;
}

//! Both ends of `gamehall admin`: a loopback port of its own, so that a full server can be reached.
//!
//! The client sends the key and one command, a line each, and reads one JSON reply. For `gamehall
//! roster` and `game`, a JSON request follows instead, to the end of the stream. This is not a public
//! interface. Loopback proves nothing on a shared host; the key does.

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
use crate::admin::{Admin, AdminReply, ConsoleRequest};
use crate::model::{Password, PlainText, Refusal};
use crate::render::Renderer;
use crate::session::{Event, Input, Interface, Peer};

const MOST_WITHOUT_KEY: usize = 8;
const TIME_LIMIT: Duration = Duration::from_secs(5);

/// In place of a command. No command can start with this.
const CONSOLE_REQUEST: &str = "{console}";

type Lines = FramedRead<TcpStream, TelnetDecoder>;

#[derive(Serialize, Deserialize)]
pub(crate) struct Reply {
    pub refused: bool,
    pub wants_byte_order_mark: bool,
    pub text: String,
    pub note: String,
}

pub(crate) async fn request(
    server: SocketAddr,
    key: &Password,
    command: &str,
) -> io::Result<Reply> {
    exchange(server, key, &format!("{}\n", command.replace(['\r', '\n'], " "))).await
}

pub(crate) async fn request_for_the_console(
    server: SocketAddr,
    key: &Password,
    request: &ConsoleRequest,
) -> io::Result<Reply> {
    exchange(server, key, &format!("{CONSOLE_REQUEST}\n{}", serde_json::to_string(request)?)).await
}

async fn exchange(server: SocketAddr, key: &Password, request: &str) -> io::Result<Reply> {
    let mut stream = TcpStream::connect(server).await?;
    stream.write_all(format!("{}\n{request}", key.reveal()).as_bytes()).await?;
    stream.shutdown().await?;
    let mut reply = String::new();
    stream.read_to_string(&mut reply).await?;
    Ok(serde_json::from_str(&reply)?)
}

pub(crate) async fn serve(services: Arc<Services>, listener: TcpListener) {
    let mut without_key = TaskCap::new(MOST_WITHOUT_KEY);
    while let Some((stream, Peer { address, .. })) =
        accept(&listener, &services.hall.stopping).await
    {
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
        return send(lines, Reply::of(vec![Event::Error(Refusal::WrongKey)])).await;
    }
    // This task can be aborted to make room for another connection, and the reply must not be.
    services.hall.tasks.clone().spawn(async move {
        let reply = match command {
            Input::Line(line) if line.as_str() == CONSOLE_REQUEST => {
                run_console_request(&services, &mut lines, address).await.into()
            }
            Input::Line(line) => run(&services, &line).await,
            _ => Reply::of(vec![Event::Error(Refusal::LineTooLong)]),
        };
        send(lines, reply).await;
    });
}

/// Runs a command for someone on this machine who has the right to.
pub(crate) async fn run(services: &Services, command: &PlainText) -> Reply {
    let session = services.session(Peer::LOCAL, Interface::Lines, Arc::default());
    Reply::of(session.run_as_admin(command).await)
}

async fn run_console_request(
    services: &Services,
    lines: &mut Lines,
    address: IpAddr,
) -> Result<AdminReply, Refusal> {
    let mut json = lines.read_buffer_mut().split().to_vec();
    let _ = timeout(TIME_LIMIT, lines.get_mut().read_to_end(&mut json)).await;
    // The error is not logged, since it may quote the class list.
    let request: ConsoleRequest = serde_json::from_slice(&json).map_err(|_| Refusal::Failed)?;
    let (hall, accounts) = (services.hall.clone(), services.accounts.clone());
    Admin::at_the_console(hall, accounts, address).run_for_the_console(request).await
}

async fn next(lines: &mut Lines) -> Option<Input> {
    match timeout(TIME_LIMIT, lines.next()).await {
        Ok(Some(Ok(Item::Input(input)))) => Some(input),
        _ => None,
    }
}

impl From<Result<AdminReply, Refusal>> for Reply {
    fn from(answer: Result<AdminReply, Refusal>) -> Self {
        Self::of(vec![answer.map_or_else(Event::Error, |reply| Event::Admin(Box::new(reply)))])
    }
}

impl Reply {
    fn of(events: Vec<Event>) -> Self {
        let refused = events.iter().any(|event| matches!(event, Event::Error(_)));
        let (wants_byte_order_mark, note) = match &events[..] {
            [Event::Admin(reply)] if let AdminReply::Csv(exported) = &**reply => {
                (exported.wants_byte_order_mark, exported.note.clone())
            }
            _ => (false, String::new()),
        };
        let mut text = Renderer::default().render(events, false).text.replace("\r\n", "\n");
        // The note is for the teacher, and must not end up in their file.
        text.truncate(text.len() - if text.ends_with(&note) { note.len() } else { 0 });
        Self { refused, wants_byte_order_mark, text, note }
    }
}

async fn send(lines: Lines, reply: Reply) {
    let mut stream = lines.into_inner();
    let send = async {
        stream.write_all(&serde_json::to_vec(&reply)?).await?;
        stream.shutdown().await?;
        tokio::io::copy(&mut stream, &mut tokio::io::sink()).await
    };
    let _ = timeout(TIME_LIMIT, send).await;
}

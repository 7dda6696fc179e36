//! The play page's WebSocket, without a browser.

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Message};
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};

use crate::support::{Lab, assert_has, soon};

type Socket = WebSocketStream<MaybeTlsStream<TcpStream>>;

async fn open(lab: &Lab, origin: &str) -> Result<Socket, Error> {
    let mut request = format!("ws://{}/play", lab.web()).into_client_request()?;
    request.headers_mut().insert("Origin", origin.parse().unwrap());
    Ok(connect_async(request).await?.0)
}

async fn frame(socket: &mut Socket) -> Value {
    serde_json::from_str(soon(socket.next()).await.unwrap().unwrap().to_text().unwrap()).unwrap()
}

async fn ask(socket: &mut Socket, line: &str) -> Value {
    socket.send(Message::text(line)).await.unwrap();
    frame(socket).await
}

#[tokio::test]
async fn a_foreign_origin_is_refused() {
    let lab = Lab::with("server.public_url = 'https://lab.example.edu'").await;
    let own = format!("http://{}", lab.web());
    for origin in
        ["http://evil.example", "null", "http://127.0.0.1:1", &format!("{own}.evil.example")]
    {
        let refused = open(&lab, origin).await.unwrap_err();
        assert!(matches!(refused, Error::Http(response) if response.status() == 403), "{origin}");
    }
    for origin in [&own, "https://lab.example.edu"] {
        assert_has(
            frame(&mut open(&lab, origin).await.unwrap()).await["text"].as_str().unwrap(),
            "Welcome",
        );
    }
}

#[tokio::test]
async fn the_socket_has_the_limits_of_the_game_port() {
    let lab = Lab::with("limits.connections = 1").await;
    let origin = format!("http://{}", lab.web());
    let mut socket = open(&lab, &origin).await.unwrap();
    frame(&mut socket).await;
    assert_has(&lab.visitor().await.saw, "server is full");
    assert_has(&frame(&mut open(&lab, &origin).await.unwrap()).await.to_string(), "server is full");

    assert_has(&ask(&mut socket, &"x".repeat(2000)).await.to_string(), "1024 bytes");
    assert_eq!(ask(&mut socket, "al\x1b[Aice").await["secret"], true);
    socket.send(Message::text("x".repeat(5000))).await.unwrap();
    let closed = soon(socket.next()).await.unwrap().unwrap();
    assert!(
        matches!(&closed, Message::Close(Some(frame)) if frame.code == CloseCode::Size),
        "{closed:?}"
    );
}

#[tokio::test]
async fn a_socket_that_pings_and_never_reads_is_dropped() {
    let lab = Lab::with("limits.write = '200ms'").await;
    let mut socket = open(&lab, &format!("http://{}", lab.web())).await.unwrap();
    soon(async { while socket.send(Message::Ping(vec![0; 125].into())).await.is_ok() {} }).await;
}

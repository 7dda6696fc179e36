//! The floor: a bare tokio server that answers each line with fixed bytes.

use std::sync::Arc;

use anyhow::Result;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream};

use crate::link::PROMPT;

#[tokio::main]
pub(crate) async fn serve(reply_length: usize) -> Result<()> {
    let reply: Arc<[u8]> = [&vec![b'x'; reply_length - PROMPT.len()], PROMPT].concat().into();
    let socket = TcpSocket::new_v4()?;
    socket.bind(([127, 0, 0, 1], 0).into())?;
    let listener = socket.listen(4096)?;
    println!("Listening on: {}", listener.local_addr()?);
    loop {
        tokio::spawn(answer(listener.accept().await?.0, reply.clone()));
    }
}

async fn answer(mut stream: TcpStream, reply: Arc<[u8]>) -> std::io::Result<()> {
    stream.set_nodelay(true)?;
    let mut buffer = [0; 1024];
    while let count @ 1.. = stream.read(&mut buffer).await? {
        for _ in buffer[..count].iter().filter(|&&byte| byte == b'\n') {
            stream.write_all(&reply).await?;
        }
    }
    Ok(())
}

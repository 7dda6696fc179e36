//! Listening sockets, and accepting from them without ever giving up.

use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::time::Duration;

use socket2::{Domain, SockRef, Socket, TcpKeepalive, Type};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::sync::CancellationToken;

use super::Peer;

/// A whole class connects in the same second, and tokio's default is 128.
const BACKLOG: i32 = 4096;
/// Left to itself, the kernel queues megabytes for each client that does not read.
const SEND_BUFFER_BYTES: usize = 64 * 1024;
const KEEPALIVE: TcpKeepalive =
    TcpKeepalive::new().with_time(Duration::from_mins(1)).with_interval(Duration::from_secs(10));
const RETRY_AFTER: Duration = Duration::from_millis(50);

/// `[::]` takes IPv4 as well, or alone on a host without IPv6.
pub(crate) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    if address.ip().is_unspecified() && address.port() != 0 {
        check_loopback_is_free(address)?;
    }
    bind_exactly(address).or_else(|cause| {
        let may_lack_ipv6 =
            address.ip() == Ipv6Addr::UNSPECIFIED && cause.kind() != io::ErrorKind::AddrInUse;
        if may_lack_ipv6 {
            bind_exactly((Ipv4Addr::UNSPECIFIED, address.port()).into())
        } else {
            Err(cause)
        }
    })
}

/// Windows and macOS let a wildcard share its port with another program's loopback address, and
/// `localhost` would then reach that program.
fn check_loopback_is_free(wildcard: SocketAddr) -> io::Result<()> {
    let loopbacks = [
        Some(IpAddr::from(Ipv4Addr::LOCALHOST)),
        wildcard.is_ipv6().then_some(Ipv6Addr::LOCALHOST.into()),
    ];
    for loopback in loopbacks.into_iter().flatten() {
        match bound_socket((loopback, wildcard.port()).into()) {
            Err(cause) if cause.kind() == io::ErrorKind::AddrInUse => return Err(cause),
            _ => {}
        }
    }
    Ok(())
}

fn bind_exactly(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = bound_socket(address)?;
    socket.listen(BACKLOG)?;
    TcpListener::from_std(socket.into())
}

fn bound_socket(address: SocketAddr) -> io::Result<Socket> {
    let socket = Socket::new(Domain::for_address(address), Type::STREAM, None)?;
    if address.is_ipv6() {
        socket.set_only_v6(false)?;
    }
    // On Unix this allows a quick restart; on Windows it would let another program share the port.
    socket.set_reuse_address(cfg!(unix))?;
    socket.set_nonblocking(true)?;
    socket.bind(&address.into())?;
    Ok(socket)
}

/// The next connection, or `None` once the server is stopping.
pub(crate) async fn accept(
    listener: &TcpListener,
    stopping: &CancellationToken,
) -> Option<(TcpStream, Peer)> {
    let mut has_warned = false;
    loop {
        match stopping.run_until_cancelled(listener.accept()).await? {
            // Tuning fails only for a peer that has already gone.
            Ok((stream, peer)) if tune(&stream).is_ok() => {
                let address = peer.ip().to_canonical();
                // A program that connects to this machine's own network address comes from it too.
                let is_on_this_machine = address.is_loopback()
                    || stream.local_addr().is_ok_and(|own| own.ip().to_canonical() == address);
                return Some((stream, Peer { address, is_encrypted: false, is_on_this_machine }));
            }
            Ok(_) => {}
            Err(cause) => {
                if !has_warned {
                    has_warned = true;
                    tracing::warn!(%cause, "cannot accept connections; will retry");
                }
                tokio::time::sleep(RETRY_AFTER).await;
            }
        }
    }
}

/// Writes without waiting, which a new socket always has room for.
pub(super) fn write_at_once(stream: &TcpStream, text: &str) {
    let _ = (&*SockRef::from(stream)).write(text.as_bytes());
}

fn tune(stream: &TcpStream) -> io::Result<()> {
    let socket = SockRef::from(stream);
    socket.set_tcp_nodelay(true)?;
    // Telnet's Synch comes as urgent data, which would otherwise cut a byte out of a command.
    socket.set_out_of_band_inline(true)?;
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.set_tcp_keepalive(&KEEPALIVE)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wildcard_is_refused_a_port_that_another_program_has_on_loopback() {
        let other = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let port = other.local_addr().unwrap().port();
        for wildcard in [IpAddr::from(Ipv4Addr::UNSPECIFIED), Ipv6Addr::UNSPECIFIED.into()] {
            let refusal = check_loopback_is_free((wildcard, port).into()).unwrap_err();
            assert_eq!(refusal.kind(), io::ErrorKind::AddrInUse);
        }
    }
}

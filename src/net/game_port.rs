//! The game port, which takes netcat, telnet and SSH, with a task for each connection.
//!
//! An SSH client says what it is as it connects. If that comes late, it gets the greeting first,
//! which does no harm: the protocol lets a server send other lines before its own version.

use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout};

use super::conversation::Ending;
use super::listener::write_at_once;
use super::terminal::Terminal;
use super::{Item, Permit, Services, Transport, accept, converse, ssh};
use crate::model::Rejection;

/// A browser shows nothing of a reply that starts with the greeting, so it may speak first.
const GREETING_DELAY: Duration = Duration::from_millis(25);
/// Under `encrypted_only`, how long a client has to begin its handshake.
const WAIT_FOR_SSH: Duration = Duration::from_secs(3);
const REFUSAL_GRACE: Duration = Duration::from_millis(500);

const HTTP_REFUSAL: &str =
    "HTTP/1.1 400 Bad Request\r\nContent-Type: text/plain\r\nConnection: close\r\n\r\n";

pub(crate) async fn serve_game_port(
    services: Arc<Services>,
    listener: TcpListener,
    most_refusing: usize,
) {
    let hall = &services.hall;
    let refusing = Arc::new(Semaphore::new(most_refusing));
    while let Some((stream, peer)) = accept(&listener, &hall.stopping).await {
        let terminal = Terminal::new(stream, hall.config.accounts.hide_passwords);
        match services.limiter.admit(peer) {
            Ok(permit) => {
                hall.tasks.spawn(serve_one(services.clone(), permit, terminal));
            }
            Err(reason) => {
                let message = services.reject(reason);
                write_at_once(terminal.stream(), &message);
                if let Ok(place) = refusing.clone().try_acquire_owned() {
                    let turning_away = turn_away(services.clone(), terminal, message);
                    hall.tasks.spawn(hall.stopping.clone().run_until_cancelled_owned(async move {
                        turning_away.await;
                        drop(place);
                    }));
                }
            }
        }
    }
}

/// What a client says before it is greeted.
#[derive(PartialEq)]
enum Opening {
    Ssh,
    Http,
    /// Usually nothing.
    Other,
}

impl Opening {
    async fn of(terminal: &mut Terminal) -> Self {
        match terminal.peek_at_opening(GREETING_DELAY).await {
            Some(Item::Ssh) => Self::Ssh,
            Some(Item::OtherProtocol(Rejection::Http)) => Self::Http,
            _ => Self::Other,
        }
    }
}

/// With tokio's own part, its task just fits in 2 KiB. The allocator's next size is a quarter larger.
#[expect(
    clippy::manual_async_fn,
    reason = "an `async fn` would keep room for its arguments twice, in every connection"
)]
fn serve_one(
    services: Arc<Services>,
    permit: Permit,
    mut terminal: Terminal,
) -> impl Future<Output = ()> {
    async move {
        let login_deadline = Instant::now() + services.hall.config.limits.login;
        let (stream, already_read) = match Opening::of(&mut terminal).await {
            Opening::Ssh => (terminal.into_unread_stream(), Vec::new()),
            Opening::Http => {
                let message = services.reject(Rejection::Http);
                write_at_once(
                    terminal.stream(),
                    &format!("{HTTP_REFUSAL}{}", message.trim_start()),
                );
                return close(&mut terminal).await;
            }
            Opening::Other
                if services.hall.config.server.encrypted_only && permit.peer.is_exposed() =>
            {
                write_at_once(terminal.stream(), &services.reject(Rejection::NotEncrypted));
                if terminal.peek_at_opening(WAIT_FOR_SSH).await != Some(Item::Ssh) {
                    return close(&mut terminal).await;
                }
                (terminal.into_unread_stream(), Vec::new())
            }
            Opening::Other => {
                if converse(&services, &permit, &mut terminal).await != Ending::TurnedToSsh {
                    return;
                }
                // The server's version has to start a line, and the name prompt has not ended its own.
                write_at_once(terminal.stream(), "\r\n");
                terminal.into_ssh_stream()
            }
        };
        // Boxed, or every netcat connection would carry the room for an SSH one.
        Box::pin(ssh::serve_one(services, permit, stream, already_read, login_deadline)).await;
    }
}

/// The client has been sent `message`, which an SSH client would not show.
async fn turn_away(services: Arc<Services>, mut terminal: Terminal, message: String) {
    if Opening::of(&mut terminal).await == Opening::Ssh {
        ssh::turn_away(&services, terminal.into_unread_stream(), &message).await;
    } else {
        close(&mut terminal).await;
    }
}

async fn close(terminal: &mut Terminal) {
    let _ = timeout(REFUSAL_GRACE, terminal.close()).await;
}

#[cfg(test)]
mod tests {
    use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
    use tokio::net::TcpStream;

    use super::*;
    use crate::config::Config;
    use crate::hall::{Dealer, Hall};
    use crate::net::Peer;

    /// A connection that the server takes to be from another machine.
    async fn from_elsewhere(services: &Arc<Services>) -> BufReader<TcpStream> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let client = TcpStream::connect(listener.local_addr().unwrap()).await.unwrap();
        let terminal = Terminal::new(listener.accept().await.unwrap().0, true);
        let permit = services.limiter.admit(Peer { is_on_this_machine: false, ..Peer::LOCAL });
        tokio::spawn(serve_one(services.clone(), permit.unwrap(), terminal));
        BufReader::new(client)
    }

    async fn reply_after_the_one_line(sent: &str) -> String {
        let folder = tempfile::tempdir().unwrap();
        let config = Config::from_toml("server.encrypted_only = true").unwrap();
        let hall = Hall::open(config.data(folder.path()), Dealer::Random).unwrap();
        let mut client = from_elsewhere(&Arc::new(Services::for_tests(&hall))).await;
        let mut line = String::new();
        client.read_line(&mut line).await.unwrap();
        assert!(line.ends_with("Use: ssh -p 4000 127.0.0.1\r\n"), "{line}");

        client.write_all(sent.as_bytes()).await.unwrap();
        let mut reply = String::new();
        client.take(16).read_to_string(&mut reply).await.unwrap();
        hall.close().await;
        reply
    }

    #[tokio::test]
    async fn under_encrypted_only_another_machine_gets_ssh_or_one_line() {
        assert_eq!(reply_after_the_one_line("create ana opensesame\n").await, "");
        assert_eq!(reply_after_the_one_line("SSH-2.0-Late\r\n").await, "SSH-2.0-Gamehall");
    }
}

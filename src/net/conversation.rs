//! Drives one session over any transport: read, answer, pass on notices, and keep the time limits.

use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until, timeout};
use tracing::Instrument;

use super::limiter::{Idle, IdleAt};
use super::pace::Pace;
use super::{Permit, Services};
use crate::hall::{Mailbox, survive};
use crate::metrics::Limit;
use crate::model::{CloseReason, Rejection};
use crate::render::{Frame, Renderer};
use crate::session::{Info, Input, Interface, Session};

/// How long a client that is being closed gets to read its goodbye.
const GOODBYE_GRACE: Duration = Duration::from_secs(1);

/// A way for lines to come in and frames to go out, such as TCP or a WebSocket.
pub(crate) trait Transport: Send {
    const INTERFACE: Interface;

    /// `None` once the client has no more to say. Must be safe to cancel.
    fn receive(&mut self) -> impl Future<Output = Option<Received>> + Send;

    /// Whatever `receive` returns is answered by exactly one call of this, before any other.
    fn send(&mut self, frame: Frame) -> impl Future<Output = io::Result<()>> + Send;

    /// Waits until it is certain that the client has gone. The end of its input does not show
    /// that, since a script may send all of its lines and then read the replies.
    fn broken(&mut self) -> impl Future<Output = ()> + Send {
        std::future::pending()
    }

    /// Closes in such a way that the client gets all that was sent. The caller limits the time.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

pub(crate) enum Received {
    Input(Input),
    /// Bytes that were no line. The transport may have an answer to send with the next frame.
    Housekeeping,
    OtherProtocol(Rejection),
    /// The client is beginning an SSH handshake, and will get a new session after it.
    Ssh,
}

/// How a conversation ended.
#[derive(Debug, PartialEq)]
pub(crate) enum Ending {
    /// The connection is still open.
    TurnedToSsh,
    ClientLeft,
    Closed(Option<CloseReason>),
    /// The client has gone, or has stopped reading.
    WriteFailed(io::ErrorKind),
    Panicked,
}

/// Runs a connection from its greeting to its close.
pub(crate) async fn converse<T: Transport>(
    services: &Services,
    permit: &Permit,
    transport: &mut T,
) -> Ending {
    let span = tracing::info_span!("connection", id = permit.id().0, address = %permit.address());
    let run = async {
        let mut conversation = Conversation::new(services, permit, T::INTERFACE);
        // Even after a panic the session must be ended, or its player would stay online for good.
        let ending = survive(&services.hall.metrics, conversation.talk(transport)).await;
        let ending = ending.unwrap_or(Ending::Panicked);
        Box::pin(conversation.session.end()).await;
        tracing::info!(?ending, "connection ended");
        if !matches!(ending, Ending::WriteFailed(_) | Ending::TurnedToSsh) {
            let _ = Box::pin(timeout(GOODBYE_GRACE, transport.close())).await;
        }
        ending
    };
    run.instrument(span).await
}

struct Conversation<'a> {
    services: &'a Services,
    permit: &'a Permit,
    session: Session,
    renderer: Renderer,
    pace: Pace,
    has_mentioned_pace: bool,
    last_input: Instant,
}

impl<'a> Conversation<'a> {
    fn new(services: &'a Services, permit: &'a Permit, interface: Interface) -> Self {
        let now = Instant::now();
        Self {
            services,
            permit,
            session: services.session(permit.peer, interface, permit.mailbox().clone()),
            renderer: Renderer::default(),
            pace: Pace::new(services.hall.config.limits.lines_per_second, now),
            has_mentioned_pace: false,
            last_input: now,
        }
    }

    async fn talk(&mut self, transport: &mut impl Transport) -> Ending {
        let limits = &self.services.hall.config.limits;
        let mailbox = self.permit.mailbox();
        // One timer serves the login limit and then the idle limit. It is moved only when it fires,
        // which is cheaper than moving it for each line.
        let mut timer = pin!(sleep_until(self.last_input + limits.login));
        let mut frame = self.renderer.render(self.session.greet(), false);
        loop {
            let closes = frame.closes;
            if let Err(cause) = send(transport, frame, limits.write, mailbox).await {
                return Ending::WriteFailed(cause.kind());
            }
            if closes {
                return Ending::Closed(mailbox.close_reason());
            }
            let received = tokio::select! {
                // Input last: a line is read against the newest prompt, and a flood starves nothing.
                biased;
                () = mailbox.changed() => {
                    frame = self.wake();
                    continue;
                }
                () = &mut timer => {
                    self.close_if_out_of_time();
                    timer.as_mut().reset(self.last_input + limits.idle);
                    frame = self.wake();
                    continue;
                }
                received = transport.receive() => match received {
                    None => return Ending::ClientLeft,
                    Some(Received::Ssh) => return Ending::TurnedToSsh,
                    Some(received) => received,
                },
            };
            let was_logged_in = self.session.is_logged_in();
            // Every idle connection keeps room for this future, so its rare paths are boxed.
            frame = if self.session.has_account() {
                self.answer(received).await
            } else {
                Box::pin(self.answer_newcomer(received, transport)).await
            };
            if self.session.is_logged_in() && !was_logged_in {
                timer.as_mut().reset(self.last_input + limits.idle);
            }
        }
    }

    fn wake(&mut self) -> Frame {
        self.renderer.render(self.session.wake(), true)
    }

    /// A login may have to queue for a password hash, and gives up its place if its client goes.
    async fn answer_newcomer(
        &mut self,
        received: Received,
        transport: &mut impl Transport,
    ) -> Frame {
        let mailbox = self.permit.mailbox();
        if matches!(received, Received::Input(_)) {
            self.permit.set_idle(Some(Idle { at: IdleAt::Busy, since: Instant::now() }));
        }
        let mut answer = pin!(self.answer(received));
        tokio::select! {
            biased;
            frame = &mut answer => return frame,
            () = transport.broken() => mailbox.close(CloseReason::Lost),
        }
        answer.await
    }

    async fn answer(&mut self, received: Received) -> Frame {
        let now = Instant::now();
        if let Some(delay) = self.pace.delay(now) {
            if !self.has_mentioned_pace {
                self.has_mentioned_pace = true;
                let name = self.session.own_name();
                let limits = &self.services.hall.metrics.limits;
                limits.note(Limit::LinesPerSecond, self.permit.address(), name.as_ref());
                let per_second = self.services.hall.config.limits.lines_per_second;
                self.session.remark(Info::InputPaced { per_second });
            }
            sleep(delay).await;
        }
        match received {
            Received::Housekeeping | Received::Ssh => Frame::default(),
            Received::OtherProtocol(protocol) => Frame::goodbye(self.services.reject(protocol)),
            Received::Input(input) => {
                self.last_input = now;
                let interrupts = matches!(input, Input::Interrupt | Input::Quit);
                let events = self.session.handle(input).await;
                self.permit.set_idle(self.idle_at().map(|at| Idle { at, since: now }));
                self.renderer.render(events, interrupts)
            }
        }
    }

    /// `None` for a player with an account, who never has to make room.
    fn idle_at(&self) -> Option<IdleAt> {
        if self.session.has_account() {
            None
        } else if self.session.is_busy() {
            Some(IdleAt::Busy)
        } else if self.session.is_logged_in() {
            Some(IdleAt::Menu)
        } else {
            Some(IdleAt::NamePrompt)
        }
    }

    fn close_if_out_of_time(&self) {
        if !self.session.is_logged_in() {
            self.permit.mailbox().close(CloseReason::LoginTimeout);
        } else if self.last_input.elapsed() >= self.services.hall.config.limits.idle {
            self.permit.mailbox().close(CloseReason::Idle);
        }
    }
}

/// While a write waits, no input is read: a client that does not read holds up only itself.
async fn send(
    transport: &mut impl Transport,
    frame: Frame,
    limit: Duration,
    mailbox: &Mailbox,
) -> io::Result<()> {
    tokio::select! {
        // A write that goes straight through never starts a timer.
        biased;
        sent = transport.send(frame) => sent,
        () = async { Box::pin(give_up(limit, mailbox)).await } => Err(io::ErrorKind::TimedOut.into()),
    }
}

/// Waits for the write limit, or for less if the connection is being closed anyway.
async fn give_up(limit: Duration, mailbox: &Mailbox) {
    if timeout(limit, mailbox.closed()).await.is_ok() {
        sleep(GOODBYE_GRACE).await;
    }
}

#[cfg(test)]
mod tests {

    use super::*;
    use crate::config::Config;
    use crate::model::PlainText;
    use crate::session::Peer;

    /// Asks to be a guest, and then panics.
    struct Faulty {
        has_spoken: bool,
    }

    impl Transport for Faulty {
        const INTERFACE: Interface = Interface::Lines;

        async fn receive(&mut self) -> Option<Received> {
            assert!(!self.has_spoken, "this is the planted fault");
            self.has_spoken = true;
            Some(Received::Input(Input::Line(PlainText::default())))
        }

        async fn send(&mut self, _: Frame) -> io::Result<()> {
            Ok(())
        }

        async fn close(&mut self) {}
    }

    #[tokio::test]
    async fn a_session_that_panics_leaves_nobody_online() {
        let folder = tempfile::tempdir().unwrap();
        let config = Config::default().data(folder.path());
        let hall = crate::hall::Hall::open(config, crate::hall::Dealer::Random).unwrap();
        let services = Services::for_tests(&hall);
        let permit = services.limiter.admit(Peer::LOCAL).unwrap();

        converse(&services, &permit, &mut Faulty { has_spoken: false }).await;
        assert_eq!((hall.room.online(), hall.status().faults), (0, 1));
        hall.close().await;
    }
}

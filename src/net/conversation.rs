//! Drives one session over any transport: read, answer, pass on notices, and keep the time limits.

use std::io;
use std::pin::pin;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until, timeout};

use super::pace::Pace;
use super::{Pass, Services};
use crate::hall::Mailbox;
use crate::model::{CloseReason, Turnaway};
use crate::render::{Frame, Renderer};
use crate::session::{Info, Input, Session};

/// How long a client that is being closed gets to read its goodbye.
const GOODBYE_GRACE: Duration = Duration::from_secs(1);

pub(crate) trait Transport: Send {
    /// `None` once the client has no more to say. Must be safe to cancel.
    fn receive(&mut self) -> impl Future<Output = Option<Received>> + Send;

    fn send(&mut self, frame: Frame) -> impl Future<Output = io::Result<()>> + Send;

    /// Closes in such a way that the client gets all that was sent. The caller limits the time.
    fn close(&mut self) -> impl Future<Output = ()> + Send;
}

pub(crate) enum Received {
    Input(Input),
    /// Bytes that were no line. The transport may have an answer to send with the next frame.
    Housekeeping,
    Stranger(Turnaway),
}

pub(crate) async fn converse(services: &Services, pass: &Pass, transport: &mut impl Transport) {
    let mut session = services.session(pass.address(), pass.mailbox().clone());
    let ended = talk(services, pass, &mut session, transport).await;
    session.end().await;
    if ended.is_ok() {
        let _ = timeout(GOODBYE_GRACE, transport.close()).await;
    }
}

async fn talk(
    services: &Services,
    pass: &Pass,
    session: &mut Session,
    transport: &mut impl Transport,
) -> io::Result<()> {
    let (limits, mailbox) = (&services.hall.config.limits, pass.mailbox());
    let mut renderer = Renderer::default();
    let mut last_input = Instant::now();
    let (mut pace, mut was_paced) = (Pace::new(limits.lines_per_second, last_input), false);
    // The timer is moved only when it fires, which is cheaper than moving it for each line.
    let mut timer = pin!(sleep_until(last_input + limits.login));

    let mut frame = renderer.render(session.greet(), false);
    loop {
        let closes = frame.closes;
        send(transport, frame, limits.write, mailbox).await?;
        if closes {
            return Ok(());
        }
        let received = tokio::select! {
            // Input last: a line is read against the newest prompt, and a flood starves nothing.
            biased;
            () = mailbox.changed() => None,
            () = &mut timer => {
                if !session.is_logged_in() {
                    mailbox.close(CloseReason::LoginTimeout);
                } else if last_input.elapsed() >= limits.idle {
                    mailbox.close(CloseReason::Idle);
                }
                timer.as_mut().reset(last_input + limits.idle);
                None
            }
            received = transport.receive() => match received {
                None => return Ok(()),
                received => received,
            },
        };
        let now = Instant::now();
        if let Some(delay) = received.as_ref().and_then(|_| pace.delay(now)) {
            if !std::mem::replace(&mut was_paced, true) {
                session.remark(Info::InputPaced { per_second: limits.lines_per_second });
            }
            sleep(delay).await;
        }
        frame = match received {
            None => renderer.render(session.wake(), true),
            Some(Received::Housekeeping) => Frame::default(),
            Some(Received::Stranger(protocol)) => Frame::goodbye(services.turn_away(protocol)),
            Some(Received::Input(input)) => {
                last_input = now;
                let interrupts = matches!(input, Input::Interrupt | Input::Quit);
                let was_logged_in = session.is_logged_in();
                let events = session.handle(input).await;
                pass.set_idle_since((!session.has_account()).then_some(now));
                if session.is_logged_in() && !was_logged_in {
                    timer.as_mut().reset(now + limits.idle);
                }
                renderer.render(events, interrupts)
            }
        };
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
        () = give_up(limit, mailbox) => Err(io::ErrorKind::TimedOut.into()),
    }
}

/// Waits for the write limit, or for less if the connection is being closed anyway.
async fn give_up(limit: Duration, mailbox: &Mailbox) {
    if timeout(limit, mailbox.closed()).await.is_ok() {
        sleep(GOODBYE_GRACE).await;
    }
}

//! How the hall reaches a session. Sending never waits, so no task waits on another's socket.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use tokio::sync::Notify;

use crate::model::{CloseReason, Notice};

const CAPACITY: usize = 256;

/// One connection's inbox. Anyone may put news in it, and only that connection's task takes it out.
#[derive(Default)]
pub(crate) struct Mailbox {
    queue: Mutex<Queue>,
    /// A flag rather than a notice, so that a full queue cannot lose a round's opening.
    contest_changed: AtomicBool,
    quiet: AtomicBool,
    follows_openings: AtomicBool,
    /// An attempt is open in the session and not in the hall, so `who` learns of it here.
    at_homework: AtomicBool,
    close_reason: OnceLock<CloseReason>,
    wake: Notify,
}

#[derive(Default)]
struct Queue {
    notices: VecDeque<Arc<Notice>>,
    skipped: usize,
}

impl Mailbox {
    /// A full queue drops its oldest chat or, if it holds none, its oldest notice.
    pub(crate) fn send(&self, notice: impl Into<Arc<Notice>>) {
        let mut queue = self.queue.lock();
        queue.notices.push_back(notice.into());
        if queue.notices.len() > CAPACITY {
            let oldest_chat = queue.notices.iter().position(|notice| notice.is_chat());
            queue.notices.remove(oldest_chat.unwrap_or(0));
            queue.skipped += 1;
        }
        drop(queue);
        self.wake.notify_one();
    }

    pub(crate) fn take_all(&self) -> VecDeque<Arc<Notice>> {
        let Queue { mut notices, skipped } = std::mem::take(&mut *self.queue.lock());
        if skipped > 0 {
            notices.push_front(Arc::new(Notice::Skipped(skipped)));
        }
        notices
    }

    pub(crate) fn take_urgent(&self) -> VecDeque<Arc<Notice>> {
        let notices = &mut self.queue.lock().notices;
        let (urgent, rest) = notices.drain(..).partition(|notice| notice.is_urgent());
        *notices = rest;
        urgent
    }

    /// Tells the session to look at its tournament or duel again.
    pub(crate) fn nudge(&self) {
        self.contest_changed.store(true, Ordering::Release);
        self.wake.notify_one();
    }

    pub(crate) fn take_nudge(&self) -> bool {
        self.contest_changed.swap(false, Ordering::Acquire)
    }

    /// Asks for a nudge whenever the tournaments that can be joined change.
    pub(crate) fn follow_openings(&self) {
        self.follows_openings.store(true, Ordering::Relaxed);
    }

    pub(super) fn openings_changed(&self) {
        if self.follows_openings.load(Ordering::Relaxed) {
            self.nudge();
        }
    }

    pub(crate) fn set_quiet(&self, quiet: bool) {
        self.quiet.store(quiet, Ordering::Relaxed);
    }

    pub(crate) fn is_quiet(&self) -> bool {
        self.quiet.load(Ordering::Relaxed)
    }

    pub(crate) fn set_at_homework(&self, is_so: bool) {
        self.at_homework.store(is_so, Ordering::Relaxed);
    }

    pub(super) fn is_at_homework(&self) -> bool {
        self.at_homework.load(Ordering::Relaxed)
    }

    /// The first reason given stands.
    pub(crate) fn close(&self, reason: CloseReason) {
        let _ = self.close_reason.set(reason);
        self.wake.notify_one();
    }

    pub(crate) fn close_reason(&self) -> Option<CloseReason> {
        self.close_reason.get().copied()
    }

    /// Waits for a notice, a nudge or a close. Only the session's own task may wait here.
    pub(crate) fn changed(&self) -> impl Future<Output = ()> {
        self.wake.notified()
    }

    /// Waits for a close.
    pub(crate) async fn closed(&self) {
        // This wait uses up wake-ups that were meant for `changed`. It can be cancelled at any
        // point, so a guard hands one back when it is dropped.
        struct WakeAgain<'a>(&'a Notify);
        impl Drop for WakeAgain<'_> {
            fn drop(&mut self) {
                self.0.notify_one();
            }
        }
        let _wake_again = WakeAgain(&self.wake);
        while self.close_reason().is_none() {
            self.changed().await;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Name, PlainText};

    #[test]
    fn a_full_queue_skips_the_oldest_chat_first() {
        let chat =
            |n: usize| Notice::Chat { from: Name::guest(1), text: PlainText::new(n.to_string()) };
        let announcement = Notice::Announcement(PlainText::new("Five minutes left"));
        let mailbox = Mailbox::default();
        mailbox.send(announcement.clone());
        (0..CAPACITY + 9).for_each(|n| mailbox.send(chat(n)));
        let kept: Vec<Notice> = mailbox.take_all().into_iter().map(Arc::unwrap_or_clone).collect();
        assert_eq!(kept[..3], [Notice::Skipped(10), announcement, chat(10)]);
        assert_eq!(kept.len(), CAPACITY + 1);
    }
}

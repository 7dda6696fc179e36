//! The room's chat: its switch and its limits.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::Room;
use crate::hall::{Visit, now};
use crate::model::{MAX_CHAT_CHARS, Notice, PlainText, Refusal};
use crate::store::Change;

impl Room {
    pub(crate) fn chat_is_on(&self) -> bool {
        self.chat_is_on.load(Ordering::Relaxed)
    }

    pub(crate) async fn switch_chat(&self, is_on: bool) -> Result<(), Refusal> {
        let _gate = self.chat_switch_gate.lock().await;
        self.writer.write(Change::Chat { is_on }).await?;
        self.chat_is_on.store(is_on, Ordering::Relaxed);
        Ok(())
    }

    pub(in crate::hall) fn check_message(&self, text: &PlainText) -> Result<(), Refusal> {
        if !self.chat_is_on() {
            Err(Refusal::ChatOff)
        } else if text.as_str().chars().count() > MAX_CHAT_CHARS {
            Err(Refusal::ChatTooLong)
        } else {
            Ok(())
        }
    }

    /// Sends to all but the speaker and those who have hidden chat. Returns what they were sent.
    pub(in crate::hall) fn say(&self, speaker: &Visit, text: PlainText) -> Result<Notice, Refusal> {
        let mut recent = self.recent_chat.lock();
        recent
            .admit(self.messages_per_second, Duration::from_secs(1), now())
            .map_err(|wait| Refusal::ChatTooFast { wait })?;
        let notice = Notice::Chat { from: speaker.name.clone(), text };
        self.send_to(notice.clone(), |visit| visit.id != speaker.id && !visit.mailbox.is_quiet());
        Ok(notice)
    }
}

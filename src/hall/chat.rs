//! Messages from one player to others.

use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Hall, Visit};
use crate::model::{MAX_CHAT_CHARS, Name, Notice, PlainText, Refusal};

impl Hall {
    /// Returns the message as the others see it.
    pub(crate) fn say(&self, visit: &Visit, text: PlainText) -> Result<Notice, Refusal> {
        self.take_the_floor(visit, Some(&text))?;
        let limit = self.config.limits.room_messages_per_second;
        let mut recent = self.room.recent_chat.lock();
        if let Err(wait) = recent.admit(limit, Duration::from_secs(1), super::now()) {
            self.players.update(visit.id, |player| player.recent_chat.refund())?;
            return Err(Refusal::ChatTooFast { wait });
        }
        let notice = Notice::Chat { from: visit.name.clone(), text };
        self.room.broadcast(notice.clone(), Some(visit));
        Ok(notice)
    }

    /// Returns the reader's name as it is shown.
    pub(crate) fn tell(&self, visit: &Visit, to: &Name, text: PlainText) -> Result<Name, Refusal> {
        let reader = self.find_online(to)?;
        if reader.mailbox.is_quiet() {
            return Err(Refusal::PlayerQuiet(reader.name));
        }
        self.take_the_floor(visit, Some(&text))?;
        reader.mailbox.send(Notice::Tell { from: visit.name.clone(), text });
        Ok(reader.name)
    }

    pub(super) fn find_online(&self, name: &Name) -> Result<Visit, Refusal> {
        if let Some(visit) = self.room.find(name) {
            return Ok(visit);
        }
        let shown = self.players.read(self.find(name)?, |player| player.name.clone())?;
        Err(Refusal::PlayerOffline(shown))
    }

    /// Counts one message against the player's limit. A challenge is a message with no text.
    pub(super) fn take_the_floor(
        &self,
        visit: &Visit,
        text: Option<&PlainText>,
    ) -> Result<(), Refusal> {
        if self.account(visit.id)?.muted {
            return Err(Refusal::Muted);
        }
        if let Some(text) = text {
            if !self.room.chat_is_on.load(Ordering::Relaxed) {
                return Err(Refusal::ChatOff);
            } else if text.as_str().chars().count() > MAX_CHAT_CHARS {
                return Err(Refusal::ChatTooLong);
            }
        }
        let (limit, span) = (self.config.limits.messages_per_ten_seconds, Duration::from_secs(10));
        let now = super::now();
        let admitted = self.players.update(visit.id, |p| p.recent_chat.admit(limit, span, now))?;
        admitted.map_err(|wait| Refusal::ChatTooFast { wait })
    }
}

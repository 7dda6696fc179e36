//! What each player has said lately, for an admin who has had a complaint. It is never stored.

use std::time::{Duration, Instant};

use super::Players;
use crate::hall::{Visit, now};
use crate::model::{Name, PlainText, PlayerId, Refusal};

const MOST_KEPT: usize = 20;

pub(super) struct KeptMessage {
    /// `None` for everyone.
    to: Option<PlayerId>,
    text: PlainText,
    sent: Instant,
}

#[derive(Clone, Debug)]
pub(crate) struct Message {
    /// `None` for everyone.
    pub to: Option<Name>,
    pub text: PlainText,
    pub ago: Duration,
}

impl Players {
    pub(in crate::hall) fn keep_message(
        &self,
        from: &Visit,
        to: Option<PlayerId>,
        text: PlainText,
    ) {
        let _ = self.map.update(from.id, |player| {
            if player.messages.len() == MOST_KEPT {
                player.messages.remove(0);
            }
            // Left to grow by doubling, each talker's list would end with room for 32.
            player.messages.reserve_exact(MOST_KEPT - player.messages.len());
            player.messages.push(KeptMessage { to, text, sent: now() });
        });
    }

    /// Oldest first.
    pub(crate) fn messages_of(&self, name: &Name) -> Result<Vec<Message>, Refusal> {
        let kept: Vec<_> = self.map.read(self.find(name)?, |player| {
            player.messages.iter().map(|one| (one.to, one.text.clone(), now() - one.sent)).collect()
        })?;
        // The reader's name is looked up now, since they may have been renamed or erased.
        let reader = |id| self.name_of(id).unwrap_or_else(|_| Name::unchecked("(gone)"));
        Ok(kept
            .into_iter()
            .map(|(to, text, ago)| Message { to: to.map(reader), text, ago })
            .collect())
    }
}

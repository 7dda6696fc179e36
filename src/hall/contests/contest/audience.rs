//! Who hears of a change to a contest: its entrants, and those who watch their games.

use std::sync::{Arc, Weak};

use super::Contest;
use crate::hall::Mailbox;
use crate::model::{Notice, PlayerId};

impl Contest {
    pub(in crate::hall::contests) fn add_spectator(
        &self,
        player: PlayerId,
        mailbox: &Arc<Mailbox>,
    ) {
        let (mut spectators, new) = (self.spectators.lock(), Arc::downgrade(mailbox));
        let theirs = spectators.entry(player).or_default();
        theirs.retain(|known| known.strong_count() > 0 && !known.ptr_eq(&new));
        theirs.push(new);
    }

    /// Tells every watching session to look at the contest again.
    pub(in crate::hall::contests) fn nudge_all(&self) {
        for mailbox in self.watchers.lock().values() {
            mailbox.nudge();
        }
        self.spectators
            .lock()
            .values()
            .flatten()
            .filter_map(Weak::upgrade)
            .for_each(|mailbox| mailbox.nudge());
        self.note_change();
    }

    /// The opponent first, and then whoever watches either of the two.
    pub(super) fn nudge_the_table_of(&self, player: PlayerId) {
        let Some((_, opponent)) = self.read(|tournament| tournament.table_of(player)) else {
            return;
        };
        self.watchers.lock().get(&opponent).into_iter().for_each(|mailbox| mailbox.nudge());
        let spectators = self.spectators.lock();
        let theirs =
            [player, opponent].into_iter().filter_map(|one| spectators.get(&one)).flatten();
        theirs.filter_map(Weak::upgrade).for_each(|mailbox| mailbox.nudge());
    }

    pub(in crate::hall::contests) fn tell_others(&self, except: PlayerId, notice: Notice) {
        for (&player, mailbox) in self.watchers.lock().iter() {
            if player != except {
                mailbox.send(notice.clone());
            }
        }
    }
}

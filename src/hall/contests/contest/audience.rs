//! Who hears of a change to a contest: its entrants, and those who watch their games.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::Contest;
use crate::hall::Mailbox;
use crate::model::{Notice, PlayerId};

/// A crowd is told a few at a time, so that other games' moves do not queue behind all of its screens.
const SPECTATORS_AT_A_TIME: usize = 5;
const PAUSE_BETWEEN_SPECTATORS: Duration = Duration::from_millis(1);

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
        for mailbox in self.entrants_online.lock().values() {
            mailbox.nudge();
        }
        nudge_spectators(self.spectators.lock().values().flatten().cloned().collect());
        self.note_change();
    }

    /// The opponent first, and then whoever watches either of the two.
    pub(super) fn nudge_the_table_of(&self, player: PlayerId) {
        let Some((_, opponent)) = self.read(|tournament| tournament.table_of(player)) else {
            return;
        };
        self.entrants_online.lock().get(&opponent).into_iter().for_each(|mailbox| mailbox.nudge());
        let spectators = self.spectators.lock();
        let theirs =
            [player, opponent].into_iter().filter_map(|one| spectators.get(&one)).flatten();
        nudge_spectators(theirs.cloned().collect());
    }

    pub(in crate::hall::contests) fn tell_others(&self, except: PlayerId, notice: Notice) {
        for (&player, mailbox) in self.entrants_online.lock().iter() {
            if player != except {
                mailbox.send(notice.clone());
            }
        }
    }
}

fn nudge_spectators(spectators: Vec<Weak<Mailbox>>) {
    let nudge = |few: &[Weak<Mailbox>]| {
        few.iter().filter_map(Weak::upgrade).for_each(|mailbox| mailbox.nudge());
    };
    if spectators.len() <= SPECTATORS_AT_A_TIME {
        return nudge(&spectators);
    }
    tokio::spawn(async move {
        for few in spectators.chunks(SPECTATORS_AT_A_TIME) {
            nudge(few);
            tokio::time::sleep(PAUSE_BETWEEN_SPECTATORS).await;
        }
    });
}

//! Putting a tournament right while it runs.

use std::sync::Arc;

use super::Contests;
use crate::hall::{Mailbox, now};
use crate::model::{Name, PlayerId, Refusal, Title};

use crate::tournament::Entry;

impl Contests {
    /// The caller holds the player's gate, and gives their mailbox if they are online.
    pub(in crate::hall) async fn restore_entrant(
        &self,
        title: &Title,
        player: PlayerId,
        name: &Name,
        mailbox: Option<&Arc<Mailbox>>,
    ) -> Result<(), Refusal> {
        let contest = self.find(title).await?;
        let entry = Entry::Restored { player };
        contest.read(|tournament| tournament.check(&entry, now()))?;
        let entered = self.lobby().entered_by(player);
        if entered.is_some_and(|entered| !Arc::ptr_eq(&entered, &contest)) {
            return Err(Refusal::PlayerBusy(name.clone()));
        }
        contest.record_for_all(entry).await?;
        if contest.read(|tournament| tournament.has_rounds_left(player)) {
            self.lobby().seat(player, &contest, mailbox);
        }
        if contest.is_playing(player) {
            self.cancel_duel_of(player).await;
        }
        Ok(())
    }
}

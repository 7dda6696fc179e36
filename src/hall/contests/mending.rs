//! Putting a tournament right while it runs.

use std::sync::Arc;
use std::time::Duration;

use super::{Contests, Summary};
use crate::hall::{Mailbox, now};
use crate::model::{Name, PlayerId, Refusal, Title};
use crate::store::Change;
use crate::tournament::{Entry, Options, Tournament};

#[derive(Clone, Debug)]
pub(crate) enum Mend {
    Set(Options),
    Extend(Duration),
    /// Closes the open round. Games that are under way are lost, so that needs confirming.
    Next {
        confirmed: bool,
    },
}

impl Contests {
    pub(in crate::hall) async fn mend(
        &self,
        title: &Title,
        mend: Mend,
    ) -> Result<Summary, Refusal> {
        let contest = self.find(title).await?;
        let decide = |tournament: &Tournament| match &mend {
            Mend::Set(options) => tournament.change_options(options),
            Mend::Extend(time) => Ok(Entry::Extended(*time)),
            Mend::Next { confirmed } => {
                tournament.require_open_round()?;
                let mid_game = tournament.in_mid_game();
                if *confirmed || mid_game.is_empty() {
                    Ok(Entry::RoundClosed)
                } else {
                    let target = contest.title.to_string();
                    Err(Refusal::Unconfirmed { command: "tournament next", target, mid_game })
                }
            }
        };
        contest.decide_for_all(decide).await?;
        Ok(contest.summary())
    }

    pub(crate) async fn remove_entrant(&self, title: &Title, name: &Name) -> Result<(), Refusal> {
        let contest = self.find(title).await?;
        let player = contest.read(|one| one.player_named(name)).ok_or(Refusal::NotAnEntrant)?;
        contest.record_for_all(Entry::Removed { player }).await
    }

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

    /// The caller holds the player's gate, so the account is there until this has been written.
    pub(in crate::hall) async fn excuse(
        &self,
        title: &Title,
        player: PlayerId,
        is_excused: bool,
    ) -> Result<(), Refusal> {
        // This keeps the tournament from being deleted before the excuse is written.
        let _naming = self.naming_gate.lock().await;
        let tournament = self.find(title).await?.id().ok_or(Refusal::UnknownTournament)?;
        self.writer.write(Change::Excuse { tournament, player, is_excused }).await
    }
}

//! Joining and leaving contests, and being taken out of them.

use std::sync::Arc;

use tokio::sync::OwnedRwLockWriteGuard;

use super::{Contest, Contests};
use crate::hall::{Mailbox, Visit, now};
use crate::model::{Notice, PlayerId, Refusal, Title};
use crate::store::Change;
use crate::tournament::Entry;

/// A player's removal from every unfinished tournament: checked, but not yet stored. It holds the
/// gates of those tournaments, so what was checked stays true. Dropping it changes nothing.
pub(in crate::hall) struct Removal {
    player: PlayerId,
    from: Vec<(Arc<Contest>, OwnedRwLockWriteGuard<()>)>,
}

impl Removal {
    pub(in crate::hall) fn changes(&self) -> Vec<Change> {
        let entry = Entry::Removed { player: self.player };
        self.from.iter().filter_map(|(contest, _)| contest.change_for(&entry)).collect()
    }
}

impl Contests {
    /// The tournaments that would let the player in, oldest first.
    pub(crate) fn joinable(&self, visit: &Visit) -> Vec<Title> {
        let mut titles = Vec::new();
        for contest in &self.lobby.lock().live {
            if contest.read(|tournament| tournament.would_admit(visit.id, &visit.name)) {
                titles.push(contest.title.clone());
            }
        }
        titles
    }

    /// The contest that the player's session should be showing. A duel comes before a tournament.
    pub(crate) fn seat_of(&self, visit: &Visit) -> Option<Arc<Contest>> {
        let lobby = self.lobby.lock();
        lobby.duel_of(visit.id).or_else(|| lobby.tournament_of(visit.id))
    }

    /// Says that the player has been shown the end of their part in a contest.
    pub(crate) fn release_seat(&self, visit: &Visit, contest: &Arc<Contest>) {
        // A session that is closing has shown nothing, so the seat waits for the next one.
        if visit.mailbox.close_reason().is_none() {
            self.lobby.lock().release(visit.id, contest);
        }
    }

    pub(in crate::hall) fn playing_in(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.lobby.lock().playing_in(player)
    }

    /// With no mailbox, the player has gone offline.
    pub(in crate::hall) fn set_online(&self, player: PlayerId, mailbox: Option<&Arc<Mailbox>>) {
        self.lobby.lock().set_online(player, mailbox);
    }

    pub(in crate::hall) async fn join(
        &self,
        visit: &Visit,
        title: Option<Title>,
    ) -> Result<Arc<Contest>, Refusal> {
        let seat = self.lobby.lock().tournament_of(visit.id);
        if let Some(entered) =
            seat.filter(|contest| contest.read(|one| one.has_rounds_left(visit.id)))
        {
            return match title {
                Some(title) if title != entered.title => {
                    Err(Refusal::AlreadyEntered(entered.title.clone()))
                }
                // Asking twice is no mistake: a script may join each time that it connects.
                _ => Ok(entered),
            };
        }
        let contest = match title {
            Some(title) => self.find(&title)?,
            None => self.only_one_to_join(visit)?,
        };
        contest
            .record_for_one(Entry::Joined { player: visit.id, name: visit.name.clone() })
            .await?;
        self.lobby.lock().seat(visit.id, &contest, &visit.mailbox);
        if contest.is_playing(visit.id) {
            self.cancel_duel_of(visit.id).await;
        }
        Ok(contest)
    }

    pub(in crate::hall) async fn withdraw(&self, visit: &Visit) -> Result<(), Refusal> {
        let contest =
            self.seat_of(visit).filter(|contest| contest.read(|one| one.has_rounds_left(visit.id)));
        let contest = contest.ok_or(Refusal::NotEntered)?;
        contest.record_for_one(Entry::Left { player: visit.id }).await?;
        // If that was the last entrant, it ends now, or their menu would invite them to join it
        // again. If this write fails, the deadline task makes it later.
        let _ = contest.record_due().await;
        if contest.is_duel() {
            contest.tell_others(visit.id, Notice::OpponentLeft(visit.name.clone()));
        }
        visit.mailbox.nudge();
        Ok(())
    }

    /// The caller holds the player's gate, so they cannot join anything meanwhile.
    pub(in crate::hall) async fn prepare_removal(&self, player: PlayerId) -> Removal {
        let live = self.lobby.lock().live.clone();
        let mut from = Vec::new();
        for contest in live {
            let gate = contest.hold_gate().await;
            if contest.read(|one| one.check(&Entry::Removed { player }, now())).is_ok() {
                from.push((contest, gate));
            }
        }
        Removal { player, from }
    }

    /// Carries out a removal whose changes have been committed.
    pub(in crate::hall) async fn apply_removal(&self, removal: Removal) {
        let player = removal.player;
        for (contest, _gate) in removal.from {
            contest.apply(&Entry::Removed { player });
            contest.nudge_all();
            self.lobby.lock().release(player, &contest);
        }
        self.cancel_duel_of(player).await;
    }

    fn only_one_to_join(&self, visit: &Visit) -> Result<Arc<Contest>, Refusal> {
        match &self.joinable(visit)[..] {
            // The newest is tried anyway. It refuses with its own reason or, if it is a knockout
            // that the player had left, takes them back.
            [] => self.lobby.lock().live.last().cloned().ok_or(Refusal::NoTournament),
            [title] => self.find(title),
            titles => Err(Refusal::WhichTournament(titles.to_vec())),
        }
    }
}

//! Challenges, and the duels that come of them.

use std::sync::Arc;

use tokio::time::Instant;

use super::{Contest, Hall, Lobby, Visit};
use crate::model::{ChallengeEnd, GameKind, Name, Notice, PlayerId, Refusal, Title};
use crate::tournament::{Entry, Seed, Settings, Tournament};

pub(super) struct Challenge {
    from: Visit,
    to: Visit,
    game: Option<GameKind>,
    made: Instant,
}

impl Challenge {
    pub(super) fn involves(&self, player: PlayerId) -> bool {
        self.from.id == player || self.to.id == player
    }

    pub(super) fn end(self, reason: ChallengeEnd) {
        self.from.mailbox.send(Notice::ChallengeEnded { with: self.to.name, reason });
        self.to.mailbox.send(Notice::ChallengeEnded { with: self.from.name, reason });
    }
}

impl Lobby {
    /// `from` is the name that the player typed after their answer, if they typed one.
    fn take_challenge(&mut self, to: &Visit, from: Option<&Name>) -> Result<Challenge, Refusal> {
        let is_meant = |one: &mut Challenge| {
            one.to.id == to.id && from.is_none_or(|name| *name == one.from.name)
        };
        self.challenges.extract_if(.., is_meant).next().ok_or(Refusal::NoChallenge)
    }
}

impl Hall {
    /// Replaces any earlier challenge by the same player. Returns the other's name as shown.
    pub(crate) fn challenge(
        &self,
        visit: &Visit,
        other: &Name,
        game: Option<GameKind>,
    ) -> Result<Name, Refusal> {
        let to = self.find_online(other)?;
        let mut lobby = self.lobby.lock();
        // One at a time, so that `accept` can only mean the challenge that was read.
        let is_asked = |one: &Challenge| one.to.id == to.id && one.from.id != visit.id;
        if visit.mailbox.close_reason().is_some() {
            return Err(Refusal::Closing);
        } else if to.id == visit.id {
            return Err(Refusal::SelfChallenge);
        } else if lobby.playing_in(visit.id).is_some() {
            return Err(Refusal::InTournament);
        } else if to.is_guest {
            return Err(Refusal::PlayerIsGuest(to.name));
        } else if lobby.playing_in(to.id).is_some() || lobby.challenges.iter().any(is_asked) {
            return Err(Refusal::PlayerBusy(to.name));
        }
        self.take_the_floor(visit, None)?;
        lobby.end_challenges(ChallengeEnd::Withdrawn, |one| one.from.id == visit.id);
        to.mailbox.send(Notice::Challenged { by: visit.name.clone(), game });
        let shown = to.name.clone();
        lobby.challenges.push(Challenge { from: visit.clone(), to, game, made: Instant::now() });
        Ok(shown)
    }

    pub(crate) fn decline(&self, visit: &Visit, from: Option<&Name>) -> Result<(), Refusal> {
        self.lobby.lock().take_challenge(visit, from).map(|one| one.end(ChallengeEnd::Declined))
    }

    pub(crate) fn accept(
        self: &Arc<Self>,
        visit: &Visit,
        from: Option<&Name>,
    ) -> Result<(), Refusal> {
        let mut lobby = self.lobby.lock();
        let challenge = lobby.take_challenge(visit, from)?;
        let sides = [&challenge.from, visit];
        if sides.iter().any(|side| lobby.playing_in(side.id).is_some()) {
            challenge.end(ChallengeEnd::Withdrawn);
            return Err(Refusal::NoChallenge);
        }

        let (config, now) = (&self.config.duels, super::now());
        let settings = Settings::duel(challenge.game, config.clock, config.break_time);
        let mut duel = Tournament::new(settings, Seed::from_bytes(rand::random()));
        for side in sides {
            duel.apply(&Entry::Joined { player: side.id, name: side.name.clone() }, now);
        }
        duel.apply(&Entry::Started, now);
        let contest = Contest::new(Title::unchecked("duel"), None, duel);
        // If each had challenged the other, this duel answers both.
        lobby.challenges.retain(|one| !sides.iter().all(|side| one.involves(side.id)));
        for side in sides {
            lobby.end_challenges(ChallengeEnd::Withdrawn, |one| one.involves(side.id));
            lobby.seat(side.id, &contest, &side.mailbox);
        }
        self.keep(contest);
        Ok(())
    }

    pub(super) async fn cancel_duel_of(&self, player: PlayerId) {
        let duel = self.lobby.lock().duel_of(player);
        if let Some(duel) = duel {
            // The only refusal is that it is over already.
            let _ = duel.record_for_all(&self.writer, Entry::Cancelled).await;
        }
    }

    pub(super) fn expire_challenges(&self) {
        let is_stale = |one: &Challenge| one.made.elapsed() >= self.config.duels.challenge;
        self.lobby.lock().end_challenges(ChallengeEnd::Expired, is_stale);
    }
}

//! Challenges, and the duels that come of them.

use std::sync::Arc;
use std::time::Instant;

use super::{Contest, Contests, Lobby};
use crate::hall::{Visit, now};
use crate::model::{ChallengeEnd, GameKind, Name, Notice, PlayerId, Refusal};
use crate::tournament::{Applicant, Entry, Seed, Settings, Tournament};

pub(super) struct Challenge {
    from: Visit,
    to: Visit,
    /// The same two, as they will enter the duel.
    applicants: [Applicant; 2],
    game: Option<GameKind>,
    /// In a game for two.
    starter: PlayerId,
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

    fn check_challenge(&self, from: &Visit, to: &Visit) -> Result<(), Refusal> {
        // One at a time, so that `accept` can only mean the challenge that was read.
        let has_another =
            self.challenges.iter().any(|one| one.to.id == to.id && one.from.id != from.id);
        if from.mailbox.close_reason().is_some() {
            Err(Refusal::Closing)
        } else if to.id == from.id {
            Err(Refusal::SelfChallenge)
        } else if self.playing_in(from.id).is_some() {
            Err(Refusal::InTournament)
        } else if to.is_guest {
            Err(Refusal::PlayerIsGuest(to.name.clone()))
        } else if self.playing_in(to.id).is_some() || has_another {
            Err(Refusal::PlayerBusy(to.name.clone()))
        } else {
            Ok(())
        }
    }
}

impl Contests {
    pub(in crate::hall) fn check_challenge(&self, from: &Visit, to: &Visit) -> Result<(), Refusal> {
        self.lobby.lock().check_challenge(from, to)
    }

    /// Replaces any earlier challenge by the same player.
    pub(in crate::hall) fn challenge(
        &self,
        from: &Visit,
        to: &Visit,
        applicants: [Applicant; 2],
        game: Option<GameKind>,
        starter: PlayerId,
    ) -> Result<(), Refusal> {
        let mut lobby = self.lobby.lock();
        lobby.check_challenge(from, to)?;
        lobby.end_challenges(ChallengeEnd::Withdrawn, |one| one.from.id == from.id);
        to.mailbox.send(Notice::Challenged { by: from.name.clone(), game });
        let made = now();
        lobby.challenges.push(Challenge {
            from: from.clone(),
            to: to.clone(),
            applicants,
            game,
            starter,
            made,
        });
        Ok(())
    }

    pub(crate) fn decline(&self, visit: &Visit, from: Option<&Name>) -> Result<(), Refusal> {
        self.lobby.lock().take_challenge(visit, from)?.end(ChallengeEnd::Declined);
        Ok(())
    }

    /// Returns who had challenged, to what, and who moves first.
    pub(in crate::hall) fn accept(
        self: &Arc<Self>,
        visit: &Visit,
        from: Option<&Name>,
    ) -> Result<(PlayerId, Option<GameKind>, PlayerId), Refusal> {
        let mut lobby = self.lobby.lock();
        let challenge = lobby.take_challenge(visit, from)?;
        let sides = [&challenge.from, visit];
        if sides.iter().any(|side| lobby.playing_in(side.id).is_some()) {
            challenge.end(ChallengeEnd::Withdrawn);
            return Err(Refusal::NoChallenge);
        }

        self.start_duel(
            &mut lobby,
            sides,
            challenge.applicants.clone(),
            challenge.game,
            challenge.starter,
        );
        Ok((challenge.from.id, challenge.game, challenge.starter))
    }

    pub(super) fn start_duel(
        self: &Arc<Self>,
        lobby: &mut Lobby,
        sides: [&Visit; 2],
        applicants: [Applicant; 2],
        game: Option<GameKind>,
        starter: PlayerId,
    ) -> Arc<Contest> {
        let now = now();
        let settings = Settings::duel(game, self.duels.clock, self.duels.break_time);
        let mut duel = Tournament::new(settings, Seed::from_bytes(rand::random()));
        for applicant in applicants {
            duel.apply(&Entry::Joined(applicant), now);
        }
        duel.apply(&Entry::Started, now);
        duel.set_starter(starter);
        let guests = sides.iter().filter(|side| side.is_guest).map(|side| side.id).collect();
        let contest = Contest::duel(duel, lobby.season.clone(), guests, &self.common);
        // If each had challenged the other, this duel answers both.
        lobby.challenges.retain(|one| !sides.iter().all(|side| one.involves(side.id)));
        for side in sides {
            lobby.end_challenges(ChallengeEnd::Withdrawn, |one| one.involves(side.id));
            lobby.seat(side.id, &contest, Some(&side.mailbox));
        }
        self.start_deadline_task(contest.clone());
        contest
    }

    pub(super) async fn cancel_duel_of(&self, player: PlayerId) {
        let duel = self.lobby.lock().duel_of(player);
        if let Some(duel) = duel {
            // The only refusal is that it is over already.
            let _ = duel.record_for_all(Entry::Cancelled).await;
        }
    }

    pub(in crate::hall) fn expire_challenges(&self) {
        let is_stale = |one: &Challenge| now() - one.made >= self.duels.challenge;
        self.lobby.lock().end_challenges(ChallengeEnd::Expired, is_stale);
    }
}

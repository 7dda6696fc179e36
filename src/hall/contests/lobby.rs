//! Which tournaments there are, and who is in which tournament, duel or challenge.

use std::collections::HashMap;
use std::sync::Arc;

use super::Contest;
use super::duels::Challenge;
use crate::hall::Mailbox;
use crate::model::{ChallengeEnd, PlayerId, Refusal, Title, TournamentId};

use crate::tournament::{Phase, Tournament};

#[derive(Default)]
pub(super) struct Lobby {
    /// Oldest first.
    pub tournaments: Vec<Arc<Contest>>,
    /// Those that are not over, which every menu asks about.
    pub live: Vec<Arc<Contest>>,
    /// A player keeps a seat until their session has shown them how the contest ended.
    tournament_seats: HashMap<PlayerId, Arc<Contest>>,
    duel_seats: HashMap<PlayerId, Arc<Contest>>,
    pub challenges: Vec<Challenge>,
}

impl Lobby {
    /// Lists a tournament, and seats those of its entrants who have rounds to come.
    pub(super) fn add(&mut self, contest: Arc<Contest>) {
        contest.read(|tournament| {
            for player in tournament.players().filter(|&player| tournament.has_rounds_left(player))
            {
                self.tournament_seats.insert(player, contest.clone());
            }
            if !tournament.phase().is_over() {
                self.live.push(contest.clone());
            }
        });
        self.tournaments.push(contest);
    }

    pub(super) fn next_id(&self) -> TournamentId {
        let last = self.tournaments.last().and_then(|contest| contest.id());
        TournamentId(last.map_or(1, |id| id.0 + 1))
    }

    /// A cancelled tournament is as if it had never been.
    pub(super) fn find(&self, title: &Title) -> Result<Arc<Contest>, Refusal> {
        let latest = self.tournaments.iter().rfind(|contest| contest.title == *title);
        let standing = latest.filter(|contest| contest.read(Tournament::phase) != Phase::Cancelled);
        standing.cloned().ok_or(Refusal::UnknownTournament)
    }

    pub(super) fn tournament_of(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.tournament_seats.get(&player).cloned()
    }

    pub(super) fn duel_of(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.duel_seats.get(&player).cloned()
    }

    /// The duel or started tournament that has rounds to come for the player.
    pub(super) fn playing_in(&self, player: PlayerId) -> Option<Arc<Contest>> {
        self.seats(player).find(|contest| contest.is_playing(player)).cloned()
    }

    pub(super) fn seat(
        &mut self,
        player: PlayerId,
        contest: &Arc<Contest>,
        mailbox: &Arc<Mailbox>,
    ) {
        if let Some(earlier) = self.seats_for(contest).insert(player, contest.clone()) {
            earlier.set_online(player, None);
        }
        contest.set_online(player, Some(mailbox));
    }

    pub(super) fn release(&mut self, player: PlayerId, contest: &Arc<Contest>) {
        let seats = self.seats_for(contest);
        if seats.get(&player).is_some_and(|held| Arc::ptr_eq(held, contest)) {
            seats.remove(&player);
            contest.set_online(player, None);
        }
    }

    pub(super) fn set_online(&mut self, player: PlayerId, mailbox: Option<&Arc<Mailbox>>) {
        for contest in self.seats(player) {
            contest.set_online(player, mailbox);
        }
        self.end_challenges(ChallengeEnd::Withdrawn, |challenge| challenge.involves(player));
    }

    /// Ends the matching challenges and tells both sides of each.
    pub(super) fn end_challenges(
        &mut self,
        reason: ChallengeEnd,
        ends: impl Fn(&Challenge) -> bool,
    ) {
        for challenge in self.challenges.extract_if(.., |challenge| ends(challenge)) {
            challenge.end(reason);
        }
    }

    fn seats(&self, player: PlayerId) -> impl Iterator<Item = &Arc<Contest>> {
        self.duel_seats.get(&player).into_iter().chain(self.tournament_seats.get(&player))
    }

    fn seats_for(&mut self, contest: &Contest) -> &mut HashMap<PlayerId, Arc<Contest>> {
        if contest.is_duel() { &mut self.duel_seats } else { &mut self.tournament_seats }
    }
}

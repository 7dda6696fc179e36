//! Who is online, and whom the open round is waiting for. None of it is in the journal.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::clock::Clock;

use crate::model::PlayerId;

#[derive(Clone, Debug, Default)]
pub(super) struct Turnout {
    online: HashSet<PlayerId>,
    /// Those who were shown the open round and have not finished it.
    awaited: HashSet<PlayerId>,
    anyone_finished: bool,
    /// How long each has waited for the solver in this round.
    waits: HashMap<PlayerId, Clock>,
    /// For those who have dropped from a table in this round: the clock's reading when their grace ends.
    graces: HashMap<PlayerId, Duration>,
}

impl Turnout {
    pub(super) fn is_online(&self, player: PlayerId) -> bool {
        self.online.contains(&player)
    }

    /// Only the first in a round counts.
    pub(super) fn give_a_grace(&mut self, player: PlayerId, until: Duration) {
        self.graces.entry(player).or_insert(until);
    }

    pub(super) fn end_of_grace(&self, player: PlayerId) -> Duration {
        self.graces.get(&player).copied().unwrap_or_default()
    }

    pub(super) fn forget_wait(&mut self, player: PlayerId) {
        self.waits.remove(&player);
    }

    pub(super) fn set_waiting_for_the_solver(
        &mut self,
        player: PlayerId,
        is_waiting: bool,
        now: Instant,
    ) {
        let clock = self.waits.entry(player).or_default();
        if is_waiting { clock.run(now) } else { clock.stop(now) }
    }

    pub(super) fn time_waited(&self, player: PlayerId, now: Instant) -> Duration {
        self.waits.get(&player).map_or(Duration::ZERO, |clock| clock.elapsed(now))
    }

    pub(super) fn those_who_waited(&self) -> impl Iterator<Item = PlayerId> {
        self.waits.keys().copied()
    }

    pub(super) fn online(&self) -> impl Iterator<Item = PlayerId> {
        self.online.iter().copied()
    }

    pub(super) fn awaits(&self, player: PlayerId) -> bool {
        self.awaited.contains(&player)
    }

    pub(super) fn awaits_nobody(&self) -> bool {
        self.awaited.is_empty()
    }

    pub(super) fn has_anyone_finished(&self) -> bool {
        self.anyone_finished
    }

    /// Whoever is online while they owe a game has been shown it.
    pub(super) fn arrive(&mut self, player: PlayerId, owes_a_game: bool) {
        self.online.insert(player);
        if owes_a_game {
            self.awaited.insert(player);
        }
    }

    /// The round goes on waiting for them.
    pub(super) fn depart(&mut self, player: PlayerId) {
        self.online.remove(&player);
    }

    pub(super) fn finish(&mut self, player: PlayerId) {
        self.awaited.remove(&player);
        self.anyone_finished = true;
    }

    pub(super) fn wait_for(&mut self, players: HashSet<PlayerId>) {
        self.awaited = players;
        self.waits.clear();
        self.graces.clear();
    }

    pub(super) fn set_anyone_finished(&mut self, anyone_finished: bool) {
        self.anyone_finished = anyone_finished;
    }
}

//! What time and attendance call for: opening and closing rounds, and the warning.

use std::iter;
use std::time::{Duration, Instant};

use super::{Act, Entry, Phase, Tournament};
use crate::model::PlayerId;

const LONGEST_WARNING: Duration = Duration::from_secs(10);

/// How many of a round's clocks are short, and how many have run out. A change in either is news
/// for the players that no entry brings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Alarms {
    round: u32,
    short: usize,
    run_out: usize,
}

impl Tournament {
    /// The entry that has to be made next without anyone asking for it.
    pub(crate) fn due(&self, now: Instant) -> Option<Entry> {
        let is_deserted = || !self.players().any(|player| self.has_rounds_left(player));
        // With nobody left to play it ends even while paused, since nobody would resume it.
        let time_is_up = self.schedule().clock().remaining(now).is_zero()
            && self.running_clocks(now).all(|remaining| remaining.is_zero());
        match self.phase() {
            Phase::Round if is_deserted() => Some(Entry::RoundClosed),
            Phase::Break if is_deserted() => Some(Entry::Ended),
            _ if self.schedule().paused_by().is_some() => None,
            Phase::Round if self.settings().is_for_two() => self.due_at_the_tables(now),
            Phase::Round if time_is_up || self.all_have_finished() => Some(Entry::RoundClosed),
            Phase::Break if time_is_up => Some(Entry::RoundOpened),
            _ => None,
        }
    }

    /// Such a round has no clock of its own, and lasts until every game is over.
    fn due_at_the_tables(&self, now: Instant) -> Option<Entry> {
        match self.players().find(|&player| self.move_clock(player, now) == Some(Duration::ZERO)) {
            Some(player) => Some(self.act(player, self.round(), Act::TimeOut, false, now)),
            None => (!self.players().any(|player| self.owes_a_game(player)))
                .then_some(Entry::RoundClosed),
        }
    }

    /// When the passing of time alone next changes something.
    pub(crate) fn next_deadline(&self, now: Instant) -> Option<Instant> {
        if self.schedule().paused_by().is_some() || !self.phase().is_running() {
            return None;
        }
        let waits = self.running_clocks(now).filter(|remaining| !remaining.is_zero());
        let waits = waits.map(|remaining| {
            let is_still_to_warn = self.phase() == Phase::Round && !self.is_short(remaining);
            if is_still_to_warn { remaining - self.warning() } else { remaining }
        });
        let soonest = waits.min().unwrap_or_default();
        if self.is_at_the_tables() {
            // A move could start the opponent's clock at any moment. This is no later than its warning.
            return Some(now + soonest.min(self.round_length() - self.warning()));
        }
        Some(now + soonest)
    }

    /// `None` while no clock is short.
    pub(crate) fn alarms(&self, now: Instant) -> Option<Alarms> {
        let short = self.running_clocks(now).filter(|&remaining| self.is_short(remaining)).count();
        let run_out = self.running_clocks(now).filter(Duration::is_zero).count();
        (short > 0).then_some(Alarms { round: self.round(), short, run_out })
    }

    /// What is left on the player's own clock, which has their extra time.
    pub(super) fn remaining_for(&self, player: PlayerId, now: Instant) -> Duration {
        if self.is_at_the_tables() {
            return self.move_clock(player, now).unwrap_or(self.round_length());
        }
        let extra = self.extra_for(player) + self.turnout().time_waited(player, now);
        self.schedule().clock().remaining_with(extra, now)
    }

    pub(super) fn is_at_the_tables(&self) -> bool {
        self.phase() == Phase::Round && self.settings().is_for_two()
    }

    pub(super) fn extra_for(&self, player: PlayerId) -> Duration {
        match self.entrant(player) {
            Some(entrant) if self.phase() == Phase::Round => {
                entrant.extra_time.of(self.round_length())
            }
            _ => Duration::ZERO,
        }
    }

    /// What is left on the ordinary clock, and on each longer one that the round is waiting for.
    fn running_clocks(&self, now: Instant) -> impl Iterator<Item = Duration> {
        if self.is_at_the_tables() {
            return self
                .players()
                .filter_map(|player| self.move_clock(player, now))
                .collect::<Vec<_>>()
                .into_iter();
        }
        let awaited = self
            .entrants()
            .with_extra_time()
            .chain(self.turnout().those_who_waited())
            .filter(|&player| self.turnout().awaits(player));
        let longer = awaited.map(move |player| self.remaining_for(player, now));
        iter::once(self.schedule().clock().remaining(now))
            .chain(longer)
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// The length of the open round with its extensions or, between rounds, of the next.
    pub(super) fn round_length(&self) -> Duration {
        self.schedule().round_length(self.settings())
    }

    /// Whether there are entrants with rounds to come and all of them are offline.
    pub(crate) fn is_unattended(&self) -> bool {
        self.phase().is_running()
            && !self.turnout().online().any(|player| self.has_rounds_left(player))
            && self.players().any(|player| self.has_rounds_left(player))
    }

    /// Whether a clock with this much left calls for the warning.
    pub(super) fn is_short(&self, remaining: Duration) -> bool {
        self.phase() == Phase::Round && remaining <= self.warning()
    }

    fn warning(&self) -> Duration {
        LONGEST_WARNING.min(self.round_length() / 3)
    }

    /// A round closes early once all who were shown it have finished. If nobody has finished it
    /// yet, it waits for any entrant who could still log in and play.
    fn all_have_finished(&self) -> bool {
        let is_empty = || !self.players().any(|player| self.owes_a_game(player));
        self.turnout().awaits_nobody() && (self.turnout().has_anyone_finished() || is_empty())
    }
}

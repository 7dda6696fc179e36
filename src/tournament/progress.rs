//! A tournament as a whole: its settings, its entrants, and how far it has got.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Format, Pause, Phase, Settings, Tournament};
use crate::model::PlayerId;

/// Where the tournament as a whole stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Progress {
    pub format: Format,
    pub phase: Phase,
    pub pause: Option<Pause>,
    pub closed: u32,
    pub total_rounds: u32,
    pub entrants: usize,
    pub remaining: Duration,
    pub closing_soon: bool,
    /// The whole length of the round that is open or comes next.
    pub round_length: Duration,
}

impl Progress {
    pub(crate) fn finished(settings: &Settings, closed: u32, entrants: usize) -> Self {
        Self {
            format: settings.format,
            phase: Phase::Finished,
            pause: None,
            closed,
            total_rounds: settings.total_rounds(entrants),
            entrants,
            remaining: Duration::ZERO,
            closing_soon: false,
            round_length: settings.clock,
        }
    }

    /// The round that is open or comes next.
    pub(crate) fn round(&self) -> u32 {
        self.closed + 1
    }

    /// A round is open, and not paused.
    pub(crate) fn is_taking_moves(&self) -> bool {
        self.phase == Phase::Round && self.pause.is_none()
    }
}

impl Tournament {
    pub(crate) fn fairness_hash(&self) -> Arc<str> {
        self.seed().fairness_hash()
    }

    /// The seed, once nothing more can be dealt from it.
    pub(crate) fn revealed_seed(&self) -> Option<&str> {
        (self.phase() == Phase::Finished).then(|| self.seed().reveal())
    }

    /// By the ordinary clock, which is the only one that spectators see.
    pub(crate) fn progress(&self, now: Instant) -> Progress {
        let remaining = if self.is_at_the_tables() {
            self.round_length()
        } else {
            self.schedule().clock().remaining(now)
        };
        self.progress_with(Duration::ZERO, remaining)
    }

    /// By the player's own clock.
    pub(crate) fn progress_for(&self, player: PlayerId, now: Instant) -> Progress {
        self.progress_with(self.extra_for(player), self.remaining_for(player, now))
    }

    fn progress_with(&self, extra: Duration, remaining: Duration) -> Progress {
        Progress {
            format: self.settings().format,
            phase: self.phase(),
            pause: self.schedule().paused_by(),
            closed: self.closed_rounds(),
            total_rounds: self.total_rounds(),
            entrants: self.entrants().len(),
            remaining,
            closing_soon: self.is_short(remaining),
            round_length: self.round_length() + extra,
        }
    }
}

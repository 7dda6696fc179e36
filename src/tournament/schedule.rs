//! How far a tournament has got, and its clock.

use std::time::{Duration, Instant};

use super::clock::Clock;
use super::{Pause, Phase, Settings};
use crate::model::Refusal;

/// The clock is stopped whenever there is a pause, and only a running tournament has one.
#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    phase: Phase,
    closed: u32,
    round_lengths: Vec<Duration>,
    // These two are not in the journal: a restart pauses, with a fresh clock.
    clock: Clock,
    pause: Option<Pause>,
}

impl Schedule {
    pub(super) fn phase(&self) -> Phase {
        self.phase
    }

    pub(super) fn closed_rounds(&self) -> u32 {
        self.closed
    }

    /// Of each round that has opened.
    pub(super) fn round_lengths(&self) -> &[Duration] {
        &self.round_lengths
    }

    /// The length of the open round with its extensions or, between rounds, of the next.
    pub(super) fn round_length(&self, settings: &Settings) -> Duration {
        self.round_lengths.get(self.closed as usize).copied().unwrap_or(settings.clock)
    }

    pub(super) fn clock(&self) -> Clock {
        self.clock
    }

    pub(super) fn paused_by(&self) -> Option<Pause> {
        self.pause
    }

    pub(super) fn require_running(&self) -> Result<(), Refusal> {
        match self.phase {
            Phase::Open => Err(Refusal::NotStarted),
            Phase::Break | Phase::Round => Ok(()),
            Phase::Finished | Phase::Cancelled => Err(Refusal::TournamentOver),
        }
    }

    pub(super) fn enter(&mut self, phase: Phase, settings: &Settings, now: Instant) {
        self.phase = phase;
        if phase == Phase::Round {
            self.round_lengths.resize(self.closed as usize + 1, settings.clock);
        }
        self.clock = Clock::stopped(Duration::ZERO, self.phase_length(settings));
        if !phase.is_running() {
            self.pause = None;
        }
        if self.pause.is_none() {
            self.clock.run(now);
        }
    }

    pub(super) fn count_closed_round(&mut self) {
        self.closed += 1;
    }

    pub(super) fn extend(&mut self, time: Duration, now: Instant) {
        self.clock.extend(time, now);
        if let Some(length) = self.round_lengths.last_mut() {
            *length += time;
        }
    }

    pub(super) fn pause(&mut self, reason: Pause, now: Instant) -> Result<(), Refusal> {
        self.require_running()?;
        // The server lifts a pause of its own making, so an admin's must replace it.
        if self.pause.is_none() || reason == Pause::Admin {
            self.pause = Some(reason);
        }
        self.clock.stop(now);
        Ok(())
    }

    pub(super) fn resume(&mut self, now: Instant) -> Result<(), Refusal> {
        self.require_running()?;
        self.pause = None;
        self.clock.run(now);
        Ok(())
    }

    /// The clock has its full length left, but goes on from the latest move's `reading`, so that a
    /// game's time is still a difference between two readings.
    pub(super) fn pause_for_restart(&mut self, reading: Duration, settings: &Settings) {
        if self.phase.is_running() {
            self.pause = Some(Pause::Restart);
            self.clock = Clock::stopped(reading, self.phase_length(settings));
        }
    }

    fn phase_length(&self, settings: &Settings) -> Duration {
        if self.phase == Phase::Round { self.round_length(settings) } else { settings.break_time }
    }
}

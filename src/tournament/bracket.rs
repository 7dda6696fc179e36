//! A knockout's matches, worked out afresh from the draw and the results.

use std::ops::RangeInclusive;

use super::entrant::Score;
use super::{Entrant, Seed, Settings, Status};
use crate::model::PlayerId;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Match {
    /// The earlier slot of the bracket.
    pub first: PlayerId,
    /// `None` is a bye.
    pub second: Option<PlayerId>,
    /// `None` until the stage's last round has closed.
    pub winner: Option<PlayerId>,
}

/// The rounds that make up a stage, counted from 0.
pub(super) fn rounds_of_stage(settings: &Settings, stage: u32) -> RangeInclusive<u32> {
    stage * settings.rounds + 1..=(stage + 1) * settings.rounds
}

/// Every stage whose pairings are known after `closed` rounds.
pub(super) fn stages(
    settings: &Settings,
    seed: &Seed,
    entrants: &[&Entrant],
    closed: u32,
) -> Vec<Vec<Match>> {
    let mut field = entrants.to_vec();
    field.sort_by_cached_key(|entrant| (seed.bracket_draw(&entrant.name), entrant.name.clone()));
    let mut stages = Vec::new();
    while field.len() > 1 {
        let rounds = rounds_of_stage(settings, stages.len() as u32);
        let is_decided = *rounds.end() <= closed;
        // Byes fill the field up to a power of two, so only the first stage has any.
        let (byes, paired) = field.split_at(field.len().next_power_of_two() - field.len());
        let showing = |side| Showing::new(side, settings, rounds.clone());
        let (mut matches, mut winners) = (Vec::new(), Vec::new());
        for sides in byes.chunks(1).chain(paired.chunks(2)) {
            let winner = match *sides {
                [first, second] if showing(second).beats(showing(first)) => second,
                _ => sides[0],
            };
            matches.push(Match {
                first: sides[0].player,
                second: sides.get(1).map(|second| second.player),
                winner: is_decided.then_some(winner.player),
            });
            winners.push(winner);
        }
        stages.push(matches);
        field = if is_decided { winners } else { Vec::new() };
    }
    stages
}

/// One side's showing in a match.
#[derive(Clone, Copy)]
pub(super) struct Showing {
    removed: bool,
    /// A lucky start can leave a player more chance to give away than the absent are charged.
    absent: bool,
    pub score: Score,
}

/// The first thing in which two showings differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decider {
    Removal,
    Absence,
    Wins,
    TieBreaks,
    /// They are level in everything.
    Slot,
}

impl Showing {
    pub(super) fn new(entrant: &Entrant, settings: &Settings, rounds: RangeInclusive<u32>) -> Self {
        // A removal loses the match in hand, and leaves earlier ones as they were.
        let removed = match entrant.status {
            Status::Removed { after_round } => after_round < *rounds.end(),
            Status::In | Status::Left => false,
        };
        let absent = rounds.clone().all(|round| entrant.game(round).is_none());
        Self { removed, absent, score: entrant.score(settings, rounds) }
    }

    pub(super) fn decider(self, other: Self) -> Decider {
        if self.removed != other.removed {
            Decider::Removal
        } else if self.absent != other.absent {
            Decider::Absence
        } else if self.score.wins != other.score.wins {
            Decider::Wins
        } else if self.score != other.score {
            Decider::TieBreaks
        } else {
            Decider::Slot
        }
    }

    fn beats(self, other: Self) -> bool {
        let key = |side: Self| (side.removed, side.absent, side.score.sort_key());
        key(self) < key(other)
    }
}

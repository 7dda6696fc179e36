//! How a tournament ended: what is stored of it, so that nothing later can move its places.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use super::{Entry, Erased, Phase, Score, Settings, Standing, Standings, Tournament};
use crate::model::{Money, PlayerId};

#[derive(Clone, Debug)]
pub(crate) struct Ending {
    pub is_cancelled: bool,
    pub settings: Settings,
    pub closed: u32,
    /// Empty if it was cancelled.
    pub rows: Vec<FinalRow>,
}

/// One entrant's line of the final standings.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FinalRow {
    pub player: PlayerId,
    pub place: usize,
    pub removed: bool,
    pub played: u32,
    pub score: Score,
    pub chips: Option<Money>,
    pub out_in: Option<u32>,
    pub slot: Option<usize>,
    /// Their games have been deleted, so this row is all that is known of them.
    pub is_erased: bool,
}

impl FinalRow {
    pub(super) fn erased(&self) -> Option<Erased> {
        self.is_erased.then_some(Erased { slot: self.slot, out_in: self.out_in })
    }
}

impl Tournament {
    /// `None` until the tournament is over.
    pub(crate) fn ending(&self) -> Option<Ending> {
        let standings = match self.phase() {
            Phase::Finished => &self.standings().rows[..],
            Phase::Cancelled => &[],
            Phase::Open | Phase::Break | Phase::Round => return None,
        };
        let rows = standings.iter().map(|standing| FinalRow {
            player: standing.player,
            place: standing.place,
            removed: standing.removed,
            played: standing.played,
            score: standing.score,
            chips: standing.run.chips_held(),
            out_in: standing.run.out_in,
            slot: standing.run.slot,
            is_erased: false,
        });
        Some(Ending {
            is_cancelled: self.phase() == Phase::Cancelled,
            settings: Settings::clone(self.settings()),
            closed: self.closed_rounds(),
            rows: rows.collect(),
        })
    }

    /// The ending that an entry would bring about, so that both can be stored in one commit.
    pub(crate) fn ending_after(&self, entry: &Entry, now: Instant) -> Option<Ending> {
        let ends = match entry {
            Entry::Ended | Entry::Cancelled => true,
            Entry::RoundClosed => self.round() >= self.total_rounds(),
            _ => false,
        };
        if !ends {
            return None;
        }
        let mut after = self.clone();
        after.apply(entry, now);
        after.ending()
    }
}

/// Puts the stored places and scores in place of those that were worked out from the games.
pub(super) fn overrule(computed: Standings, stored: &HashMap<PlayerId, FinalRow>) -> Standings {
    let mut rows: Vec<Standing> = computed.rows.into_iter().map(Arc::unwrap_or_clone).collect();
    for row in &mut rows {
        let Some(stored) = stored.get(&row.player) else { continue };
        row.place = stored.place;
        row.played = stored.played;
        row.score = stored.score;
        row.run.out_in = stored.out_in;
        if stored.is_erased {
            row.run.rounds.clear();
            row.run.chips = stored.chips.into_iter().collect();
        }
    }
    Standings::new(rows, computed.bracket)
}

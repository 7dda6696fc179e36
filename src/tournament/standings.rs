//! Places, computed from the games of the rounds that have closed.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use super::formats::Runs;
use super::{Decider, Edition, Entrant, EntrantStatus, Match, Score, Seed, Settings, SwissScore};
use crate::model::{Millionths, Money, Name, PlayerId};

/// All that standings are computed from.
pub(crate) struct Field<'a> {
    pub settings: &'a Settings,
    pub seed: &'a Seed,
    pub entrants: Vec<&'a Entrant>,
    /// How many rounds have closed. Later play is ignored.
    pub closed: u32,
    /// The length of each round that has opened.
    pub clocks: &'a [Duration],
}

#[derive(Clone, Debug)]
pub(crate) struct Standings {
    /// By place, then by name.
    pub rows: Vec<Arc<Standing>>,
    /// A knockout's matches by stage; empty in the other formats.
    pub bracket: Vec<Vec<Match>>,
    positions: HashMap<PlayerId, usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Standing {
    pub place: usize,
    pub player: PlayerId,
    pub name: Name,
    pub run: Run,
    /// Over the rounds of `run`.
    pub score: Score,
    /// How many of those rounds were begun.
    pub played: u32,
    pub removed: bool,
}

/// Places go to each of these groups in turn, whatever the format.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Attendance {
    Played,
    NeverPlayed,
    Removed,
}

/// How far one entrant has got, as the format tells it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    /// The closed rounds in which the entrant had a game to play, in order.
    pub rounds: Vec<u32>,
    /// The chips at the start and after each closed round. Empty in a format with no chips.
    pub chips: Vec<Money>,
    /// The round in which the entrant went broke or was knocked out.
    pub out_in: Option<u32>,
    /// The entrant's match in each stage so far, or `None` for a bye.
    pub bouts: Vec<Option<Bout>>,
    /// The entrant's position in a knockout's draw, from 0.
    pub slot: Option<usize>,
    pub swiss: Option<SwissScore>,
}

/// A match as one of its two sides sees it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bout {
    pub opponent: PlayerId,
    pub wins: u32,
    pub their_wins: u32,
    pub accuracy: Option<Millionths>,
    pub their_accuracy: Option<Millionths>,
    /// `None` while the match has rounds to come.
    pub won: Option<bool>,
    pub decider: Decider,
    /// What parts the two, if their first scores do not.
    pub tie_break: &'static str,
}

impl Standings {
    pub(crate) fn compute(field: &Field) -> Self {
        let Runs { runs, bracket } = field.settings.rules().runs(field);
        let mut rows = Vec::new();
        for (entrant, run) in field.entrants.iter().zip(runs) {
            let begun = run.rounds.iter().filter(|&&round| entrant.game(round).is_some());
            rows.push(Standing {
                place: 0,
                player: entrant.player,
                name: entrant.name.clone(),
                score: field.score(entrant, run.rounds.iter().copied()),
                played: begun.count() as u32,
                removed: matches!(entrant.status, EntrantStatus::Removed { .. }),
                run,
            });
        }
        give_places(&mut rows, field.settings);
        Self::new(rows, bracket)
    }

    /// The rows have their places.
    pub(super) fn new(mut rows: Vec<Standing>, bracket: Vec<Vec<Match>>) -> Self {
        rows.sort_by(|a, b| a.place.cmp(&b.place).then_with(|| a.name.cmp(&b.name)));
        let positions = rows.iter().enumerate().map(|(index, row)| (row.player, index)).collect();
        Self { rows: rows.into_iter().map(Arc::new).collect(), bracket, positions }
    }

    /// The index of the player's row.
    pub(crate) fn position(&self, player: PlayerId) -> Option<usize> {
        self.positions.get(&player).copied()
    }

    pub(crate) fn of(&self, player: PlayerId) -> Option<&Standing> {
        self.position(player).map(|index| &*self.rows[index])
    }
}

impl Standing {
    pub(super) fn attendance(&self, edition: Edition) -> Attendance {
        // Someone who has had only a bye has missed nothing.
        let has_missed_all = self.played == 0 && !self.run.rounds.is_empty();
        if self.removed {
            Attendance::Removed
        } else if has_missed_all && edition >= Edition::Second {
            Attendance::NeverPlayed
        } else {
            Attendance::Played
        }
    }
}

impl Run {
    pub(crate) fn chips_held(&self) -> Option<Money> {
        self.chips.last().copied()
    }

    /// `Less` if this entrant lasted longer. One who is still in has outlasted all who are out.
    pub(super) fn compare_survival(&self, other: &Self) -> Ordering {
        other.out_in.unwrap_or(u32::MAX).cmp(&self.out_in.unwrap_or(u32::MAX))
    }
}

/// Sorts the rows. Those who tie share a place, and the next place is skipped: 1, 2, 2, 4.
fn give_places(rows: &mut [Standing], settings: &Settings) {
    let compare = |a: &Standing, b: &Standing| {
        let attendance = a.attendance(settings.edition).cmp(&b.attendance(settings.edition));
        attendance.then_with(|| settings.rules().compare(settings, a, b))
    };
    rows.sort_by(compare);
    let mut place = 1;
    for tied in rows.chunk_by_mut(|a, b| compare(a, b).is_eq()) {
        for row in tied.iter_mut() {
            row.place = place;
        }
        place += tied.len();
    }
}

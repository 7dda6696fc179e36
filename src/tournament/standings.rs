//! Places, computed from the games of the rounds that have closed.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::bracket::{self, Match};
use super::entrant::Score;
use super::{Entrant, Format, Seed, Settings, Status};
use crate::model::{Money, Name, PlayerId};

#[derive(Clone, Debug)]
pub(crate) struct Standings {
    /// By place, then by name.
    pub rows: Vec<Standing>,
    /// A knockout's matches by stage; empty in the other formats.
    pub bracket: Vec<Vec<Match>>,
    index: HashMap<PlayerId, usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub place: usize,
    pub player: PlayerId,
    pub name: Name,
    pub score: Score,
    /// The rounds that were begun.
    pub played: u32,
    /// The rounds that `score` covers, in order.
    pub rounds: Vec<u32>,
    /// Bankroll only.
    pub chips: Option<Money>,
    /// The round in which the entrant went broke or was knocked out.
    pub out_in: Option<u32>,
    /// Knockout only: the other side of the match in each stage so far. `None` is a bye.
    pub opponents: Vec<Option<PlayerId>>,
    removed: bool,
}

impl Standings {
    pub(crate) fn compute(
        settings: &Settings,
        seed: &Seed,
        entrants: &[&Entrant],
        closed: u32,
    ) -> Self {
        let mut rows: Vec<Standing> = entrants.iter().map(|one| Standing::blank(one)).collect();
        let mut bracket = Vec::new();
        match settings.format {
            Format::Points => rows.iter_mut().for_each(|row| row.rounds.extend(1..=closed)),
            Format::Bankroll => {
                for (row, entrant) in rows.iter_mut().zip(entrants) {
                    let broke = entrant.chips_by_round(closed).position(|c| c == Money::ZERO);
                    row.out_in = broke.map(|index| index as u32 + 1);
                    row.chips = Some(entrant.chips_after(closed));
                    row.rounds.extend(1..=row.out_in.unwrap_or(closed));
                }
            }
            Format::Knockout => {
                bracket = bracket::stages(settings, seed, entrants, closed);
                follow_bracket(&mut rows, &bracket, settings, closed);
            }
        }
        for (row, entrant) in rows.iter_mut().zip(entrants) {
            row.score = entrant.score(settings, row.rounds.iter().copied());
            row.played = row.rounds.iter().filter_map(|&round| entrant.game(round)).count() as u32;
        }
        place(&mut rows, settings.format);
        Self { index: index_of(&rows), rows, bracket }
    }

    pub(crate) fn position(&self, player: PlayerId) -> Option<usize> {
        self.index.get(&player).copied()
    }

    pub(crate) fn of(&self, player: PlayerId) -> Option<&Standing> {
        self.position(player).map(|index| &self.rows[index])
    }
}

impl Standing {
    pub fn opponent(&self) -> Option<PlayerId> {
        self.opponents.last().copied().flatten()
    }

    fn blank(entrant: &Entrant) -> Self {
        Self {
            place: 0,
            player: entrant.player,
            name: entrant.name.clone(),
            score: Score::default(),
            played: 0,
            rounds: Vec::new(),
            chips: None,
            out_in: None,
            opponents: Vec::new(),
            removed: matches!(entrant.status, Status::Removed { .. }),
        }
    }

    /// Sorts better standings first. Equal keys share a place.
    fn sort_key(&self, format: Format) -> impl Ord + use<> {
        let points = (format == Format::Points).then(|| self.score.sort_key());
        let lasted = self.out_in.unwrap_or(u32::MAX);
        (self.removed, points, Reverse(self.chips), Reverse(lasted))
    }
}

fn index_of(rows: &[Standing]) -> HashMap<PlayerId, usize> {
    rows.iter().enumerate().map(|(index, row)| (row.player, index)).collect()
}

fn follow_bracket(rows: &mut [Standing], bracket: &[Vec<Match>], settings: &Settings, closed: u32) {
    let index = index_of(rows);
    for (stage, matches) in (0..).zip(bracket) {
        let rounds = bracket::rounds_of_stage(settings, stage);
        for one in matches {
            let second_side = one.second.map(|second| (second, Some(one.first)));
            for (player, opponent) in [(one.first, one.second)].into_iter().chain(second_side) {
                let row = &mut rows[index[&player]];
                row.opponents.push(opponent);
                if opponent.is_some() {
                    row.rounds.extend(rounds.clone().filter(|&round| round <= closed));
                }
                if one.winner.is_some_and(|winner| winner != player) {
                    row.out_in = Some(*rounds.end());
                }
            }
        }
    }
}

fn place(rows: &mut [Standing], format: Format) {
    rows.sort_by_cached_key(|row| (row.sort_key(format), row.name.clone()));
    let mut place = 1;
    for tied in rows.chunk_by_mut(|a, b| a.sort_key(format) == b.sort_key(format)) {
        tied.iter_mut().for_each(|row| row.place = place);
        place += tied.len();
    }
}

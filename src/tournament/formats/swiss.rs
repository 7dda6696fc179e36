//! `points` with games for two: each round pairs those who are near in score.

use std::cmp::{Ordering, Reverse};
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::points::Points;
use super::{FormatFacts, FormatRules, Pairing, Runs};
use crate::games::Side;
use crate::model::{Money, PlayerId};
use crate::tournament::{Entrant, Exit, Field, Measure, Run, Settings, Standing, Tournament};

/// Late in a long tournament there may be no way to avoid a repeat, and proving so could take years.
const MOST_PAIRS_TRIED: u32 = 100_000;

pub(super) struct Swiss;

/// In halves of a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SwissScore {
    pub own: u32,
    /// The sum of the scores of those whom the entrant turned up to play.
    pub opponents: u32,
}

impl FormatRules for Swiss {
    fn facts(&self) -> &'static FormatFacts {
        Points.facts()
    }

    fn ranking_rule(&self, _: &Settings) -> String {
        "Most points (win or bye 1, draw half); then opponents' points; then accuracy.".into()
    }

    fn total_rounds(&self, settings: &Settings, _: usize) -> u32 {
        settings.rounds
    }

    fn wagers_allowed(&self, _: &Entrant, _: u32) -> Option<RangeInclusive<Money>> {
        None
    }

    fn pairing(&self, tournament: &Tournament, player: PlayerId) -> Pairing {
        let has_a_bye = tournament
            .entrant(player)
            .is_some_and(|entrant| entrant.byes.contains(&tournament.round()));
        match tournament.table_of(player) {
            Some((_, opponent)) => Pairing::Against(opponent),
            None if has_a_bye => Pairing::Bye,
            None => Pairing::Alone,
        }
    }

    fn tables(&self, tournament: &Tournament) -> Vec<(PlayerId, Option<PlayerId>)> {
        let is_online = |entrant: &Entrant| tournament.turnout().is_online(entrant.player);
        let mut order: Vec<&Entrant> = tournament
            .entrants()
            .iter()
            .filter(|one| tournament.has_rounds_left(one.player))
            .collect();
        // Those who are offline come last, so that they meet each other and the rest get a game.
        order.sort_by_cached_key(|entrant| {
            let score =
                tournament.standings().of(entrant.player).and_then(|standing| standing.run.swiss);
            let lot = tournament.seed().lot(tournament.round(), &entrant.deal_name);
            (!is_online(entrant), Reverse(score.unwrap_or_default().own), lot)
        });
        let mut bye = None;
        let online = order.iter().filter(|entrant| is_online(entrant)).count();
        if order.len() % 2 == 1 && online % 2 == 1 {
            let lowest = (0..online).min_by_key(|&at| (order[at].byes.len(), Reverse(at)));
            bye = lowest.map(|at| order.remove(at));
        } else if order.len() % 2 == 1 {
            // All who are here can be paired. Absence never pays, so the odd one out gets no bye.
            order.pop();
        }
        let mut tries_left = MOST_PAIRS_TRIED;
        if !avoid_repeats(&mut order, &mut tries_left) {
            pair_greedily(&mut order);
        }
        let starts_first = |entrant: &Entrant| {
            (Some(entrant.player) != tournament.starter(), starts_ahead(entrant))
        };
        let table = |&[a, b]: &[&Entrant; 2]| {
            if starts_first(a) <= starts_first(b) {
                (a.player, Some(b.player))
            } else {
                (b.player, Some(a.player))
            }
        };
        order
            .as_chunks()
            .0
            .iter()
            .map(table)
            .chain(bye.map(|entrant| (entrant.player, None)))
            .collect()
    }

    fn elimination(&self, _: &Tournament, _: &Entrant) -> Option<Exit> {
        None
    }

    fn has_decided_a_match_since(&self, _: &Tournament, _: PlayerId, _: u32) -> bool {
        false
    }

    fn measure(&self, _: &Settings) -> Measure {
        Measure::Wins
    }

    fn runs(&self, field: &Field) -> Runs {
        let rounds = |entrant: &Entrant| -> Vec<u32> {
            (1..=field.closed).filter(|round| !entrant.byes.contains(round)).collect()
        };
        let points = |entrant: &Entrant| {
            field.score(entrant, rounds(entrant)).half_wins()
                + 2 * entrant.byes.range(..=field.closed).count() as u32
        };
        let scores: HashMap<PlayerId, u32> =
            field.entrants.iter().map(|entrant| (entrant.player, points(entrant))).collect();
        let run = |entrant: &&Entrant| {
            let seats = (1..=field.closed)
                .filter(|&round| entrant.game(round).is_some())
                .filter_map(|round| entrant.seat(round));
            let opponents = seats.filter_map(|seat| scores.get(&seat.opponent)).sum();
            Run {
                rounds: rounds(entrant),
                swiss: Some(SwissScore { own: scores[&entrant.player], opponents }),
                ..Run::default()
            }
        };
        Runs { runs: field.entrants.iter().map(run).collect(), bracket: Vec::new() }
    }

    fn compare(&self, _: &Settings, a: &Standing, b: &Standing) -> Ordering {
        (b.run.swiss, b.score.accuracy()).cmp(&(a.run.swiss, a.score.accuracy()))
    }
}

fn have_met(one: &Entrant, other: &Entrant) -> bool {
    one.plays
        .values()
        .filter_map(|play| play.seat.as_ref())
        .any(|seat| seat.opponent == other.player)
}

/// How many more games they have moved first in than second.
fn starts_ahead(entrant: &Entrant) -> i32 {
    entrant
        .plays
        .values()
        .filter_map(|play| play.seat.as_ref())
        .map(|seat| if seat.start.side() == Side::First { 1 } else { -1 })
        .sum()
}

/// Reorders the list so that each two in turn have not met, moving people as little as it can.
/// If it cannot, the order is as it was.
fn avoid_repeats(order: &mut [&Entrant], tries_left: &mut u32) -> bool {
    for candidate in 1..order.len() {
        if *tries_left == 0 {
            break;
        }
        *tries_left -= 1;
        if !have_met(order[0], order[candidate]) {
            order[1..=candidate].rotate_right(1);
            if avoid_repeats(&mut order[2..], tries_left) {
                return true;
            }
            order[1..=candidate].rotate_left(1);
        }
    }
    order.is_empty()
}

fn pair_greedily(order: &mut [&Entrant]) {
    for first in (0..order.len()).step_by(2) {
        if let Some(candidate) =
            (first + 1..order.len()).find(|&at| !have_met(order[first], order[at]))
        {
            order[first + 1..=candidate].rotate_right(1);
        }
    }
}

//! `bankroll`: everyone wagers chips on Game of Chance, and the most chips win.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::{FormatFacts, FormatRules, Pairing, Runs};
use crate::model::{GameKind, Money, Outcome, PlayerId};
use crate::tournament::{Entrant, Exit, Field, Measure, Run, Settings, Standing, Tournament};

const STARTING_CHIPS: Money = Money::from_cents(10_000);
const MINIMUM_WAGER: Money = Money::from_cents(1000);

pub(super) struct Bankroll;

impl FormatRules for Bankroll {
    fn facts(&self) -> &'static FormatFacts {
        &FormatFacts {
            fewest_entrants: 1,
            takes_late_entries: true,
            default_rounds: 6,
            default_skill_rounds: None,
            only_game: Some(GameKind::WAGERED),
            plays_matches: false,
            uses_chips: true,
        }
    }

    fn ranking_rule(&self, _: &Settings) -> String {
        "Most chips; then who went broke later.".to_owned()
    }

    fn total_rounds(&self, settings: &Settings, _: usize) -> u32 {
        settings.rounds
    }

    fn wagers_allowed(&self, entrant: &Entrant, round: u32) -> Option<RangeInclusive<Money>> {
        let chips = chips_after(entrant, round.saturating_sub(1));
        Some(MINIMUM_WAGER.min(chips)..=chips)
    }

    fn pairing(&self, _: &Tournament, _: PlayerId) -> Pairing {
        Pairing::Alone
    }

    fn tables(&self, _: &Tournament) -> Vec<(PlayerId, Option<PlayerId>)> {
        Vec::new()
    }

    fn elimination(&self, tournament: &Tournament, entrant: &Entrant) -> Option<Exit> {
        let is_broke = chips_after(entrant, tournament.closed_rounds()) == Money::ZERO;
        is_broke.then_some(Exit::Broke)
    }

    fn has_decided_a_match_since(&self, _: &Tournament, _: PlayerId, _: u32) -> bool {
        false
    }

    fn measure(&self, _: &Settings) -> Measure {
        Measure::Chips
    }

    fn runs(&self, field: &Field) -> Runs {
        let mut runs = Vec::new();
        for entrant in &field.entrants {
            let chips = chips_by_round(entrant, field.closed);
            let broke_in = chips.iter().position(|&held| held == Money::ZERO);
            let out_in = broke_in.map(|round| round as u32);
            let rounds = (1..=out_in.unwrap_or(field.closed)).collect();
            runs.push(Run { rounds, chips, out_in, ..Run::default() });
        }
        Runs { runs, bracket: Vec::new() }
    }

    fn compare(&self, _: &Settings, a: &Standing, b: &Standing) -> Ordering {
        let more_chips = b.run.chips_held().cmp(&a.run.chips_held());
        more_chips.then(a.run.compare_survival(&b.run))
    }
}

/// The chips at the start, and then after each of the first `rounds` rounds.
fn chips_by_round(entrant: &Entrant, rounds: u32) -> Vec<Money> {
    let mut chips = STARTING_CHIPS;
    let mut history = vec![chips];
    for round in 1..=rounds {
        let rolled = entrant.plays.get(&round).and_then(|play| play.outcome().zip(play.wager));
        // Sitting a round out costs the least wager, or doing nothing would be the best strategy.
        let (outcome, wager) = rolled.unwrap_or((Outcome::Lost, MINIMUM_WAGER.min(chips)));
        chips = outcome.pay(chips, wager);
        history.push(chips);
    }
    history
}

fn chips_after(entrant: &Entrant, rounds: u32) -> Money {
    chips_by_round(entrant, rounds).pop().unwrap_or(STARTING_CHIPS)
}

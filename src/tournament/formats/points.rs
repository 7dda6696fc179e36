//! `points`: everyone plays every round, and the best score wins. Duels are played this way too.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::{FormatFacts, FormatRules, Pairing, Runs};
use crate::model::{Money, PlayerId};
use crate::tournament::{Entrant, Exit, Field, Run, Settings, Standing, Tournament};

pub(super) struct Points;

impl FormatRules for Points {
    fn facts(&self) -> &'static FormatFacts {
        &FormatFacts {
            fewest_entrants: 1,
            takes_late_entries: true,
            default_rounds: 6,
            only_game: None,
            plays_matches: false,
            uses_chips: false,
        }
    }

    fn ranking_rule(&self, _: &Settings) -> String {
        "Most wins; then less chance given away by bad moves; then less time.".to_owned()
    }

    fn total_rounds(&self, settings: &Settings, _: usize) -> u32 {
        settings.rounds
    }

    fn wagers_allowed(&self, _: &Entrant, _: u32) -> Option<RangeInclusive<Money>> {
        None
    }

    fn pairing(&self, _: &Tournament, _: PlayerId) -> Pairing {
        Pairing::Alone
    }

    fn elimination(&self, _: &Tournament, _: &Entrant) -> Option<Exit> {
        None
    }

    fn runs(&self, field: &Field) -> Runs {
        let every_round = Run { rounds: (1..=field.closed).collect(), ..Run::default() };
        Runs { runs: vec![every_round; field.entrants.len()], bracket: Vec::new() }
    }

    fn compare(&self, _: &Settings, a: &Standing, b: &Standing) -> Ordering {
        a.score.compare(&b.score)
    }
}

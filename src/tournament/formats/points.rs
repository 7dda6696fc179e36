//! `points`: everyone plays every round, and the best score wins. Duels are played this way too.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::{FormatFacts, FormatRules, Pairing, Runs};
use crate::model::{Money, PlayerId};
use crate::tournament::{
    Entrant, Exit, Field, Measure, Rank, Run, Score, Settings, Standing, Tournament,
};

pub(super) struct Points;

impl FormatRules for Points {
    fn facts(&self) -> &'static FormatFacts {
        &FormatFacts {
            fewest_entrants: 1,
            takes_late_entries: true,
            default_rounds: 6,
            default_skill_rounds: Some(6),
            only_game: None,
            plays_matches: false,
            uses_chips: false,
        }
    }

    fn ranking_rule(&self, settings: &Settings) -> String {
        let first = match settings.rank {
            Rank::Wins => "Most wins",
            Rank::Skill => "Best mean accuracy, win or lose",
        };
        format!("{first}{}", Score::tie_breaks(settings, "chance given away by bad moves"))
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

    fn tables(&self, _: &Tournament) -> Vec<(PlayerId, Option<PlayerId>)> {
        Vec::new()
    }

    fn elimination(&self, _: &Tournament, _: &Entrant) -> Option<Exit> {
        None
    }

    fn has_decided_a_match_since(&self, _: &Tournament, _: PlayerId, _: u32) -> bool {
        false
    }

    fn measure(&self, settings: &Settings) -> Measure {
        match settings.rank {
            Rank::Wins => Measure::Wins,
            Rank::Skill => Measure::Accuracy,
        }
    }

    fn runs(&self, field: &Field) -> Runs {
        let every_round = Run { rounds: (1..=field.closed).collect(), ..Run::default() };
        Runs { runs: vec![every_round; field.entrants.len()], bracket: Vec::new() }
    }

    fn compare(&self, settings: &Settings, a: &Standing, b: &Standing) -> Ordering {
        a.score.compare(&b.score, settings)
    }
}

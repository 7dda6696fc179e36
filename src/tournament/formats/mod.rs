//! The formats, each in a file of its own behind the trait [`FormatRules`].
//!
//! Nothing outside this folder asks which format a tournament has. It asks the format's rules.

mod bankroll;
mod deciders;
mod knockout;
mod points;
mod swiss;

use std::cmp::Ordering;
use std::ops::RangeInclusive;

pub(crate) use deciders::Decider;
pub(crate) use knockout::Match;
use strum::{Display, EnumString, IntoStaticStr, VariantNames};
pub(crate) use swiss::SwissScore;

use super::{Entrant, Exit, Field, Measure, Run, Settings, Standing, Tournament};
use crate::model::{GameKind, Money, PlayerId};

/// Each word is typed by teachers, published and stored, so it never changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[derive(Display, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Format {
    #[default]
    Points,
    Knockout,
    Bankroll,
}

impl Settings {
    pub(super) fn rules(&self) -> &'static dyn FormatRules {
        if self.format == Format::Points && self.is_for_two() {
            &swiss::Swiss
        } else {
            self.format.rules()
        }
    }
}

impl Format {
    fn rules(self) -> &'static dyn FormatRules {
        match self {
            Self::Points => &points::Points,
            Self::Knockout => &knockout::Knockout,
            Self::Bankroll => &bankroll::Bankroll,
        }
    }

    pub(crate) fn facts(self) -> &'static FormatFacts {
        self.rules().facts()
    }
}

/// What is true of every tournament of one format.
pub(crate) struct FormatFacts {
    pub fewest_entrants: usize,
    pub takes_late_entries: bool,
    pub default_rounds: u32,
    /// `None` if the format cannot be ranked by skill.
    pub default_skill_rounds: Option<u32>,
    /// The game of every round, if the format leaves no choice.
    pub only_game: Option<GameKind>,
    /// Whether `rounds` counts the rounds of one match, so that more entrants take longer.
    pub plays_matches: bool,
    /// Whether standings show chips in place of wins.
    pub uses_chips: bool,
}

/// Whom an entrant faces in the round that is open or comes next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pairing {
    Alone,
    Against(PlayerId),
    Bye,
}

/// How far everyone has got, before any of them is ranked.
pub(super) struct Runs {
    /// In the order of the field's entrants.
    pub runs: Vec<Run>,
    /// Matches by stage, in a format that has them.
    pub bracket: Vec<Vec<Match>>,
}

/// Everything in which formats differ. No method has a default, so a new format must answer each.
pub(super) trait FormatRules {
    fn facts(&self) -> &'static FormatFacts;

    /// How places are decided, in a line for players.
    fn ranking_rule(&self, settings: &Settings) -> String;

    fn total_rounds(&self, settings: &Settings, entrants: usize) -> u32;

    /// What the entrant may wager in a round. `None` if the format has no wagers.
    fn wagers_allowed(&self, entrant: &Entrant, round: u32) -> Option<RangeInclusive<Money>>;

    fn pairing(&self, tournament: &Tournament, player: PlayerId) -> Pairing;

    /// For a game for two, in the round that comes next: who moves first at each table, and against
    /// whom. With nobody, it is a bye that scores.
    fn tables(&self, tournament: &Tournament) -> Vec<(PlayerId, Option<PlayerId>)>;

    /// Why the rounds closed so far leave the entrant none to play, if they do.
    fn elimination(&self, tournament: &Tournament, entrant: &Entrant) -> Option<Exit>;

    /// Whether a match of the player's has been settled after that many rounds had closed.
    fn has_decided_a_match_since(
        &self,
        tournament: &Tournament,
        player: PlayerId,
        closed: u32,
    ) -> bool;

    /// What sections are compared by.
    fn measure(&self, settings: &Settings) -> Measure;

    fn runs(&self, field: &Field) -> Runs;

    /// `Less` if `a` takes the better place. Those who are `Equal` share one.
    fn compare(&self, settings: &Settings, a: &Standing, b: &Standing) -> Ordering;
}

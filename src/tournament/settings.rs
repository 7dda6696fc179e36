//! What kind of tournament it is, and how long it takes.

use std::time::Duration;

use strum::{Display, EnumString, IntoStaticStr, VariantNames};

use super::{Format, OPTIONS, SECTION};
use crate::model::{Counts, GameKind, Section};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Settings {
    pub format: Format,
    /// Never empty.
    pub games: Vec<GameKind>,
    /// In a knockout, the rounds of one match.
    pub rounds: u32,
    /// For the rounds that have not opened yet. Each round keeps the clock that it had.
    pub clock: Duration,
    pub break_time: Duration,
    pub rank: Rank,
    /// Whether less time breaks a tie.
    pub speed_counts: bool,
    /// The only section that may enter.
    pub section: Option<Section>,
    pub counts: Counts,
    pub edition: Edition,
}

/// What a better score is. Each word is typed by teachers, published and stored.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Display,
    EnumString,
    IntoStaticStr,
    VariantNames
)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Rank {
    #[default]
    Wins,
    Skill,
}

/// A tournament is scored for good by the rules under which it was created.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Edition {
    /// Someone who never played could place above someone who did.
    First = 1,
    /// Absence gains nothing.
    Second = 2,
}

impl Edition {
    pub(crate) const LATEST: Self = Self::Second;

    /// As it is stored and exported. Where none is given, it is the first.
    pub(crate) fn from_number(number: Option<u32>) -> Option<Self> {
        match number {
            None | Some(1) => Some(Self::First),
            Some(2) => Some(Self::Second),
            Some(_) => None,
        }
    }

    pub(crate) fn number(self) -> u32 {
        self as u32
    }
}

impl Settings {
    /// The default, in a game for two.
    pub(super) const TIME_FOR_A_MOVE: Duration = Duration::from_secs(30);

    /// Three rounds of one game, or one round of each of the default games. A game for two is played once.
    pub(crate) fn duel(game: Option<GameKind>, clock: Duration, break_time: Duration) -> Self {
        let games = game.map_or_else(|| Self::default().games, |game| vec![game]);
        if game.is_some_and(GameKind::is_for_two) {
            return Self {
                games,
                rounds: 1,
                clock: Self::TIME_FOR_A_MOVE,
                break_time: Duration::ZERO,
                ..Self::default()
            };
        }
        Self { games, rounds: 3, clock, break_time, ..Self::default() }
    }

    /// The game of a round, counted from 1.
    pub(crate) fn game_of(&self, round: u32) -> GameKind {
        self.games
            [(round.saturating_sub(1) / self.rounds_on_one_deal()) as usize % self.games.len()]
    }

    /// Either all of its games are, or none.
    pub(crate) fn is_for_two(&self) -> bool {
        self.games.iter().any(|game| game.is_for_two())
    }

    pub(super) fn first_round_of_match(&self, round: u32) -> u32 {
        round - round.saturating_sub(1) % self.rounds_on_one_deal()
    }

    /// A knockout match for two is a game, and then the same with the sides changed.
    pub(super) fn rounds_on_one_deal(&self) -> u32 {
        if self.is_for_two() && self.format.facts().plays_matches { 2 } else { 1 }
    }

    pub(crate) fn total_rounds(&self, entrants: usize) -> u32 {
        self.rules().total_rounds(self, entrants)
    }

    /// How places are decided, in a line for players.
    pub(crate) fn ranking_rule(&self) -> String {
        self.rules().ranking_rule(self)
    }

    /// The time taken if every round runs to the clock.
    pub(crate) fn longest(&self, entrants: usize) -> Duration {
        (self.clock + self.break_time) * self.total_rounds(entrants)
    }

    /// Whether any of the first `rounds` has a decision, and so an accuracy.
    pub(crate) fn has_a_decision_within(&self, rounds: u32) -> bool {
        self.games.iter().take(rounds as usize).any(|game| game.has_decisions())
    }

    /// Whether any round has a decision, and so an accuracy.
    pub(crate) fn has_decisions(&self) -> bool {
        self.games.iter().any(|game| game.has_decisions())
    }

    /// The options as a teacher would type them. The later ones are left out at their defaults, and
    /// a section, whose name may be long, gets a line of its own.
    pub(crate) fn options(&self) -> String {
        let mut text = String::new();
        for option in OPTIONS.iter().filter(|option| option.is_worth_showing(self)) {
            text.push(if option.key == SECTION { '\n' } else { ' ' });
            text += &option.pair(self);
        }
        text.trim_start().to_owned()
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format::default(),
            games: vec![GameKind::Guess, GameKind::HighLow, GameKind::Pairs],
            rounds: Format::default().facts().default_rounds,
            clock: Duration::from_secs(60),
            break_time: Duration::from_secs(5),
            rank: Rank::default(),
            speed_counts: true,
            section: None,
            counts: Counts::default(),
            edition: Edition::LATEST,
        }
    }
}

//! Joins each game to its file of rules.

use super::rules::Facts;
use super::{
    Field, Probability, Question, chance, deck, fragile, guess, high_low, loaded, pairs, target,
};
use crate::model::GameKind;

/// The question that a game is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Guess(guess::Position),
    HighLow(high_low::Position),
    Chance(chance::Position),
    Deck(deck::Position),
    Loaded(loaded::Position),
    Fragile(fragile::Position),
    Target(target::Position),
}

impl Turn {
    pub(crate) fn game(&self) -> GameKind {
        match self {
            Self::Guess(_) => GameKind::Guess,
            Self::HighLow(_) => GameKind::HighLow,
            Self::Chance(_) => GameKind::Chance,
            Self::Deck(_) => GameKind::Deck,
            Self::Loaded(_) => GameKind::Loaded,
            Self::Fragile(_) => GameKind::Fragile,
            Self::Target(_) => GameKind::Target,
        }
    }

    pub(crate) fn question(&self) -> &dyn Question {
        match self {
            Self::Guess(position) => position,
            Self::HighLow(position) => position,
            Self::Chance(position) => position,
            Self::Deck(position) => position,
            Self::Loaded(position) => position,
            Self::Fragile(position) => position,
            Self::Target(position) => position,
        }
    }
}

impl GameKind {
    pub(super) fn facts(self) -> &'static Facts {
        match self {
            Self::Guess => &guess::FACTS,
            Self::HighLow => &high_low::FACTS,
            Self::Pairs => &pairs::FACTS,
            Self::Chance => &chance::FACTS,
            Self::Deck => &deck::FACTS,
            Self::Loaded => &loaded::FACTS,
            Self::Fragile => &fragile::FACTS,
            Self::Target => &target::FACTS,
        }
    }

    /// Whether any move can change the chance of winning, so that a game has an accuracy.
    pub(crate) fn has_decisions(self) -> bool {
        self.facts().has_decisions
    }

    pub(crate) fn fields(self) -> &'static [Field] {
        self.facts().fields
    }

    /// The exact chance of winning under best play, before the deal. It is known for the
    /// worksheets' games.
    pub(crate) fn best_odds(self) -> Option<Probability> {
        match self {
            Self::Guess => Some(guess::best_odds()),
            Self::HighLow => Some(high_low::best_odds()),
            Self::Pairs => Some(pairs::best_odds()),
            Self::Chance => Some(chance::best_odds()),
            _ => None,
        }
    }
}

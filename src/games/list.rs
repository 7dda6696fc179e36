//! Joins each game to its file of rules.

use std::sync::Arc;

use super::rules::Facts;
use super::{
    Answers, Field, Probability, Question, Value, chance, deck, fragile, guess, high_low, loaded,
    pairs, script, target,
};
use crate::model::GameKind;

/// The question that a game is waiting on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    Guess(guess::Position),
    HighLow(high_low::Position),
    Chance(chance::Position),
    Deck(deck::Position),
    Loaded(loaded::Position),
    Fragile(fragile::Position),
    Target(target::Position),
    Script(Arc<script::Position>),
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
            Self::Script(position) => GameKind::Script(position.script),
        }
    }

    pub(crate) fn answers(&self) -> Answers {
        match self {
            Self::Script(position) => Answers::Listed(position.moves.clone()),
            _ => self.solver().map_or(Answers::Listed(Vec::new()), Question::answers),
        }
    }

    pub(super) fn values(&self) -> Vec<Value> {
        match self {
            Self::Script(position) => position.values(),
            _ => self.solver().map(Question::values).unwrap_or_default(),
        }
    }

    /// `None` for a script, whose chances come with each move.
    pub(crate) fn solver(&self) -> Option<&dyn Question> {
        Some(match self {
            Self::Guess(position) => position,
            Self::HighLow(position) => position,
            Self::Chance(position) => position,
            Self::Deck(position) => position,
            Self::Loaded(position) => position,
            Self::Fragile(position) => position,
            Self::Target(position) => position,
            Self::Script(_) => return None,
        })
    }
}

impl GameKind {
    /// `None` for a script.
    pub(super) fn facts(self) -> Option<&'static Facts> {
        Some(match self {
            Self::Guess => &guess::FACTS,
            Self::HighLow => &high_low::FACTS,
            Self::Pairs => &pairs::FACTS,
            Self::Chance => &chance::FACTS,
            Self::Deck => &deck::FACTS,
            Self::Loaded => &loaded::FACTS,
            Self::Fragile => &fragile::FACTS,
            Self::Target => &target::FACTS,
            Self::Script(_) => return None,
        })
    }

    /// Whether any move can change the chance of winning, so that a game has an accuracy.
    pub(crate) fn has_decisions(self) -> bool {
        self.facts().is_none_or(|facts| facts.has_decisions)
    }

    pub(crate) fn fields(self) -> &'static [Field] {
        match self {
            Self::Script(script) => &script.fields,
            _ => self.facts().map_or(&[], |facts| facts.fields),
        }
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

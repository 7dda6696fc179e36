//! The list of games.

use serde::{Serialize, Serializer};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

use super::ShortWord;

/// Each game's word is typed by players, published and stored, so it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(Display, EnumIter, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum GameKind {
    Guess,
    HighLow,
    Pairs,
    Chance,
    Deck,
    Loaded,
    Fragile,
    Target,
}

/// What a game's records and its board are kept under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) struct GameName(pub ShortWord);

impl GameKind {
    /// The games that have a number on the menu, and count for the boards of wins.
    pub(crate) const WORKSHEET: [Self; 4] = [Self::Guess, Self::HighLow, Self::Pairs, Self::Chance];
    /// The one game that is played for money, from a bank or from a tournament's chips.
    pub(crate) const WAGERED: Self = Self::Chance;
    /// The games that make up the `skill` board, and a skill tournament unless it names others.
    pub(crate) const OF_SKILL: [Self; 2] = [Self::Guess, Self::HighLow];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub(crate) fn puzzles() -> impl Iterator<Item = Self> {
        Self::all().filter(|game| game.is_puzzle())
    }

    pub(crate) fn is_puzzle(self) -> bool {
        !Self::WORKSHEET.contains(&self)
    }

    pub(crate) fn name(self) -> GameName {
        GameName(ShortWord::new(self.into()))
    }
}

impl GameName {
    pub(crate) fn is_on_the_worksheet(self) -> bool {
        GameKind::WORKSHEET.iter().any(|game| game.name() == self)
    }
}

impl std::fmt::Display for GameName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// Writes named values as a JSON object, in their order.
pub(crate) fn as_object<S: Serializer>(
    fields: &[(impl Serialize, impl Serialize)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
}

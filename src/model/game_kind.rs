//! The list of games.

use strum::{Display, EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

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

/// The worksheets' own four games. The numbered menu, wins and losses, `odds`, and the boards and
/// exports that are made from them cover these and no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum WorksheetGame {
    Guess,
    HighLow,
    Pairs,
    Chance,
}

impl GameKind {
    /// The one game that is played for money, from a bank or from a tournament's chips.
    pub(crate) const WAGERED: Self = WorksheetGame::WAGERED.kind();

    /// Every game that is not a [`WorksheetGame`]. They have a board of their own.
    pub(crate) const PUZZLES: [Self; 4] = [Self::Deck, Self::Loaded, Self::Fragile, Self::Target];

    pub(crate) fn is_puzzle(self) -> bool {
        Self::PUZZLES.contains(&self)
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub(crate) fn on_worksheet(self) -> Option<WorksheetGame> {
        WorksheetGame::ALL.into_iter().find(|game| game.kind() == self)
    }
}

impl WorksheetGame {
    pub(crate) const ALL: [Self; 4] = [Self::Guess, Self::HighLow, Self::Pairs, Self::Chance];
    pub(crate) const WAGERED: Self = Self::Chance;
    /// The games that make up the `skill` board, and a skill tournament unless it names others.
    pub(crate) const OF_SKILL: [Self; 2] = [Self::Guess, Self::HighLow];

    pub(crate) const fn kind(self) -> GameKind {
        match self {
            Self::Guess => GameKind::Guess,
            Self::HighLow => GameKind::HighLow,
            Self::Pairs => GameKind::Pairs,
            Self::Chance => GameKind::Chance,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        self.kind().into()
    }
}

//! The list of games.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// Each game's word is typed by players, published in JSON and CSV, and stored in the names of
/// columns, so it never changes. A new game goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[derive(Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub(crate) enum GameKind {
    #[strum(serialize = "guess")]
    Guess,
    #[strum(serialize = "highlow")]
    HighLow,
    #[strum(serialize = "pairs")]
    Pairs,
    #[strum(serialize = "chance")]
    Chance,
}

impl GameKind {
    /// The one game that is played for money, from a bank or from a tournament's chips.
    pub(crate) const WAGERED: Self = Self::Chance;

    /// The games that make up the `skill` board, and a skill tournament unless it names others.
    pub(crate) const OF_SKILL: [Self; 2] = [Self::Guess, Self::HighLow];
}

//! The list of games.

use std::fmt;
use std::str::FromStr;

use serde::{Serialize, Serializer};

use super::{Script, ShortWord};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GameKind {
    Guess,
    HighLow,
    Pairs,
    Chance,
    Deck,
    Loaded,
    Fragile,
    Target,
    Script(&'static Script),
}

/// What a game's records and its board are kept under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
pub(crate) struct GameName(pub ShortWord);

impl GameKind {
    pub(crate) const COMPILED: [Self; 8] = [
        Self::Guess,
        Self::HighLow,
        Self::Pairs,
        Self::Chance,
        Self::Deck,
        Self::Loaded,
        Self::Fragile,
        Self::Target,
    ];
    /// The games that have a number on the menu, and count for the boards of wins.
    pub(crate) const WORKSHEET: [Self; 4] = [Self::Guess, Self::HighLow, Self::Pairs, Self::Chance];
    /// The one game that is played for money, from a bank or from a tournament's chips.
    pub(crate) const WAGERED: Self = Self::Chance;
    /// The games that make up the `skill` board, and a skill tournament unless it names others.
    pub(crate) const OF_SKILL: [Self; 2] = [Self::Guess, Self::HighLow];

    pub(crate) fn compiled_puzzles() -> impl Iterator<Item = Self> {
        Self::COMPILED.into_iter().filter(|game| game.is_puzzle())
    }

    pub(crate) fn is_on_the_worksheet(self) -> bool {
        Self::WORKSHEET.contains(&self)
    }

    pub(crate) fn is_puzzle(self) -> bool {
        !self.is_on_the_worksheet() && !self.is_for_two()
    }

    pub(crate) fn is_for_two(self) -> bool {
        self.script().is_some_and(|script| script.is_for_two)
    }

    pub(crate) fn script(self) -> Option<&'static Script> {
        if let Self::Script(script) = self { Some(script) } else { None }
    }

    /// It is typed by players, published and stored, so it never changes.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Guess => "guess",
            Self::HighLow => "highlow",
            Self::Pairs => "pairs",
            Self::Chance => "chance",
            Self::Deck => "deck",
            Self::Loaded => "loaded",
            Self::Fragile => "fragile",
            Self::Target => "target",
            Self::Script(script) => script.name.0.as_str(),
        }
    }

    pub(crate) fn name(self) -> GameName {
        GameName(ShortWord::new(self.word()))
    }

    /// Its word and, for a script, its version. This is how a tournament or homework stores it.
    pub(crate) fn id(self) -> String {
        self.script().map_or_else(|| self.word().to_owned(), Script::id)
    }
}

/// Reads an id. A script's bare name is for a catalogue to look up.
impl FromStr for GameKind {
    type Err = ();

    fn from_str(id: &str) -> Result<Self, ()> {
        let compiled = Self::COMPILED.into_iter().find(|game| game.word().eq_ignore_ascii_case(id));
        compiled.or_else(|| Script::with_id(id).map(Self::Script)).ok_or(())
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl From<GameKind> for GameName {
    fn from(game: GameKind) -> Self {
        game.name()
    }
}

impl From<&GameKind> for GameName {
    fn from(game: &GameKind) -> Self {
        game.name()
    }
}

impl GameName {
    /// A name may be typed in several words, as in `High Low` or `tic-tac-toe`.
    pub(crate) fn from_typed(typed: &str) -> Option<Self> {
        let word = typed.replace([' ', '-', '_', '/'], "").to_ascii_lowercase();
        let is_a_name = word.starts_with(|c: char| c.is_ascii_lowercase())
            && word.chars().all(|c| c.is_ascii_alphanumeric());
        ShortWord::parse(&word).filter(|_| is_a_name).map(Self)
    }

    pub(crate) fn is_on_the_worksheet(self) -> bool {
        GameKind::WORKSHEET.iter().any(|game| game.name() == self)
    }
}

impl fmt::Display for GameName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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

//! The games that can be chosen by name: compiled, built in as scripts, or added by a teacher.

use std::sync::OnceLock;

use super::script;
use crate::model::{GameKind, GameName, Refusal, Script, ShortWord};

const BUILT_IN: [(&str, &str); 6] = [
    ("dice", include_str!("../../config/games/dice.lua")),
    ("exact", include_str!("../../config/games/exact.lua")),
    ("bridges", include_str!("../../config/games/bridges.lua")),
    ("hunt", include_str!("../../config/games/hunt.lua")),
    ("hog", include_str!("../../config/games/hog.lua")),
    ("chomp", include_str!("../../config/games/chomp.lua")),
];

/// The default has only what Gamehall comes with.
#[derive(Clone, Debug, Default)]
pub(crate) struct Catalogue {
    /// One version of each. It takes the place of a built-in script of the same name.
    pub added: Vec<&'static Script>,
}

impl Catalogue {
    pub(crate) fn find(&self, typed: &str) -> Result<GameKind, Refusal> {
        let found = GameName::from_typed(typed).and_then(|name| self.named(name));
        found.ok_or_else(|| Refusal::UnknownGame { known: self.names() })
    }

    pub(crate) fn named(&self, name: GameName) -> Option<GameKind> {
        let script = || {
            self.added.iter().copied().find(|script| script.name == name).or_else(|| built_in(name))
        };
        name.0.as_str().parse().ok().or_else(|| script().map(GameKind::Script))
    }

    /// Unlike [`Catalogue::games`], it starts no Lua.
    pub(crate) fn names(&self) -> Vec<GameName> {
        let mut names = GameKind::COMPILED.map(GameKind::name).to_vec();
        names.extend(BUILT_IN.map(|(name, _)| GameName(ShortWord::new(name))));
        let others: Vec<_> = self
            .added
            .iter()
            .map(|script| script.name)
            .filter(|name| !names.contains(name))
            .collect();
        [names, others].concat()
    }

    pub(crate) fn games(&self) -> Vec<GameKind> {
        self.names().into_iter().filter_map(|name| self.named(name)).collect()
    }
}

/// Each is read when it is first wanted.
fn built_in(name: GameName) -> Option<&'static Script> {
    static LOADED: [OnceLock<Option<&Script>>; BUILT_IN.len()] =
        [const { OnceLock::new() }; BUILT_IN.len()];
    let index = BUILT_IN.iter().position(|(word, _)| *word == name.0.as_str())?;
    *LOADED[index].get_or_init(|| script::load(name, BUILT_IN[index].1).ok())
}

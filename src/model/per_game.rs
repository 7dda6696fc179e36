//! One value for each game.

use std::ops::{Index, IndexMut};

use serde::{Serialize, Serializer};
use strum::VariantArray;

use super::GameKind;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerGame<T>([T; GameKind::VARIANTS.len()]);

impl<T> PerGame<T> {
    pub(crate) fn from_fn(mut value_of: impl FnMut(GameKind) -> T) -> Self {
        Self(std::array::from_fn(|index| value_of(GameKind::VARIANTS[index])))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (GameKind, &T)> {
        GameKind::VARIANTS.iter().copied().zip(&self.0)
    }
}

impl<T> Index<GameKind> for PerGame<T> {
    type Output = T;

    fn index(&self, game: GameKind) -> &T {
        &self.0[game as usize]
    }
}

impl<T> IndexMut<GameKind> for PerGame<T> {
    fn index_mut(&mut self, game: GameKind) -> &mut T {
        &mut self.0[game as usize]
    }
}

/// As an object with a field under each game's word.
impl<T: Serialize> Serialize for PerGame<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(game, value)| (<&str>::from(game), value)))
    }
}

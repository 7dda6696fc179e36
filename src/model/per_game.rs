//! One value for each of the worksheets' games.

use std::ops::{Index, IndexMut};

use serde::{Serialize, Serializer};

use super::WorksheetGame;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerGame<T>([T; WorksheetGame::ALL.len()]);

impl<T> PerGame<T> {
    pub(crate) fn from_fn(mut value_of: impl FnMut(WorksheetGame) -> T) -> Self {
        Self(std::array::from_fn(|index| value_of(WorksheetGame::ALL[index])))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (WorksheetGame, &T)> {
        WorksheetGame::ALL.into_iter().zip(&self.0)
    }
}

impl<T> Index<WorksheetGame> for PerGame<T> {
    type Output = T;

    fn index(&self, game: WorksheetGame) -> &T {
        &self.0[game as usize]
    }
}

impl<T> IndexMut<WorksheetGame> for PerGame<T> {
    fn index_mut(&mut self, game: WorksheetGame) -> &mut T {
        &mut self.0[game as usize]
    }
}

/// As an object with a field under each game's word.
impl<T: Serialize> Serialize for PerGame<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter().map(|(game, value)| (game.word(), value)))
    }
}

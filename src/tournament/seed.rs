//! The secret from which every deal of a tournament follows.

use std::fmt;

use sha2::{Digest, Sha256};

use crate::games::{Draws, FormulaDraws, Game};
use crate::model::{GameKind, Name, hex};

/// 64 lower-case hex digits.
#[derive(Clone)]
pub(crate) struct Seed(String);

impl Seed {
    pub(crate) fn from_bytes(bytes: [u8; 32]) -> Self {
        Self(hex(&bytes))
    }

    pub(crate) fn from_text(text: String) -> Self {
        Self(text)
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    /// Shown before play, it binds the server to this seed without giving it away.
    pub(crate) fn fairness_hash(&self) -> String {
        hex(&Sha256::digest(&self.0))
    }

    pub(crate) fn deal(&self, game: GameKind, round: u32, name: &Name) -> Game {
        Game::deal(game, &mut FormulaDraws::new(&self.0, round.into(), name))
    }

    /// A knockout's bracket is in the order of these.
    pub(crate) fn bracket_draw(&self, name: &Name) -> u64 {
        FormulaDraws::new(&self.0, 0, name).draw(1 << 48)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

//! The secret from which every deal of a tournament follows.

use std::fmt;
use std::sync::Arc;

use sha2::{Digest, Sha256};

use crate::games::{Draws, FormulaDraws, Game};
use crate::model::{GameKind, Name, hex};

/// 64 lower-case hex digits.
#[derive(Clone)]
pub(crate) struct Seed {
    secret: String,
    fairness_hash: Arc<str>,
}

impl Seed {
    pub(crate) fn from_bytes(bytes: [u8; 32]) -> Self {
        Self::from_text(hex(&bytes))
    }

    pub(crate) fn from_text(secret: String) -> Self {
        Self { fairness_hash: hex(&Sha256::digest(&secret)).into(), secret }
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.secret
    }

    /// Shown before play, it binds the server to this seed without giving it away.
    pub(crate) fn fairness_hash(&self) -> Arc<str> {
        self.fairness_hash.clone()
    }

    pub(crate) fn draws(&self, round: u32, name: &Name) -> FormulaDraws {
        FormulaDraws::new(&self.secret, round.into(), name)
    }

    /// `None` for a script.
    pub(crate) fn deal(&self, game: GameKind, round: u32, name: &Name) -> Option<Game> {
        Game::deal(game, &mut self.draws(round, name))
    }

    /// A knockout's bracket is in the order of these.
    pub(crate) fn bracket_draw(&self, name: &Name) -> u64 {
        self.lot(0, name)
    }

    /// Those who are level before a round of games for two are paired in the order of these.
    pub(super) fn lot(&self, round: u32, name: &Name) -> u64 {
        self.draws(round, name).draw(1 << 48)
    }
}

impl fmt::Debug for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seed(..)")
    }
}

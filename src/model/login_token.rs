//! What a browser keeps so that it can come back without a password.

use std::fmt;

use sha2::{Digest, Sha256};

use super::{PasswordHash, PlayerId, hex};

/// A player's id, a dot, and 128 random bits. Its `Debug` output gives nothing away.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct LoginToken(Box<str>);

/// All that the server keeps of a token. A token cannot be guessed, so a fast hash is enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TokenHash(pub [u8; 32]);

impl LoginToken {
    pub(crate) fn generate(player: PlayerId) -> Self {
        Self(format!("{}.{}", player.0, hex(&rand::random::<[u8; 16]>())).into())
    }

    /// What a browser sent, which may be anything.
    pub(crate) fn from_text(text: &str) -> Self {
        Self(text.into())
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }

    /// Whose the token claims to be.
    pub(crate) fn player(&self) -> Option<PlayerId> {
        self.0.split_once('.')?.0.parse().ok().map(PlayerId)
    }

    /// The password's hash is mixed in, so any change of password ends the token. A guest has none.
    pub(crate) fn hash(&self, password: Option<&PasswordHash>) -> TokenHash {
        let password = password.map_or("", |hash| &hash.0);
        TokenHash(Sha256::digest(format!("{} {password}", self.0)).into())
    }
}

impl fmt::Debug for LoginToken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LoginToken(..)")
    }
}

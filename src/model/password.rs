//! Secrets, in types whose `Debug` output gives nothing away.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use sha2::{Digest, Sha256};
use subtle::ConstantTimeEq;
use unicode_normalization::UnicodeNormalization;

/// A password, sign-up code or admin key: trimmed and NFC-normalised, however it was typed.
#[derive(Clone)]
pub(crate) struct Password(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PasswordFault {
    Length,
    NotUtf8,
    Published,
}

impl Password {
    pub(crate) const LENGTH: RangeInclusive<usize> = 6..=128;

    /// Anyone can read this one in the source of Gamehall 0.3, whose practice players all use it.
    pub(crate) const PUBLISHED: &str = "practice-player";

    /// A secret to check against a known one.
    pub(crate) fn typed(text: &str) -> Self {
        Self(text.trim().nfc().collect())
    }

    /// A secret that someone wants as their password.
    pub(crate) fn choose(text: &str) -> Result<Self, PasswordFault> {
        let password = Self::typed(text);
        if password.0.contains(char::REPLACEMENT_CHARACTER) {
            Err(PasswordFault::NotUtf8)
        } else if !Self::LENGTH.contains(&password.0.chars().count()) {
            Err(PasswordFault::Length)
        } else if password.0 == Self::PUBLISHED {
            Err(PasswordFault::Published)
        } else {
            Ok(password)
        }
    }

    pub(crate) fn reveal(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Password {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_bytes().ct_eq(other.0.as_bytes()).into()
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}

/// An Argon2id hash in PHC string form, which carries its own salt and cost.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct PasswordHash(pub Arc<str>);

impl PasswordHash {
    /// A few digits that change with the hash. Without the salt they help nobody to test a guess.
    pub(crate) fn stamp(&self) -> String {
        super::hex(&Sha256::digest(self.0.as_bytes())[..4])
    }
}

impl fmt::Debug for PasswordHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("PasswordHash(..)")
    }
}

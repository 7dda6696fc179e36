//! The name of a tournament or a season.

use std::fmt;
use std::sync::Arc;

use super::Refusal;

/// ASCII letters, digits and `-`, so it fits in a URL and a file name. Compared without case.
#[derive(Clone, Debug, Eq)]
pub(crate) struct Title(Arc<str>);

impl Title {
    pub(crate) const MAX_LENGTH: usize = 32;

    pub(crate) fn parse(text: &str) -> Result<Self, Refusal> {
        let valid = text.len() <= Self::MAX_LENGTH
            && text.starts_with(|c: char| c.is_ascii_alphanumeric())
            && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if valid { Ok(Self::unchecked(text)) } else { Err(Refusal::BadTitle) }
    }

    /// A stored title, or one to search for.
    pub(crate) fn unchecked(text: &str) -> Self {
        Self(text.into())
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Title {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl fmt::Display for Title {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

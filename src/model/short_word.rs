//! A word that is short enough to be copied about freely, such as a game's name.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Up to [`ShortWord::MAX_LENGTH`] ASCII characters, padded with zeros.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ShortWord([u8; Self::MAX_LENGTH]);

impl ShortWord {
    pub(crate) const MAX_LENGTH: usize = 15;

    /// For a word that is written in the source. A longer one fails to compile as a constant.
    pub(crate) const fn new(text: &str) -> Self {
        let mut bytes = [0; Self::MAX_LENGTH];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        Self(bytes)
    }

    /// `None` if it is empty or too long, or has anything but printable ASCII in it.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        let fits = (1..=Self::MAX_LENGTH).contains(&text.len())
            && text.bytes().all(|byte| byte.is_ascii_graphic());
        fits.then(|| Self::new(text))
    }

    pub(crate) fn as_str(&self) -> &str {
        let length = self.0.iter().position(|&byte| byte == 0).unwrap_or(Self::MAX_LENGTH);
        str::from_utf8(&self.0[..length]).unwrap_or_default()
    }
}

impl fmt::Display for ShortWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for ShortWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl Serialize for ShortWord {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.as_str())
    }
}

impl<'de> Deserialize<'de> for ShortWord {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or(serde::de::Error::custom("not a short word"))
    }
}

//! One version of a game that is written in Lua.

use std::fmt;
use std::hash::{Hash, Hasher};

use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::{Field, GameName, PlainText, hex};

/// Every script that this process has read. Only an admin can add one, and each is small, so they are
/// kept for good. A game's kind can then be copied as freely as a compiled one's.
static KEPT: Mutex<Vec<&'static Script>> = Mutex::new(Vec::new());

pub(crate) struct Script {
    pub name: GameName,
    pub version: String,
    pub source: String,
    pub title: PlainText,
    /// Lines that are safe to show.
    pub rules: String,
    pub is_for_two: bool,
    pub fields: Vec<Field>,
    pub has_a_picture: bool,
}

impl Script {
    /// The first 12 digits of its `sha256sum`.
    pub(crate) fn version_of(source: &str) -> String {
        hex(&Sha256::digest(source)[..6])
    }

    /// Equal scripts come back as the same reference.
    pub(crate) fn keep(self) -> &'static Self {
        let mut kept = KEPT.lock();
        kept.iter().copied().find(|known| **known == self).unwrap_or_else(|| {
            let script = Box::leak(Box::new(self));
            kept.push(script);
            script
        })
    }

    /// `None` unless a script of that id has been kept.
    pub(crate) fn with_id(id: &str) -> Option<&'static Self> {
        let (name, version) = id.split_once('@')?;
        KEPT.lock()
            .iter()
            .copied()
            .find(|known| known.name.0.as_str() == name && known.version == version)
    }

    /// Such as `stairs@1f2e3d4c5b6a`.
    pub(crate) fn id(&self) -> String {
        format!("{}@{}", self.name, self.version)
    }
}

impl PartialEq for Script {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.version == other.version
    }
}

impl Eq for Script {}

impl Hash for Script {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.version.hash(state);
    }
}

impl fmt::Debug for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.id())
    }
}

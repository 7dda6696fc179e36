//! The stages of a tournament's life, and why it may stand still.

use strum::IntoStaticStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    /// Taking entries; not started.
    Open,
    Break,
    Round,
    Finished,
    Cancelled,
}

impl Phase {
    pub fn is_running(self) -> bool {
        matches!(self, Self::Break | Self::Round)
    }

    /// The published word, which does not tell a round from a break.
    pub fn state(self) -> &'static str {
        if self.is_running() { "running" } else { self.into() }
    }

    pub fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Cancelled)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "snake_case")]
pub enum Pause {
    Admin,
    NobodyOnline,
    WriteFailed,
    Restart,
}

//! The stages of a tournament's life, and why it may stand still.

use strum::{IntoStaticStr, VariantNames};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Phase {
    /// Taking entries; not started.
    #[default]
    Open,
    Break,
    Round,
    Finished,
    Cancelled,
}

impl Phase {
    pub(crate) fn is_running(self) -> bool {
        matches!(self, Self::Break | Self::Round)
    }

    /// The published word, which does not tell a round from a break.
    pub(crate) fn state(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Break | Self::Round => "running",
            Self::Finished => "finished",
            Self::Cancelled => "cancelled",
        }
    }

    pub(crate) fn is_over(self) -> bool {
        matches!(self, Self::Finished | Self::Cancelled)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Pause {
    Admin,
    NobodyOnline,
    WriteFailed,
    Restart,
    ScriptFailed,
}

//! Where a session is, which decides its prompt and what a line that is no command means.

use super::watching::Watched;
use crate::coursework::Attempt;
use crate::hall::OpenAttempt;

/// A casual game waits in the hall while its player is anywhere else.
pub(super) enum Place {
    /// At the menu, or in a casual game.
    Casual,
    /// At the prompts of a tournament or duel, which may have just ended.
    Contest,
    Attempt(Box<OpenAttempt>),
    Watching(Box<Watched>),
}

impl Place {
    pub(super) fn is_a_contest(&self) -> bool {
        matches!(self, Self::Contest)
    }

    pub(super) fn attempt(&self) -> Option<&Attempt> {
        if let Self::Attempt(open) = self { Some(&open.attempt) } else { None }
    }

    /// Goes back to the menu, if an attempt was open.
    pub(super) fn take_attempt(&mut self) -> Option<Box<OpenAttempt>> {
        match std::mem::replace(self, Self::Casual) {
            Self::Attempt(open) => Some(open),
            other => {
                *self = other;
                None
            }
        }
    }
}

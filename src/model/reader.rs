//! Whom something is shown to.

use super::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reader {
    /// Anyone who can reach the server, such as the projector.
    Public,
    Player(PlayerId),
    /// Someone with the key, with staff rights or with the data folder. They may be a player too.
    Admin(Option<PlayerId>),
}

impl Reader {
    pub(crate) fn player(self) -> Option<PlayerId> {
        match self {
            Self::Public => None,
            Self::Player(player) => Some(player),
            Self::Admin(player) => player,
        }
    }

    pub(crate) fn is_admin(self) -> bool {
        matches!(self, Self::Admin(_))
    }

    pub(crate) fn may_see_marks_of(self, owner: PlayerId) -> bool {
        self.is_admin() || self.player() == Some(owner)
    }
}

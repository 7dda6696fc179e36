//! What the hall tells a session without being asked.

use strum::{IntoStaticStr, VariantNames};

use super::{GameKind, Name, PlainText, Title};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Notice {
    Chat {
        from: Name,
        text: PlainText,
    },
    Tell {
        from: Name,
        text: PlainText,
    },
    Announcement(PlainText),
    /// This many messages did not fit in the reader's queue.
    Skipped(usize),
    TournamentCreated(Title),
    Challenged {
        by: Name,
        game: Option<GameKind>,
    },
    ChallengeEnded {
        with: Name,
        reason: ChallengeEnd,
    },
    OpponentLeft(Name),
    /// The reader's own name is now this.
    Renamed(Name),
    NewSeason {
        name: Title,
        game_voided: bool,
    },
}

impl Notice {
    pub(crate) fn is_chat(&self) -> bool {
        matches!(self, Self::Chat { .. } | Self::Tell { .. })
    }

    /// Whether this is worth interrupting a game for.
    pub(crate) fn is_urgent(&self) -> bool {
        matches!(self, Self::Announcement(_) | Self::Renamed(_) | Self::NewSeason { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum ChallengeEnd {
    Declined,
    Expired,
    Withdrawn,
}

/// Why the server ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum CloseReason {
    Quit,
    TakenOver,
    LoginTimeout,
    Idle,
    MadeRoom,
    WrongSecrets,
    Kicked,
    Banned,
    Deleted,
    PasswordReset,
    Shutdown,
    /// The client has gone, so nobody is ever told this one.
    Lost,
}

impl CloseReason {
    /// Whether a browser that was closed for this reason needs its password to come back.
    pub(crate) fn ends_the_login(self) -> bool {
        !matches!(self, Self::Shutdown | Self::Lost)
    }
}

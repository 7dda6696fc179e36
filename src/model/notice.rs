//! What the hall tells a session without being asked.

use strum::{IntoStaticStr, VariantNames};

use super::{GameKind, Name, PlainText, Title};

#[derive(Clone, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Notice {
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
    NewSeason {
        name: Title,
        game_voided: bool,
    },
}

impl Notice {
    pub fn is_chat(&self) -> bool {
        matches!(self, Self::Chat { .. } | Self::Tell { .. })
    }

    /// Whether this is worth interrupting a game for.
    pub fn is_urgent(&self) -> bool {
        matches!(self, Self::Announcement(_) | Self::NewSeason { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "snake_case")]
pub enum ChallengeEnd {
    Declined,
    Expired,
    Withdrawn,
}

/// Why the server ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum CloseReason {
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
}

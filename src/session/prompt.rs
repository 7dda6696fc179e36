//! The questions that a session asks.

use crate::games::Turn;
use crate::model::{GameKind, Money, Name, PlainText};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Prompt {
    Name,
    Password,
    NewPassword,
    RepeatPassword,
    OldPassword,
    SignupCode,
    SignupAnswer(PlainText),
    AdminKey,

    Menu,
    Turn(Turn),
    Wager {
        balance: Money,
        minimum: Money,
    },

    Tournament,
    /// With their name, and the position that they face once both have begun.
    Opponent(Box<(Name, Option<Turn>)>),
    Watching,
    Begin {
        round: u32,
        game: GameKind,
    },
}

impl Prompt {
    pub(crate) fn is_secret(&self) -> bool {
        matches!(
            self,
            Self::Password
                | Self::NewPassword
                | Self::RepeatPassword
                | Self::OldPassword
                | Self::SignupCode
                | Self::AdminKey
        )
    }

    pub(crate) fn is_in_game(&self) -> bool {
        matches!(self, Self::Turn(_) | Self::Wager { .. })
    }

    pub(crate) fn is_in_dialog(&self) -> bool {
        self.is_secret() || matches!(self, Self::Name | Self::SignupAnswer(_))
    }
}

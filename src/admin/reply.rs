//! What an admin is told when a command has worked.

use strum::{IntoStaticStr, VariantNames};

use crate::hall::{Status, Summary};
use crate::model::{Name, Password, Title};

#[derive(Debug)]
pub(crate) enum AdminReply {
    Done(Confirmation),
    Status(Status),
    Tournament(Summary),
    TemporaryPassword { name: Name, password: Password },
    Csv(String),
}

/// A reply that only says what was done. The word on each is its `code` in JSON.
#[derive(Debug, IntoStaticStr, VariantNames)]
pub(crate) enum Confirmation {
    #[strum(serialize = "announced")]
    Announced { readers: usize },
    #[strum(serialize = "chat_switched")]
    ChatSwitched(bool),
    #[strum(serialize = "kicked")]
    Kicked(Name),
    #[strum(serialize = "muted")]
    Muted(Name),
    #[strum(serialize = "unmuted")]
    Unmuted(Name),
    #[strum(serialize = "banned")]
    Banned(Name),
    #[strum(serialize = "unbanned")]
    Unbanned(Name),
    #[strum(serialize = "deleted")]
    Deleted(Name),
    #[strum(serialize = "season_started")]
    SeasonStarted(Title),
    #[strum(serialize = "entrant_removed")]
    EntrantRemoved(Name),
}

impl From<Confirmation> for AdminReply {
    fn from(confirmation: Confirmation) -> Self {
        Self::Done(confirmation)
    }
}

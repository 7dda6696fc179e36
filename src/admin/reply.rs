//! What an admin is told when a command has worked.

use strum::{IntoStaticStr, VariantNames};

use crate::hall::{Link, Message, Register, Status, Summary};
use crate::model::{ExtraTime, Name, Password, StudentId, Title};

#[derive(Debug)]
pub(crate) enum AdminReply {
    Done(Confirmation),
    Status(Status),
    Tournament(Summary),
    /// Its options have been changed.
    TournamentSet(Summary),
    Accounts(Box<Register>),
    Messages {
        name: Name,
        messages: Vec<Message>,
    },
    TemporaryPassword {
        name: Name,
        password: Password,
    },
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
    #[strum(serialize = "entrant_restored")]
    EntrantRestored(Name),
    #[strum(serialize = "excused")]
    Excused { name: Name, title: Title, is_excused: bool },
    #[strum(serialize = "tournament_deleted")]
    TournamentDeleted(Title),
    #[strum(serialize = "renamed")]
    Renamed { old: Name, new: Name },
    #[strum(serialize = "erased")]
    Erased { maybe_theirs: Option<StudentId> },
    #[strum(serialize = "extra_time_set")]
    ExtraTimeSet(Name, ExtraTime),
    #[strum(serialize = "linked")]
    Linked(Box<Link>),
    #[strum(serialize = "class_list_saved")]
    ClassListSaved,
}

impl From<Confirmation> for AdminReply {
    fn from(confirmation: Confirmation) -> Self {
        Self::Done(confirmation)
    }
}

//! What an admin is told when a command has worked.

use strum::{IntoStaticStr, VariantNames};

use crate::export::Exported;
use crate::hall::{Assignment, Link, Message, Register, Status, Summary};
use crate::model::{ExtraTime, GameName, Name, Password, Script, StudentId, Title};

#[derive(Debug)]
pub(crate) enum AdminReply {
    Done(Confirmation),
    Status(Status),
    Tournament(Summary),
    /// With how many students it is for.
    TournamentCreated(Summary, usize),
    /// Its options have been changed.
    TournamentSet(Summary, usize),
    Staff(Vec<Name>),
    Accounts(Box<Register>),
    Messages {
        name: Name,
        messages: Vec<Message>,
    },
    TemporaryPassword {
        name: Name,
        password: Password,
    },
    Csv(Exported),
}

/// A reply that only says what was done. Its name is its `code` in JSON.
#[derive(Debug, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Confirmation {
    Announced {
        readers: usize,
    },
    ChatSwitched(bool),
    Kicked(Name),
    Muted(Name),
    Unmuted(Name),
    Banned(Name),
    Unbanned(Name),
    Deleted(Name),
    SeasonStarted(Title),
    EntrantRemoved(Name),
    EntrantRestored(Name),
    Admitted(Name),
    /// With how many students it is for.
    HomeworkSet(Box<Assignment>, usize),
    HomeworkExtended(Box<Assignment>, Name),
    HomeworkDeleted(Title),
    /// With a temporary password, if they need one.
    StaffAdded(Name, Option<Password>),
    StaffRemoved(Name),
    Excused {
        name: Name,
        title: Title,
        is_excused: bool,
    },
    TournamentDeleted(Title),
    Renamed {
        old: Name,
        new: Name,
    },
    Erased {
        maybe_theirs: Option<StudentId>,
    },
    ExtraTimeSet(Name, ExtraTime),
    Linked(Box<Link>),
    /// With whether they have withdrawn, or are back.
    Withdrawn(Name, bool),
    ClassListSaved,
    GameAdded(&'static Script),
    GameRemoved(GameName),
}

impl From<Confirmation> for AdminReply {
    fn from(confirmation: Confirmation) -> Self {
        Self::Done(confirmation)
    }
}

//! Everything that an admin can ask for.

use std::fmt;

use strum::IntoStaticStr;

use crate::export::Subject;
use crate::hall::{Control, Import, Mend, NewPassword};
use crate::model::{ExtraTime, Name, PageRequest, PlainText, StudentId, Title};
use crate::tournament::Options;

/// Each command is logged by its `Debug` output, so anything private in one needs a type whose
/// `Debug` hides it.
#[derive(Debug, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum AdminCommand {
    Status,
    Announce(PlainText),
    SwitchChat { is_on: bool },

    Kick(Name),
    Mute(Name),
    Unmute(Name),
    Ban(Name),
    Unban(Name),
    ResetPassword(Name),
    Delete { name: Name, confirmed: bool },
    Rename { old: Name, new: Name },
    Erase { name: Unlogged<Name>, confirmed: bool },
    ExtraTime { name: Unlogged<Name>, extra_time: ExtraTime },
    Messages(Name),

    Accounts(PageRequest),
    Find(Unlogged<String>),
    Link { name: Name, id: StudentId },
    Import(Unlogged<Import>),
    NewPasswords(Unlogged<Vec<NewPassword>>),

    StartSeason { name: Title, confirmed: bool },
    Export(Subject),

    CreateTournament { title: Title, options: Options },
    ControlTournament { title: Title, control: Control },
    MendTournament { title: Title, mend: Mend },
    DeleteTournament { title: Title, confirmed: bool },
    RemoveEntrant { title: Title, name: Name },
    RestoreEntrant { title: Title, name: Name },
    Excuse { title: Title, name: Name, is_excused: bool },
}

/// A part of a command that must not reach the log.
pub(crate) struct Unlogged<T>(pub T);

impl<T> fmt::Debug for Unlogged<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

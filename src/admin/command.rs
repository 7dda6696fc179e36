//! Everything that an admin can ask for.

use strum::IntoStaticStr;

use crate::export::Subject;
use crate::hall::Control;
use crate::model::{Name, PlainText, Title};
use crate::tournament::Settings;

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

    StartSeason { name: Title, confirmed: bool },
    Export(Subject),

    CreateTournament { title: Title, settings: Settings },
    ControlTournament { title: Title, control: Control },
    RemoveEntrant { title: Title, name: Name },
}

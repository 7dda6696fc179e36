//! The journal: everything that happens in a tournament and has to outlast a restart.

use std::time::Duration;

use super::{Applicant, Seating, Settings};
use crate::games::Move;
use crate::games::script::{Judged, Opening};
use crate::model::{ExtraTime, Money, Name, PlayerId};

/// One line of the journal.
///
/// Some entries are about one player, and the rest, such as `RoundClosed`, about everyone. Entries
/// about different players do not affect each other unless they share a table, so they can share a
/// commit in any order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Joined(Applicant),
    Left {
        player: PlayerId,
    },
    /// `millis` is the reading of the round's clock, which stands still during a pause.
    Acted {
        player: PlayerId,
        round: u32,
        act: Act,
        millis: u64,
        by_bot: bool,
    },
    Removed {
        player: PlayerId,
    },
    Restored {
        player: PlayerId,
    },
    /// Lets in someone whom the section or the make-up would keep out.
    Admitted {
        player: PlayerId,
    },
    /// Only this can come after the end.
    Renamed {
        player: PlayerId,
        name: Name,
    },
    ExtraTimeChanged {
        player: PlayerId,
        extra_time: ExtraTime,
    },
    SettingsChanged(Box<Settings>),
    Extended(Duration),
    Started,
    RoundOpened,
    /// Opens a round of a game for two.
    Paired(Vec<Seating>),
    RoundClosed,
    Ended,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Begin,
    Wager(Money),
    Move(Move),
    /// `Begin` and `Move` would have to solve a script's game. These two bring what the solver found.
    Opened(Opening),
    Judged(Judged),
    Forfeit,
    /// In a game for two, the clock has made this act for the player.
    TimeOut,
}

impl Entry {
    /// A script's move that leaves the next mover a chance, and so cannot have been the game's last.
    pub(crate) fn is_a_move_with_more_to_come(&self) -> bool {
        matches!(self, Self::Acted { act: Act::Judged(judged), .. } if judged.next.0 > 0.0)
    }
}

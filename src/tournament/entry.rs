//! The journal: everything that happens in a tournament and has to outlast a restart.

use crate::games::Move;
use crate::model::{Money, Name, PlayerId};

/// One line of the journal.
///
/// Some entries are about one player, and the rest, such as `RoundClosed`, about everyone. Entries
/// about different players do not affect each other, so they can share a commit in any order.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Entry {
    Joined {
        player: PlayerId,
        name: Name,
    },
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
    Started,
    RoundOpened,
    RoundClosed,
    Ended,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Begin,
    Wager(Money),
    Move(Move),
    Forfeit,
}

//! Who won a duel, and by what.

use super::{Row, Score};
use crate::model::Name;

#[derive(Debug)]
pub(crate) struct Verdict {
    pub first: (Name, Score),
    pub second: (Name, Score),
    pub margin: Margin,
}

/// The first thing that told the two apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Margin {
    Absence,
    Wins,
    ChanceGivenAway,
    Time,
    Draw,
}

impl Verdict {
    /// `None` unless these are the two rows of a duel's standings.
    pub(crate) fn of(rows: &[Row]) -> Option<Self> {
        let [first, second] = rows else { return None };
        let (a, b) = (&first.standing, &second.standing);
        let margin = if a.place == b.place {
            Margin::Draw
        } else if second.is_absent && !first.is_absent {
            Margin::Absence
        } else if a.score.wins != b.score.wins {
            Margin::Wins
        } else if a.score.given_away != b.score.given_away {
            Margin::ChanceGivenAway
        } else {
            Margin::Time
        };
        Some(Self { first: (a.name.clone(), a.score), second: (b.name.clone(), b.score), margin })
    }
}

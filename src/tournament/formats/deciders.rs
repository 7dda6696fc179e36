//! What settles a knockout match, in order.

use std::cmp::Ordering;

use crate::tournament::{Edition, Score, Settings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Decider {
    Removal,
    Absence,
    Leaving,
    /// The wins or, in a skill tournament, the accuracy.
    Score,
    TieBreaks,
    EarlierStages,
    /// The sides were level in everything, so the earlier slot of the bracket won.
    Slot,
}

/// What one side has done.
pub(super) struct Side {
    pub removed: bool,
    pub began_no_game: bool,
    pub had_left: bool,
    pub score: Score,
    /// Over the rounds of their earlier matches. A bye has none.
    pub earlier: Score,
}

/// Compares two sides: `Less` if the first is ahead. The first decider that parts them settles it.
pub(super) fn decide(a: &Side, b: &Side, settings: &Settings) -> (Decider, Ordering) {
    let both_played_earlier = a.earlier.rounds > 0 && b.earlier.rounds > 0;
    let earlier =
        if both_played_earlier { a.earlier.compare(&b.earlier, settings) } else { Ordering::Equal };
    // Each decider, the edition of the rules that brought it in, and what it says.
    let deciders = [
        (Decider::Removal, Edition::First, a.removed.cmp(&b.removed)),
        (Decider::Absence, Edition::First, a.began_no_game.cmp(&b.began_no_game)),
        (Decider::Leaving, Edition::Second, a.had_left.cmp(&b.had_left)),
        (Decider::Score, Edition::First, a.score.compare_without_tie_breaks(&b.score, settings)),
        (Decider::TieBreaks, Edition::First, a.score.compare(&b.score, settings)),
        (Decider::EarlierStages, Edition::Second, earlier),
    ];
    for (decider, since, order) in deciders {
        if since <= settings.edition && order.is_ne() {
            return (decider, order);
        }
    }
    (Decider::Slot, Ordering::Less)
}

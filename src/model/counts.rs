//! What a tournament or a piece of homework counts towards.

use super::Title;

/// An item is one piece of marked work. It can have several sittings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Counts {
    /// An item of its own name if it measures skill fairly, and otherwise practice.
    #[default]
    ByDefault,
    Practice,
    Towards(Title),
    /// A sitting that makes nobody owe the item.
    MakeUp(Title),
}

impl Counts {
    pub(crate) fn is_a_make_up(&self) -> bool {
        matches!(self, Self::MakeUp(_))
    }
}

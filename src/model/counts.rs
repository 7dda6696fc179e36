//! What a tournament or a piece of homework counts towards.

use super::Title;

/// An item is one piece of marked work. It can have several sittings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Counts {
    #[default]
    Practice,
    Towards(Title),
    /// A sitting that makes nobody owe the item.
    MakeUp(Title),
}

impl Counts {
    /// `None` for practice.
    pub(crate) fn item(&self) -> Option<&Title> {
        match self {
            Self::Practice => None,
            Self::Towards(item) | Self::MakeUp(item) => Some(item),
        }
    }

    /// Marked work is private. A tournament that is practice is public.
    pub(crate) fn is_marked(&self) -> bool {
        *self != Self::Practice
    }

    pub(crate) fn is_a_make_up(&self) -> bool {
        matches!(self, Self::MakeUp(_))
    }
}

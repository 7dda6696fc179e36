//! The numbered menu: the worksheets' games, and their four other choices.

use crate::model::GameKind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuChoice {
    Play(GameKind),
    ViewStatistics,
    ResetStatistics,
    Rules,
    Quit,
}

impl MenuChoice {
    pub(crate) const VIEW_STATISTICS: u8 = 4;
    pub(crate) const RESET_STATISTICS: u8 = 5;
    /// With their numbers, in the menu's order.
    pub(crate) const ALL: [(u8, Self); 8] = [
        (1, Self::Play(GameKind::Guess)),
        (2, Self::Play(GameKind::HighLow)),
        (3, Self::Play(GameKind::Pairs)),
        (Self::VIEW_STATISTICS, Self::ViewStatistics),
        (Self::RESET_STATISTICS, Self::ResetStatistics),
        (6, Self::Rules),
        (7, Self::Play(GameKind::Chance)),
        (0, Self::Quit),
    ];

    /// `None` for a game that is not on the menu.
    pub(crate) fn number(self) -> Option<u8> {
        Self::ALL.into_iter().find(|&(_, choice)| choice == self).map(|(number, _)| number)
    }

    pub(super) fn read(typed: &str) -> Option<Self> {
        let typed: u8 = typed.parse().ok()?;
        Self::ALL.into_iter().find(|&(number, _)| number == typed).map(|(_, choice)| choice)
    }
}

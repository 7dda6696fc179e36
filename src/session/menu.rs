//! The numbered menu: the games, and the worksheet's four other choices.

use crate::model::WorksheetGame;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MenuChoice {
    Play(WorksheetGame),
    ViewStatistics,
    ResetStatistics,
    Rules,
    Quit,
}

impl MenuChoice {
    /// Every choice, in no particular order.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let games = WorksheetGame::ALL.into_iter().map(Self::Play);
        games.chain([Self::ViewStatistics, Self::ResetStatistics, Self::Rules, Self::Quit])
    }

    pub(crate) fn number(self) -> u8 {
        match self {
            Self::Play(WorksheetGame::Guess) => 1,
            Self::Play(WorksheetGame::HighLow) => 2,
            Self::Play(WorksheetGame::Pairs) => 3,
            Self::Play(WorksheetGame::Chance) => 7,
            Self::ViewStatistics => 4,
            Self::ResetStatistics => 5,
            Self::Rules => 6,
            Self::Quit => 0,
        }
    }

    pub(super) fn read(typed: &str) -> Option<Self> {
        let number: u8 = typed.parse().ok()?;
        Self::all().find(|choice| choice.number() == number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_choice_has_a_number_of_its_own() {
        for choice in MenuChoice::all() {
            assert_eq!(MenuChoice::read(&choice.number().to_string()), Some(choice));
        }
    }
}

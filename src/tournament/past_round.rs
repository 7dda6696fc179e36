//! A round as it is shown afterwards.

use super::{Entrant, Field, PlayResult, Tournament};
use crate::games::Game;
use crate::model::{GameKind, Millionths, PlayerId};

#[derive(Debug)]
pub(crate) struct PastRound {
    pub number: u32,
    pub kind: GameKind,
    pub result: PlayResult,
    pub accuracy: Option<Millionths>,
    pub game: Option<Game>,
}

impl Tournament {
    /// The closed rounds in which the player had a game. `None` if they are no entrant.
    pub(crate) fn past_rounds(&self, player: PlayerId) -> Option<Vec<PastRound>> {
        let numbers = self.standings().of(player)?.run.rounds.clone();
        Some(self.field().past_rounds(self.entrant(player)?, numbers))
    }
}

impl Field<'_> {
    fn past_rounds(
        &self,
        entrant: &Entrant,
        numbers: impl IntoIterator<Item = u32>,
    ) -> Vec<PastRound> {
        let round = |number| PastRound {
            number,
            kind: self.settings.game_of(number),
            result: entrant.result(number),
            accuracy: self.score(entrant, [number]).accuracy(),
            game: entrant.game(number).cloned(),
        };
        numbers.into_iter().map(round).collect()
    }
}

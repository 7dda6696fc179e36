//! The game that `review` shows.

use super::{Gate, Players};
use crate::games::Game;
use crate::hall::Visit;
use crate::model::Refusal;
use crate::tournament::Act;

#[derive(Clone, Debug)]
pub(crate) struct Review {
    pub game: Game,
    /// The round closed on it. Otherwise a game with no outcome was given up.
    pub ran_out_of_time: bool,
}

impl Players {
    /// `is_mid_round` says that the player can still finish the game of their latest round.
    pub(in crate::hall) fn last_game(
        &self,
        visit: &Visit,
        is_mid_round: bool,
    ) -> Result<Review, Refusal> {
        let review = self.map.read(visit.id, |player| match &player.round_game {
            Some(game) if !is_mid_round => {
                Some(Review { game: Game::clone(game), ran_out_of_time: true })
            }
            _ => player.last_game.as_deref().cloned(),
        })?;
        review.ok_or(Refusal::NothingToReview)
    }

    /// Keeps a copy of a round's game after every act, because `Players` is not told when the round
    /// closes. If the copy is still unfinished when the next round begins, it ran out of time.
    pub(in crate::hall) fn note_round_game(
        &self,
        gate: &Gate<'_>,
        game: Game,
        act: Act,
    ) -> Result<(), Refusal> {
        self.map.update(gate.id, |player| {
            if let Some(earlier) = player.round_game.take()
                && act == Act::Begin
            {
                player.last_game = Some(Box::new(Review { game: *earlier, ran_out_of_time: true }));
            }
            if act == Act::Forfeit || game.outcome().is_some() {
                player.keep_for_review(game);
            } else {
                player.round_game = Some(Box::new(game));
            }
        })
    }
}

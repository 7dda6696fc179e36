//! The game that `review` shows.

use super::{Gate, Players};
use crate::games::Game;
use crate::hall::Visit;
use crate::model::{Money, Refusal};
use crate::tournament::Act;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    pub game: Game,
    pub played_in: PlayedIn,
}

/// A game with no outcome was given up, unless its round closed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayedIn {
    Casual { wager: Option<Money> },
    Round,
    RoundThatClosed,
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
                Some(Review { game: Game::clone(game), played_in: PlayedIn::RoundThatClosed })
            }
            _ => player.last_game.as_deref().cloned(),
        })?;
        review.ok_or(Refusal::NothingToReview)
    }

    pub(in crate::hall) fn keep_for_review(
        &self,
        gate: &Gate<'_>,
        game: Game,
        played_in: PlayedIn,
    ) -> Result<(), Refusal> {
        self.map.update(gate.id, |player| player.keep_for_review(game, played_in))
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
                player.last_game =
                    Some(Box::new(Review { game: *earlier, played_in: PlayedIn::RoundThatClosed }));
            }
            if act == Act::Forfeit || game.outcome().is_some() {
                player.keep_for_review(game, PlayedIn::Round);
            } else {
                player.round_game = Some(Box::new(game));
            }
        })
    }
}

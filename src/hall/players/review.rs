//! What a player last played, for `review`, `again` and `rematch`.

use super::{Gate, Players};
use crate::games::{Game, Opponent};
use crate::hall::Visit;
use crate::model::{GameKind, GameName, Money, Name, PlayerId, Refusal};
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

    pub(crate) fn last_casual(&self, visit: &Visit) -> Result<(GameName, Opponent), Refusal> {
        self.map.read(visit.id, |player| player.last_casual)?.ok_or(Refusal::NothingToRepeat)
    }

    /// The opponent as they are called now, and the game if one was chosen.
    pub(crate) fn last_duel(&self, visit: &Visit) -> Result<(Name, Option<GameKind>), Refusal> {
        let (opponent, game) =
            self.map.read(visit.id, |player| player.last_duel)?.ok_or(Refusal::NothingToRepeat)?;
        Ok((self.name_of(opponent)?, game))
    }

    pub(in crate::hall) fn note_duel(
        &self,
        one: PlayerId,
        other: PlayerId,
        game: Option<GameKind>,
    ) {
        for (player, opponent) in [(one, other), (other, one)] {
            // Someone who has just been deleted has no use for it.
            let _ = self.map.update(player, |player| player.last_duel = Some((opponent, game)));
        }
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

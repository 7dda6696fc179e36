//! What a player last played, for `review`, `again` and `rematch`.

use super::{Gate, Players};
use crate::games::{Game, Opponent};
use crate::hall::Visit;
use crate::model::{GameKind, GameName, Millionths, Money, Name, Outcome, PlayerId, Refusal};
use crate::tournament::Act;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Review {
    pub game: Game,
    pub played_in: PlayedIn,
}

/// A game with no outcome was given up, unless its round closed on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PlayedIn {
    Casual {
        wager: Option<Money>,
    },
    Round,
    RoundThatClosed,
    /// Against a person, who may have given up or run out of time.
    Table(Outcome),
}

impl Review {
    /// `None` if it was given up, or its round closed on it.
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        if let PlayedIn::Table(outcome) = self.played_in {
            Some(outcome)
        } else {
            self.game.outcome()
        }
    }

    pub(crate) fn accuracy(&self) -> Option<Millionths> {
        let was_awarded = matches!(self.played_in, PlayedIn::Table(Outcome::Won | Outcome::Drawn));
        if was_awarded { Some(self.game.accuracy_so_far()) } else { self.game.accuracy() }
    }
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

    /// The opponent's act may be what ends such a game, so the player's session says when it has.
    pub(crate) fn note_game_against_a_person(&self, visit: &Visit, game: Game, outcome: Outcome) {
        let _ = self.map.update(visit.id, |player| {
            player.last_casual = Some((game.kind().name(), Opponent::Person));
            player.keep_for_review(game, PlayedIn::Table(outcome));
        });
    }

    pub(crate) fn last_casual(&self, visit: &Visit) -> Result<(GameName, Opponent), Refusal> {
        self.map.read(visit.id, |player| player.last_casual)?.ok_or(Refusal::NothingToRepeat)
    }

    /// The opponent as they are called now, the game if one was chosen, and whether the player moved first.
    pub(crate) fn last_duel(
        &self,
        visit: &Visit,
    ) -> Result<(Name, Option<GameKind>, bool), Refusal> {
        let (opponent, game, started) = *self
            .map
            .read(visit.id, |player| player.last_duel.clone())?
            .ok_or(Refusal::NothingToRepeat)?;
        Ok((self.name_of(opponent)?, game, started))
    }

    pub(in crate::hall) fn note_duel(
        &self,
        [one, other]: [PlayerId; 2],
        game: Option<GameKind>,
        starter: PlayerId,
    ) {
        for (id, opponent) in [(one, other), (other, one)] {
            // Someone who has just been deleted has no use for it.
            let _ = self.map.update(id, |player| {
                player.last_duel = Some(Box::new((opponent, game, id == starter)))
            });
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

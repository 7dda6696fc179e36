//! The contract that every game keeps.

use std::fmt::Debug;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::{Answers, Draws, Field, Move, Probability, Step, Turn, Value};
use crate::model::Outcome;

/// What is true of a game whatever is dealt.
pub(super) struct Facts {
    /// Whether any move can change the chance of winning.
    pub has_decisions: bool,
    pub fields: &'static [Field],
    pub deal: fn(&mut dyn Draws) -> Arc<dyn Rules>,
}

/// Where some moves have led.
pub(super) enum Stage {
    Asking(Turn),
    Over(Outcome),
}

/// One deal of a game.
///
/// It holds all of the game's randomness and never changes, so the same draws and the same moves
/// always rebuild the same game. Every move that it is given was legal when it was made.
pub(super) trait Rules: Debug + Send + Sync {
    fn after(&self, moves: &[Move]) -> Stage;

    /// All that the player has been shown. Every move but the last reveals exactly one step.
    fn steps(&self, moves: &[Move]) -> Vec<Step>;

    /// What was dealt, seen or not, for the JSON export.
    fn dealt(&self) -> Vec<u16>;

    /// The hidden number that a loser is told, if the game has one.
    fn secret(&self) -> Option<u16> {
        None
    }
}

/// All that a player knows before a move, and the exact solver for it.
pub(crate) trait Question {
    /// In the order of the game's fields.
    fn values(&self) -> Vec<Value>;

    fn answers(&self) -> Answers;

    /// The chance of winning after a legal move, with best play from then on. Moves that are
    /// equally good must give exactly the same number.
    fn chance_after(&self, made: Move) -> Probability;

    /// In a guessing game, the numbers that the hints have not ruled out.
    fn still_possible(&self) -> Option<RangeInclusive<u16>> {
        None
    }

    /// The legal moves, without guesses that cannot be right.
    fn sensible_moves(&self) -> Vec<Move> {
        match self.still_possible() {
            Some(numbers) => numbers.map(Move::Number).collect(),
            None => self.answers().all(),
        }
    }

    /// A game with many moves overrides this with a formula, since it is needed for every move.
    fn best_chance(&self) -> Probability {
        let chances = self.sensible_moves().into_iter().map(|made| self.chance_after(made).0);
        Probability(chances.fold(0.0, f64::max))
    }

    /// Never empty. Numbers are in rising order.
    fn best_moves(&self) -> Vec<Move> {
        let best = self.best_chance();
        let mut moves = self.sensible_moves();
        moves.retain(|&made| self.chance_after(made) == best);
        moves
    }
}

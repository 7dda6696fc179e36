//! The contract that every game keeps.

use super::{Decision, Draws, Move, Probability, Step, Turn};
use crate::model::{Outcome, Refusal};

/// What is true of a game whatever is dealt. The menu and the reports are made from these.
pub(crate) struct Facts {
    pub title: &'static str,
    /// What a player types at the menu to play it.
    pub menu_number: u8,
    /// The first line of each game.
    pub banner: &'static str,
    /// Its paragraph of `rules`.
    pub rules_text: &'static str,
    /// Whether any move can change the chance of winning.
    pub has_decisions: bool,
    /// The exact chance of winning under best play, before the deal.
    pub best_odds: fn() -> Probability,
}

/// One game in progress.
///
/// A game takes all of its randomness in [`Rules::deal`]. From then on it is plain data, so the
/// same draws and the same moves always rebuild the same game.
pub(super) trait Rules {
    fn facts() -> &'static Facts
    where
        Self: Sized;

    fn deal(draws: &mut impl Draws) -> Self
    where
        Self: Sized;

    /// The question that the game is waiting on. It is `None` exactly when there is an outcome.
    fn turn(&self) -> Option<Turn>;

    fn outcome(&self) -> Option<Outcome>;

    /// Makes a move in an unfinished game. A refused move must change nothing.
    fn play(&mut self, made: Move) -> Result<(), Refusal>;

    /// The moves made so far, in order.
    fn moves(&self) -> Vec<Move>;

    /// All that the player has been shown. Every move but the last reveals exactly one step.
    fn steps(&self) -> Vec<Step>;

    /// What was dealt, seen or not, for the JSON export.
    fn dealt(&self) -> Vec<u16>;

    /// The hidden number that a loser is told, if the game has one.
    fn secret(&self) -> Option<u8>;

    /// The moves that could change the odds, each beside the best one.
    fn decisions(&self) -> Vec<Decision>;

    /// In an unfinished game, the chance of winning with best play from here.
    fn chance_left(&self) -> Probability;
}

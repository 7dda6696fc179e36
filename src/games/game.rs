//! A game of any kind: its deal, the moves made so far, and how good they were.

use std::sync::Arc;

use super::rules::{Rules, Stage};
use super::{Decision, Draws, Move, Probability, Step, Turn};
use crate::model::{GameKind, Millionths, Outcome, Refusal};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    kind: GameKind,
    deal: Arc<dyn Rules>,
    /// Each was legal when it was made.
    moves: Vec<Move>,
}

impl Game {
    pub(crate) fn deal(kind: GameKind, draws: &mut impl Draws) -> Self {
        Self { kind, deal: (kind.facts().deal)(draws), moves: Vec::new() }
    }

    pub(crate) fn kind(&self) -> GameKind {
        self.kind
    }

    /// `None` once the game has an outcome.
    pub(crate) fn turn(&self) -> Option<Turn> {
        self.turn_after(self.moves.len())
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match self.deal.after(&self.moves) {
            Stage::Asking(_) => None,
            Stage::Over(outcome) => Some(outcome),
        }
    }

    /// A refused move changes nothing.
    pub(crate) fn play(&mut self, made: Move) -> Result<(), Refusal> {
        self.turn().ok_or(Refusal::NoGame)?.question().answers().check(made)?;
        self.moves.push(made);
        Ok(())
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// All that the player has been shown so far.
    pub(crate) fn steps(&self) -> Vec<Step> {
        self.deal.steps(&self.moves)
    }

    /// What the latest move revealed or, before any move, what the deal did.
    pub(crate) fn latest_steps(&self) -> Vec<Step> {
        let mut steps = self.steps();
        steps.drain(..self.moves.len().saturating_sub(1));
        steps
    }

    pub(crate) fn dealt(&self) -> Vec<u16> {
        self.deal.dealt()
    }

    pub(crate) fn secret(&self) -> Option<u16> {
        self.deal.secret()
    }

    /// The moves that could change the odds, each beside the best chance that there was.
    pub(crate) fn decisions(&self) -> Vec<Decision> {
        if !self.kind.has_decisions() {
            return Vec::new();
        }
        let moves = self.moves.iter().enumerate();
        moves
            .filter_map(|(index, &made)| Some(Decision::new(self.turn_after(index)?, made)))
            .collect()
    }

    /// How much of best play's chance the moves kept: the product of what each one kept.
    ///
    /// Best play scores 100%, win or lose, and a game that stops unfinished scores 0%. `None` for a
    /// game with no decisions.
    pub(crate) fn accuracy(&self) -> Option<Millionths> {
        if !self.kind.has_decisions() {
            return None;
        }
        Some(if self.outcome().is_some() { self.accuracy_so_far() } else { Millionths(0) })
    }

    /// What the accuracy will be if every move from here on is a best one.
    pub(crate) fn accuracy_so_far(&self) -> Millionths {
        let kept = self.decisions().iter().map(|decision| decision.kept().0).product();
        Probability(kept).millionths()
    }

    /// What best play had before the first move. A worksheet's game is charged the same for every
    /// deal, and any other game the chance of its own deal.
    pub(crate) fn opening_chance(&self) -> Probability {
        self.kind.best_odds().unwrap_or_else(|| self.best_chance_after(0))
    }

    /// The chance lost by bad moves or by stopping. It is at most the opening chance, so no game
    /// costs more than not playing it would.
    pub(crate) fn given_away(&self) -> Millionths {
        self.given_away_uncapped().min(self.opening_chance().millionths())
    }

    /// The chance lost to each bad move and, if the game stops unfinished, all that it had left.
    /// Lucky hints raise the chance again, so the sum can pass 100%.
    pub(crate) fn given_away_uncapped(&self) -> Millionths {
        let by_moves: Millionths = self.decisions().iter().map(Decision::given_away).sum();
        by_moves + self.chance_left()
    }

    /// The chance that best play would still have. A game that has ended has none.
    pub(crate) fn chance_left(&self) -> Millionths {
        self.best_chance_after(self.moves.len()).millionths()
    }

    fn best_chance_after(&self, moves: usize) -> Probability {
        self.turn_after(moves).map_or(Probability(0.0), |turn| turn.question().best_chance())
    }

    fn turn_after(&self, moves: usize) -> Option<Turn> {
        match self.deal.after(&self.moves[..moves]) {
            Stage::Asking(turn) => Some(turn),
            Stage::Over(_) => None,
        }
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.moves == other.moves && self.dealt() == other.dealt()
    }
}

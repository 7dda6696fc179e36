//! The games, each in a file of its own behind the trait [`Rules`].
//!
//! [`GameKind`] is the one list of them: the menu, the boards, the exports and the store all loop
//! over it. The matches in this file join each kind to its rules.

mod chance;
mod draws;
mod guess;
mod high_low;
mod luck;
mod moves;
mod odds;
mod pairs;
mod rules;
#[cfg(test)]
mod tests;
mod working;

pub(crate) use draws::{Draws, FormulaDraws, RandomDraws};
pub(crate) use guess::{Hint, MAX_ATTEMPTS};
pub(crate) use high_low::{Call, ROUNDS as HIGH_LOW_ROUNDS};
pub(crate) use luck::Luck;
pub(crate) use moves::{BestMove, Decision, Move, Step, Turn};
pub(crate) use odds::Probability;
pub(crate) use rules::Facts;
pub(crate) use working::{Picture, opening_chances};

use self::chance::Chance;
use self::guess::Guess;
use self::high_low::HighLow;
use self::pairs::Pairs;
use self::rules::Rules;
use crate::model::{GameKind, Millionths, Outcome, Refusal};

/// A game of any kind. It is an enum, not a `Box<dyn Rules>`, so that it can be cloned and compared.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Game {
    Guess(Guess),
    HighLow(HighLow),
    Pairs(Pairs),
    Chance(Chance),
}

impl GameKind {
    pub(crate) fn facts(self) -> &'static Facts {
        match self {
            Self::Guess => Guess::facts(),
            Self::HighLow => HighLow::facts(),
            Self::Pairs => Pairs::facts(),
            Self::Chance => Chance::facts(),
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.facts().title
    }

    /// The exact chance of winning under best play, before the deal.
    pub(crate) fn best_odds(self) -> Probability {
        (self.facts().best_odds)()
    }
}

impl Game {
    pub(crate) fn deal(kind: GameKind, draws: &mut impl Draws) -> Self {
        match kind {
            GameKind::Guess => Self::Guess(Guess::deal(draws)),
            GameKind::HighLow => Self::HighLow(HighLow::deal(draws)),
            GameKind::Pairs => Self::Pairs(Pairs::deal(draws)),
            GameKind::Chance => Self::Chance(Chance::deal(draws)),
        }
    }

    pub(crate) fn kind(&self) -> GameKind {
        match self {
            Self::Guess(_) => GameKind::Guess,
            Self::HighLow(_) => GameKind::HighLow,
            Self::Pairs(_) => GameKind::Pairs,
            Self::Chance(_) => GameKind::Chance,
        }
    }

    fn rules(&self) -> &dyn Rules {
        match self {
            Self::Guess(game) => game,
            Self::HighLow(game) => game,
            Self::Pairs(game) => game,
            Self::Chance(game) => game,
        }
    }

    fn rules_mut(&mut self) -> &mut dyn Rules {
        match self {
            Self::Guess(game) => game,
            Self::HighLow(game) => game,
            Self::Pairs(game) => game,
            Self::Chance(game) => game,
        }
    }

    /// `None` once the game has an outcome.
    pub(crate) fn turn(&self) -> Option<Turn> {
        self.rules().turn()
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.rules().outcome()
    }

    /// A refused move changes nothing.
    pub(crate) fn play(&mut self, made: Move) -> Result<(), Refusal> {
        if self.outcome().is_some() {
            return Err(Refusal::NoGame);
        }
        self.rules_mut().play(made)
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        self.rules().moves()
    }

    /// All that the player has been shown so far.
    pub(crate) fn steps(&self) -> Vec<Step> {
        self.rules().steps()
    }

    /// What the latest move revealed or, before any move, what the deal did.
    pub(crate) fn latest_steps(&self) -> Vec<Step> {
        let earlier_moves = self.moves().len().saturating_sub(1);
        let mut steps = self.steps();
        steps.drain(..earlier_moves);
        steps
    }

    pub(crate) fn dealt(&self) -> Vec<u16> {
        self.rules().dealt()
    }

    pub(crate) fn secret(&self) -> Option<u8> {
        self.rules().secret()
    }

    pub(crate) fn decisions(&self) -> Vec<Decision> {
        self.rules().decisions()
    }

    /// How much of best play's chance the moves kept: the product of what each one kept.
    ///
    /// Best play scores 100%, win or lose, and a game that stops unfinished scores 0%. `None` for a
    /// game with no decisions.
    pub(crate) fn accuracy(&self) -> Option<Millionths> {
        if !self.kind().facts().has_decisions {
            return None;
        }
        if self.outcome().is_none() {
            return Some(Millionths(0));
        }
        let kept = self.decisions().iter().map(|decision| decision.kept().0).product();
        Some(Probability(kept).millionths())
    }

    /// The chance lost by bad moves or by stopping, which is at most what best play had at the
    /// deal. So no game costs more than not playing it would.
    pub(crate) fn given_away(&self) -> Millionths {
        self.given_away_uncapped().min(self.kind().best_odds().millionths())
    }

    /// The chance lost to each bad move and, if the game stops unfinished, all that it had left.
    /// Lucky hints raise the chance again, so the sum can pass 100%.
    pub(crate) fn given_away_uncapped(&self) -> Millionths {
        let by_moves: Millionths = self.decisions().iter().map(Decision::given_away).sum();
        by_moves + self.chance_left()
    }

    /// The chance that best play would still have. A game that has ended has none.
    pub(crate) fn chance_left(&self) -> Millionths {
        match self.outcome() {
            Some(_) => Millionths(0),
            None => self.rules().chance_left().millionths(),
        }
    }
}

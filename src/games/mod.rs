//! The four rule sets. A game is dealt whole at its start and is plain data from then on.

mod chance;
mod draws;
mod guess;
mod high_low;
mod odds;
mod pairs;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use draws::{Draws, FormulaDraws, RandomDraws};
pub(crate) use guess::{Hint, MAX_ATTEMPTS};
pub(crate) use high_low::{Call, ROUNDS as HIGH_LOW_ROUNDS};
pub(crate) use odds::{Millionths, Probability, best_odds};
use strum::{IntoStaticStr, VariantNames};

use crate::model::{GameKind, Outcome, Refusal};

#[derive(Clone, Debug, PartialEq)]
pub enum Game {
    Guess(guess::Guess),
    HighLow(high_low::HighLow),
    Pairs(pairs::Pairs),
    Chance(chance::Chance),
}

/// The question that a game is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// The hints so far leave the numbers from `low` to `high`.
    Guess {
        attempt: u8,
        low: u8,
        high: u8,
    },
    Call {
        round: u8,
        number: u16,
    },
    Point,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Guess(u8),
    Call(Call),
    Point(u8),
}

/// Something that a game has revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Step {
    Hint { guess: u8, hint: Hint },
    Next { from: u16, call: Call, number: u16, correct: bool },
    Pair { face: u8 },
    Roll { count: u8, face: u8 },
}

/// A move beside the best that could have been made.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub turn: Turn,
    pub made: Move,
    pub best: BestMove,
    pub chance_after_made: Probability,
    pub chance_after_best: Probability,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BestMove {
    AnyGuess(RangeInclusive<u8>),
    Call(Call),
}

/// As a player would type it, so that [`Turn::read`] reads it back.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Guess(number) | Self::Point(number) => number.fmt(f),
            Self::Call(call) => f.write_str(call.into()),
        }
    }
}

impl Decision {
    pub fn given_away(&self) -> Millionths {
        Probability(self.chance_after_best.0 - self.chance_after_made.0).millionths()
    }
}

impl Turn {
    /// Reads a typed answer. Whether it is in range is for [`Game::play`] to say.
    pub fn read(self, typed: &str) -> Result<Move, Refusal> {
        match self {
            Self::Guess { .. } => typed.parse().ok().map(Move::Guess),
            Self::Call { .. } => Call::read(typed).map(Move::Call),
            Self::Point => typed.parse().ok().map(Move::Point),
        }
        .ok_or_else(|| self.refusal())
    }

    fn refusal(self) -> Refusal {
        match self {
            Self::Guess { .. } => Refusal::BadGuess,
            Self::Call { .. } => Refusal::BadCall,
            Self::Point => Refusal::BadPoint,
        }
    }
}

impl Game {
    pub fn deal(kind: GameKind, draws: &mut impl Draws) -> Self {
        match kind {
            GameKind::Guess => Self::Guess(guess::Guess::deal(draws)),
            GameKind::HighLow => Self::HighLow(high_low::HighLow::deal(draws)),
            GameKind::Pairs => Self::Pairs(pairs::Pairs::deal(draws)),
            GameKind::Chance => Self::Chance(chance::Chance::deal(draws)),
        }
    }

    pub fn kind(&self) -> GameKind {
        match self {
            Self::Guess(_) => GameKind::Guess,
            Self::HighLow(_) => GameKind::HighLow,
            Self::Pairs(_) => GameKind::Pairs,
            Self::Chance(_) => GameKind::Chance,
        }
    }

    /// `None` once the game has an outcome.
    pub fn turn(&self) -> Option<Turn> {
        match self {
            _ if self.outcome().is_some() => None,
            Self::Guess(game) => Some(game.turn()),
            Self::HighLow(game) => Some(game.turn()),
            Self::Pairs(_) => None,
            Self::Chance(_) => Some(Turn::Point),
        }
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self {
            Self::Guess(game) => game.outcome(),
            Self::HighLow(game) => game.outcome(),
            Self::Pairs(game) => Some(game.outcome()),
            Self::Chance(game) => game.outcome(),
        }
    }

    /// A refused move changes nothing.
    pub fn play(&mut self, made: Move) -> Result<(), Refusal> {
        let turn = self.turn().ok_or(Refusal::NoGame)?;
        match (self, made) {
            (Self::Guess(game), Move::Guess(n)) if guess::NUMBERS.contains(&n) => game.guess(n),
            (Self::HighLow(game), Move::Call(call)) => game.call(call),
            (Self::Chance(game), Move::Point(n)) if draws::FACES.contains(&n) => game.pick(n),
            _ => return Err(turn.refusal()),
        }
        Ok(())
    }

    /// What the latest move revealed or, before any move, what the deal did.
    pub fn latest_steps(&self) -> Vec<Step> {
        // Only a game's last move can reveal more than one step.
        self.steps().split_off(self.moves().len().saturating_sub(1))
    }

    /// All that the player has been shown so far.
    pub fn steps(&self) -> Vec<Step> {
        match self {
            Self::Guess(game) => game.steps().collect(),
            Self::HighLow(game) => game.steps().collect(),
            Self::Pairs(game) => game.steps().collect(),
            Self::Chance(game) => game.steps().collect(),
        }
    }

    pub fn moves(&self) -> Vec<Move> {
        match self {
            Self::Guess(game) => game.guesses.iter().copied().map(Move::Guess).collect(),
            Self::HighLow(game) => game.calls.iter().copied().map(Move::Call).collect(),
            Self::Pairs(_) => Vec::new(),
            Self::Chance(game) => game.point.map(Move::Point).into_iter().collect(),
        }
    }

    /// What was dealt, seen or not: the secret, the six numbers, the pairs found or the three dice.
    pub fn dealt(&self) -> Vec<u16> {
        match self {
            Self::Guess(game) => vec![game.secret.into()],
            Self::HighLow(game) => game.numbers.to_vec(),
            Self::Pairs(game) => game.found.iter().copied().map(u16::from).collect(),
            Self::Chance(game) => game.dice.map(u16::from).to_vec(),
        }
    }

    /// The number to guess, which a loser is told.
    pub fn secret(&self) -> Option<u8> {
        match self {
            Self::Guess(game) => Some(game.secret),
            _ => None,
        }
    }

    /// The moves that could change the odds, each beside the best one.
    pub fn decisions(&self) -> Vec<Decision> {
        match self {
            Self::Guess(game) => game.decisions(),
            Self::HighLow(game) => game.decisions(),
            Self::Pairs(_) | Self::Chance(_) => Vec::new(),
        }
    }

    /// The chance lost to bad moves and, if the game stops unfinished, all that it had left.
    pub fn given_away(&self) -> Millionths {
        self.decisions().iter().map(Decision::given_away).sum::<Millionths>() + self.chance_left()
    }

    /// The chance that best play would still have. A game that has ended has none.
    pub fn chance_left(&self) -> Millionths {
        let left = match self {
            _ if self.outcome().is_some() => Probability(0.0),
            Self::Guess(game) => game.chance_left(),
            Self::HighLow(game) => game.chance_left(),
            Self::Pairs(_) | Self::Chance(_) => best_odds(self.kind()),
        };
        left.millionths()
    }
}

//! What passes between a game and its player: questions, moves, and what they reveal.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Call, Hint, Probability, guess, high_low};
use crate::model::{Millionths, Refusal};

/// The question that a game is waiting on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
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
pub(crate) enum Move {
    Guess(u8),
    Call(Call),
    Point(u8),
}

/// Something that a game has revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Hint { guess: u8, hint: Hint },
    Next { from: u16, call: Call, number: u16, correct: bool },
    Pair { face: u8 },
    Roll { count: u8, face: u8 },
}

/// A move beside the best that could have been made.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision {
    pub turn: Turn,
    pub made: Move,
    pub best: BestMove,
    pub chance_after_made: Probability,
    pub chance_after_best: Probability,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BestMove {
    AnyGuess(RangeInclusive<u8>),
    Call(Call),
}

impl Turn {
    /// Reads a typed answer. The game itself checks that a number is in range.
    pub(crate) fn read(self, typed: &str) -> Result<Move, Refusal> {
        match self {
            Self::Guess { .. } => typed.parse().map(Move::Guess).map_err(|_| Refusal::BadGuess),
            Self::Call { .. } => Call::read(typed).map(Move::Call).ok_or(Refusal::BadCall),
            Self::Point => typed.parse().map(Move::Point).map_err(|_| Refusal::BadPoint),
        }
    }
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
    /// The share of the best move's chance that the move made kept. The best move always has some.
    pub(crate) fn kept(&self) -> Probability {
        Probability(self.chance_after_made.0 / self.chance_after_best.0)
    }

    /// Why the best move was best, in a sentence.
    pub(crate) fn why(&self) -> String {
        match self.turn {
            Turn::Guess { attempt, low, high } => guess::why_best(attempt, low, high),
            Turn::Call { number, .. } => high_low::why_best(number),
            Turn::Point => "Every point is as likely as any other.".to_owned(),
        }
    }
    pub(crate) fn given_away(&self) -> Millionths {
        Probability(self.chance_after_best.0 - self.chance_after_made.0).millionths()
    }
}

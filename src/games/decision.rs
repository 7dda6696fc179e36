//! A move beside the best that could have been made.

use std::fmt;
use std::ops::RangeInclusive;

use super::{Call, Move, Probability, Turn};
use crate::model::{Millionths, ShortWord};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Decision {
    pub turn: Turn,
    pub made: Move,
    pub chance_after_made: Probability,
    pub chance_after_best: Probability,
    /// In a script's game, which has no solver at hand.
    pub(super) stored_best: Option<Move>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BestMove {
    AnyNumber(RangeInclusive<u16>),
    Call(Call),
    Word(ShortWord),
}

impl Decision {
    /// `None` for a script.
    pub(crate) fn new(turn: Turn, made: Move) -> Option<Self> {
        let solver = turn.solver()?;
        let (chance_after_made, chance_after_best) =
            (solver.chance_after(made), solver.best_chance());
        Some(Self { turn, made, chance_after_made, chance_after_best, stored_best: None })
    }

    pub(crate) fn is_a_mistake(&self) -> bool {
        self.chance_after_made.0 < self.chance_after_best.0
    }

    /// Whether it was a guess that the hints had shown to be wrong.
    pub(crate) fn was_ruled_out(&self) -> bool {
        let possible = self.turn.solver().and_then(|solver| solver.still_possible());
        possible.zip(self.made.number()).is_some_and(|(possible, guess)| !possible.contains(&guess))
    }

    /// A game's mistakes mostly share one reason, so a review gives that of the costliest. A
    /// flawless game has its opening explained, since that is where the idea shows.
    pub(crate) fn index_to_explain(decisions: &[Self]) -> Option<usize> {
        let mistakes = || decisions.iter().enumerate().filter(|(_, one)| one.is_a_mistake());
        if mistakes().next().is_none() {
            return Some(0);
        }
        let unexplained = mistakes().filter(|(_, one)| !one.was_ruled_out());
        unexplained
            .min_by(|(_, a), (_, b)| a.kept().0.total_cmp(&b.kept().0))
            .map(|(index, _)| index)
    }

    /// The share of the best move's chance that the move made kept. With no chance left to keep,
    /// every move is a best one.
    pub(crate) fn kept(&self) -> Probability {
        if self.is_a_mistake() {
            Probability(self.chance_after_made.0 / self.chance_after_best.0)
        } else {
            Probability(1.0)
        }
    }

    pub(crate) fn given_away(&self) -> Millionths {
        Probability(self.chance_after_best.0 - self.chance_after_made.0).millionths()
    }

    pub(crate) fn first_best_move(&self) -> Move {
        self.best_moves().first().copied().unwrap_or(self.made)
    }

    fn best_moves(&self) -> Vec<Move> {
        self.turn
            .solver()
            .map_or_else(|| Vec::from_iter(self.stored_best), |solver| solver.best_moves())
    }

    /// The move that was made if it was a best one, and otherwise the first that was. A number
    /// comes with the neighbours that are as good.
    pub(crate) fn best(&self) -> BestMove {
        let best = self.best_moves();
        let shown = if best.contains(&self.made) { None } else { best.first().copied() };
        match shown.unwrap_or(self.made) {
            Move::Call(call) => BestMove::Call(call),
            Move::Word(word) => BestMove::Word(word),
            Move::Number(number) => {
                let is_best = |&other: &u16| best.contains(&Move::Number(other));
                let low = (0..number).rev().take_while(is_best).last().unwrap_or(number);
                let high = (number..=u16::MAX).take_while(is_best).last().unwrap_or(number);
                BestMove::AnyNumber(low..=high)
            }
        }
    }
}

impl fmt::Display for BestMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AnyNumber(any) if any.len() == 1 => any.start().fmt(f),
            Self::AnyNumber(any) => write!(f, "{}-{}", any.start(), any.end()),
            Self::Call(call) => f.write_str(call.into()),
            Self::Word(word) => word.fmt(f),
        }
    }
}

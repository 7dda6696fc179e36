//! Game of Chance: match a chosen point within three rolls. The wager is the caller's business.

use std::sync::Arc;

use super::rules::{Facts, Rules, Stage};
use super::{Answers, Move, Probability, Question, Step, Turn, Value};
use crate::model::Outcome;

pub(crate) const ROLLS: usize = 3;

pub(super) const FACTS: Facts = Facts {
    has_decisions: false,
    fields: &[],
    deal: |draws| Arc::new(Deal { dice: std::array::from_fn(|_| draws.die()) }),
};

#[derive(Debug)]
struct Deal {
    dice: [u8; ROLLS],
}

impl Rules for Deal {
    fn after(&self, moves: &[Move]) -> Stage {
        match moves.first().and_then(Move::number) {
            None => Stage::Asking(Turn::Chance(Position)),
            Some(point) => Stage::Over(Outcome::won_if(self.dice.map(u16::from).contains(&point))),
        }
    }

    /// The rolls stop at the first that matches the point.
    fn steps(&self, moves: &[Move]) -> Vec<Step> {
        let Some(point) = moves.first().and_then(Move::number) else { return Vec::new() };
        let mut steps = Vec::new();
        for (count, face) in (1..).zip(self.dice) {
            steps.push(Step::Roll { count, face, point });
            if u16::from(face) == point {
                break;
            }
        }
        steps
    }

    fn dealt(&self) -> Vec<u16> {
        self.dice.map(u16::from).to_vec()
    }
}

/// There is nothing to know before picking the point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position;

impl Question for Position {
    fn values(&self) -> Vec<Value> {
        Vec::new()
    }

    fn answers(&self) -> Answers {
        Answers::Points
    }

    fn chance_after(&self, _: Move) -> Probability {
        best_odds()
    }
}

pub(crate) fn best_odds() -> Probability {
    let every_roll_misses = (5.0_f64 / 6.0).powi(ROLLS as i32);
    Probability(1.0 - every_roll_misses)
}

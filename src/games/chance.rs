//! Game of Chance: match a chosen point within three rolls. The wager is the caller's business.

use super::{Draws, Probability, Step};
use crate::model::Outcome;

const ROLLS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Chance {
    pub(super) dice: [u8; ROLLS],
    pub(super) point: Option<u8>,
}

impl Chance {
    pub(super) fn deal(draws: &mut impl Draws) -> Self {
        Self { dice: std::array::from_fn(|_| draws.die()), point: None }
    }

    pub(super) fn pick(&mut self, point: u8) {
        self.point = Some(point);
    }

    pub(super) fn outcome(&self) -> Option<Outcome> {
        self.point.map(|point| Outcome::won_if(self.dice.contains(&point)))
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = Step> {
        let rolled = self.point.map_or(0, |point| {
            self.dice.iter().position(|&face| face == point).map_or(ROLLS, |index| index + 1)
        });
        (1..).zip(self.dice).take(rolled).map(|(count, face)| Step::Roll { count, face })
    }
}

pub(super) fn best_odds() -> Probability {
    Probability(1.0 - (5.0_f64 / 6.0).powi(ROLLS as i32))
}

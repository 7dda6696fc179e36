//! Game of Chance: match a chosen point within three rolls. The wager is the caller's business.

use super::draws::FACES;
use super::{Decision, Draws, Facts, Move, Probability, Rules, Step, Turn};
use crate::model::{Outcome, Refusal};

pub(super) const ROLLS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chance {
    dice: [u8; ROLLS],
    point: Option<u8>,
}

impl Rules for Chance {
    fn facts() -> &'static Facts {
        &Facts {
            title: "Game of Chance",
            menu_number: 7,
            banner: "Game of Chance! Match your point in 3 rolls to win your wager.",
            rules_text: "Game of Chance:\n\
                Wager from your bank and pick a point from 1 to 6. A die is rolled up to\n\
                3 times. If any roll matches your point you win your wager; if not, you pay it.\n",
            has_decisions: false,
            best_odds,
        }
    }

    fn deal(draws: &mut impl Draws) -> Self {
        Self { dice: std::array::from_fn(|_| draws.die()), point: None }
    }

    fn turn(&self) -> Option<Turn> {
        match self.point {
            None => Some(Turn::Point),
            Some(_) => None,
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        self.point.map(|point| Outcome::won_if(self.dice.contains(&point)))
    }

    fn play(&mut self, made: Move) -> Result<(), Refusal> {
        match made {
            Move::Point(point) if FACES.contains(&point) => {
                self.point = Some(point);
                Ok(())
            }
            _ => Err(Refusal::BadPoint),
        }
    }

    fn moves(&self) -> Vec<Move> {
        self.point.map(Move::Point).into_iter().collect()
    }

    /// The rolls stop at the first that matches the point.
    fn steps(&self) -> Vec<Step> {
        let Some(point) = self.point else { return Vec::new() };
        let mut steps = Vec::new();
        for (count, face) in (1..).zip(self.dice) {
            steps.push(Step::Roll { count, face });
            if face == point {
                break;
            }
        }
        steps
    }

    fn dealt(&self) -> Vec<u16> {
        self.dice.map(u16::from).to_vec()
    }

    fn secret(&self) -> Option<u8> {
        None
    }

    fn decisions(&self) -> Vec<Decision> {
        Vec::new()
    }

    fn chance_left(&self) -> Probability {
        best_odds()
    }
}

fn best_odds() -> Probability {
    let every_roll_misses = (5.0_f64 / 6.0).powi(ROLLS as i32);
    Probability(1.0 - every_roll_misses)
}

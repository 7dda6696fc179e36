//! The games. Each is a file of rules with its exact solver, or a [`script`]. [`Game`] plays any of them.

mod catalogue;

pub(crate) mod chance;
mod decision;
pub(crate) mod deck;
mod draws;
mod fields;
pub(crate) mod fragile;
mod game;
pub(crate) mod guess;
pub(crate) mod high_low;
mod list;
pub(crate) mod loaded;
mod luck;
mod moves;
mod odds;
mod pairs;
#[cfg(test)]
mod puzzle_tests;
mod rules;
pub(crate) mod script;
pub(crate) mod target;
#[cfg(test)]
mod tests;
mod working;

pub(crate) use crate::model::{Field, Shape};
pub(crate) use catalogue::Catalogue;
pub(crate) use decision::{BestMove, Decision};
pub(crate) use draws::{Draws, FormulaDraws, RandomDraws};
pub(crate) use fields::Value;
pub(crate) use game::Game;
pub(crate) use list::Turn;
pub(crate) use luck::Luck;
pub(crate) use moves::{Answers, Call, Hint, Move, Step};
pub(crate) use odds::Probability;
pub(crate) use rules::Question;
pub(crate) use script::{Opponent, Side};
pub(crate) use working::{Picture, opening_chances};

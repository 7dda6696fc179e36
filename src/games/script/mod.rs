//! Games that are written in Lua. A script holds only rules, and best play is worked out here.
//!
//! Dealing a game solves it, which can take seconds. A move in a deal that is solved, or one that is
//! replayed with its stored chances, costs at most two calls into Lua, and none if it has been made lately.

mod cache;
mod check;
mod engine;
mod fault;
mod function;
mod game;
pub(crate) mod limits;
mod load;
mod meter;
mod names;
mod notes;
mod passing;
mod position;
mod reading;
mod recent;
mod sandbox;
mod solver;
#[cfg(test)]
mod tests;

pub(crate) use check::{Check, Showing, check, usual_moves};
pub(crate) use fault::Fault;
pub(super) use game::ScriptGame;
pub(crate) use game::{Opponent, Ply, Side};
pub(crate) use load::load;
#[cfg(test)]
pub(crate) use names::is_a_command;
pub(crate) use names::name_for_a_new_game;
pub(crate) use notes::{Judged, Opening};
pub(crate) use position::Position;

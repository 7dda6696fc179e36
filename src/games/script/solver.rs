//! Best play, by trying every move in every position that a deal can reach, each position once.
//!
//! ```text
//! worth(position) = the largest, over its moves, of the weighted mean of the outcomes' worths
//! ```
//!
//! A win is worth 1, a draw a half and a loss 0. When the turn passes, a position is worth to the
//! mover what it is not worth to the other player.

use std::time::{Duration, Instant};

use foldhash::HashMap;

use super::engine::Engine;
use super::meter::Trust;
use super::position::Numbers;
use super::reading::{Branch, Destination};
use super::{Fault, limits};
use crate::model::Script;

/// What the map and the allocator take for each position, beside its numbers.
const OVERHEAD_BYTES: usize = 96;
/// The system lets a busy thread keep its core for milliseconds, even while a player's line waits for it.
const TIME_BEFORE_GIVING_WAY: Duration = Duration::from_micros(400);

/// The chance after each move, in every position that can follow from one.
#[derive(Default)]
pub(super) struct Solution {
    positions: HashMap<Numbers, Solved>,
    pub bytes: usize,
    /// In instructions.
    pub work: u64,
}

#[derive(Default)]
struct Solved {
    /// In the order of the moves. It is empty while they are being tried.
    chances: Box<[f64]>,
    /// The moves in the longest game from here.
    longest: u16,
}

impl Solution {
    pub(super) fn of(script: &'static Script, first: &[i32]) -> Result<Self, Fault> {
        Engine::with(script, |engine| {
            let mut search = Search {
                script,
                engine,
                solution: Self::default(),
                work_before: engine.work_done(),
                began: Instant::now(),
                last_gave_way: Instant::now(),
            };
            search.worth(first, 0)?;
            Ok(Self { work: engine.work_done() - search.work_before, ..search.solution })
        })
    }

    pub(super) fn positions(&self) -> usize {
        self.positions.len()
    }

    pub(super) fn chances(&self, position: &[i32]) -> Option<&[f64]> {
        Some(&self.positions.get(position)?.chances)
    }
}

pub(super) fn best_of(chances: &[f64]) -> f64 {
    chances.iter().copied().fold(0.0, f64::max)
}

struct Search<'a> {
    script: &'static Script,
    engine: &'a Engine,
    solution: Solution,
    work_before: u64,
    began: Instant,
    last_gave_way: Instant,
}

impl Search<'_> {
    /// Returns the mover's chance, and the length of the longest game from here.
    fn worth(&mut self, position: &[i32], moves_so_far: u16) -> Result<(f64, u16), Fault> {
        if let Some(Solved { chances, longest }) = self.solution.positions.get(position) {
            if chances.is_empty() {
                return Err(Fault::new(
                    "a position can come round again, so a game might never end. Add a field that counts the turns down",
                ));
            }
            check_length(moves_so_far + longest)?;
            return Ok((best_of(chances), *longest));
        }
        check_length(moves_so_far + 1)?;
        self.solution.positions.insert(position.into(), Solved::default());
        let moves = self.engine.moves(position, Trust::New)?;
        self.solution.bytes +=
            OVERHEAD_BYTES + size_of_val(position) + moves.len() * size_of::<f64>();

        let (mut chances, mut longest) = (Vec::with_capacity(moves.len()), 0);
        for made in moves {
            let branches = self.engine.outcomes(position, made, Trust::New)?;
            let (chance, length) = self
                .mean_worth(branches, moves_so_far + 1)
                .map_err(|fault| self.engine.place(fault, position, Some(made)))?;
            chances.push(chance);
            longest = longest.max(length + 1);
        }
        let worth = best_of(&chances);
        if let Some(solved) = self.solution.positions.get_mut(position) {
            *solved = Solved { chances: chances.into(), longest };
        }
        Ok((worth, longest))
    }

    fn mean_worth(
        &mut self,
        branches: Vec<Branch>,
        moves_so_far: u16,
    ) -> Result<(f64, u16), Fault> {
        // The branches are held for as long as the search goes on below them.
        let held_bytes: usize = branches.iter().map(Branch::bytes).sum();
        self.solution.bytes += held_bytes;
        self.check_limits()?;
        self.give_way_now_and_then()?;

        let (mut sum, mut total_weight, mut longest) = (0.0, 0.0, 0);
        for branch in &branches {
            let worth = match &branch.to {
                Destination::End(outcome) => outcome.worth(),
                Destination::Position(next) => {
                    let (worth, length) = self.worth(next, moves_so_far)?;
                    longest = longest.max(length);
                    if branch.passes_the_turn(self.script) { 1.0 - worth } else { worth }
                }
            };
            sum += branch.weight as f64 * worth;
            total_weight += branch.weight as f64;
        }
        self.solution.bytes -= held_bytes;
        Ok((sum / total_weight, longest))
    }

    /// The limit on a deal's time is checked here too, so that the clock is read only once for a move.
    fn give_way_now_and_then(&mut self) -> Result<(), Fault> {
        if self.last_gave_way.elapsed() < TIME_BEFORE_GIVING_WAY {
            return Ok(());
        }
        std::thread::yield_now();
        self.last_gave_way = Instant::now();
        if self.last_gave_way - self.began > limits::TIME_FOR_A_DEAL {
            return Err(too_large("takes too long to solve"));
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Fault> {
        let excess = if self.solution.positions() > limits::POSITIONS {
            format!("has more than {} positions", limits::POSITIONS)
        } else if self.solution.bytes > limits::SOLUTION_BYTES {
            format!("takes more than {} MiB to solve", limits::SOLUTION_BYTES >> 20)
        } else if self.engine.work_done() - self.work_before > limits::INSTRUCTIONS_IN_A_DEAL {
            format!("takes more than {} instructions to solve", limits::INSTRUCTIONS_IN_A_DEAL)
        } else {
            return Ok(());
        };
        Err(too_large(&excess))
    }
}

fn too_large(excess: &str) -> Fault {
    Fault::new(format!(
        "a deal {excess}. Make it smaller, or leave out of a position what no longer matters"
    ))
}

fn check_length(moves: u16) -> Result<(), Fault> {
    if moves > limits::MOVES_IN_A_GAME {
        return Err(Fault::new(format!(
            "a game can last more than {} moves",
            limits::MOVES_IN_A_GAME
        )));
    }
    Ok(())
}

//! What has been worked out lately. Losing any of it costs only the time to work it out again.
//!
//! None of it depends on anything but a script, so every server in a process can share it.

use std::sync::{Arc, LazyLock};

use super::engine::Engine;
use super::meter::Trust;
use super::position::Numbers;
use super::reading::Branch;
use super::recent::Recent;
use super::solver::Solution;
use super::{Fault, Position, limits};
use crate::games::Move;
use crate::model::Script;

const MOST_BYTES_OF_SOLUTIONS: usize = 2 * limits::SOLUTION_BYTES;
const MOST_BYTES_OF_POSITIONS: usize = 32 * 1024 * 1024;
const MOST_BYTES_OF_OUTCOMES: usize = 16 * 1024 * 1024;
/// Everyone's moves wait for that search, so it is short.
const DEALS_SEARCHED_FOR_A_LARGER: usize = 32;

/// A position of one script's game.
type Place = (&'static Script, Numbers);
type Cache<Key, Value> = LazyLock<Recent<Key, Arc<Value>>>;

/// By first position.
static SOLUTIONS: Cache<Place, Solution> = LazyLock::new(|| Recent::new(MOST_BYTES_OF_SOLUTIONS));
static POSITIONS: Cache<Place, Position> = LazyLock::new(|| Recent::new(MOST_BYTES_OF_POSITIONS));
static OUTCOMES: Cache<(Place, Move), [Branch]> =
    LazyLock::new(|| Recent::new(MOST_BYTES_OF_OUTCOMES));

/// This is quick.
pub(super) fn find(script: &'static Script, first: &[i32]) -> Option<Arc<Solution>> {
    SOLUTIONS.get(&(script, first.into()))
}

/// This may block for seconds.
pub(super) fn find_or_solve(
    script: &'static Script,
    first: &[i32],
) -> Result<Arc<Solution>, Fault> {
    if let Some(solution) = find(script, first) {
        return Ok(solution);
    }
    // A small deal is often part of a larger one.
    let larger = SOLUTIONS
        .find_among_the_latest(DEALS_SEARCHED_FOR_A_LARGER, |(other, _), kept| {
            *other == script && kept.chances(first).is_some()
        });
    let solution = match larger {
        Some(solution) => solution,
        None => Arc::new(Solution::of(script, first)?),
    };
    keep(script, first, solution.clone());
    Ok(solution)
}

pub(super) fn keep(script: &'static Script, first: &[i32], solution: Arc<Solution>) {
    let bytes = solution.bytes;
    SOLUTIONS.insert((script, first.into()), solution, bytes);
}

/// For a position that the solver has been through.
pub(super) fn position(script: &'static Script, numbers: &[i32]) -> Result<Arc<Position>, Fault> {
    let place = (script, numbers.into());
    if let Some(position) = POSITIONS.get(&place) {
        return Ok(position);
    }
    let moves = Engine::with(script, |engine| engine.moves(numbers, Trust::Proven))?;
    let position = Arc::new(Position::new(script, numbers.into(), moves));
    POSITIONS.insert(place, position.clone(), position.most_bytes());
    Ok(position)
}

/// For a move that the solver has tried.
pub(super) fn outcomes(from: &Position, made: Move) -> Result<Arc<[Branch]>, Fault> {
    let key = ((from.script, from.numbers.clone()), made);
    if let Some(branches) = OUTCOMES.get(&key) {
        return Ok(branches);
    }
    let ask = |engine: &Engine| engine.outcomes(&from.numbers, made, Trust::Proven);
    let branches: Arc<[Branch]> = Engine::with(from.script, ask)?.into();
    let bytes = size_of_val(&*from.numbers) + branches.iter().map(Branch::bytes).sum::<usize>();
    OUTCOMES.insert(key, branches.clone(), bytes);
    Ok(branches)
}

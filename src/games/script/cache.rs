//! The deals that have been solved lately. Losing one costs only the time to solve it again.

use std::sync::{Arc, LazyLock};

use foldhash::HashMap;
use parking_lot::Mutex;

use super::position::Numbers;
use super::solver::Solution;
use super::{Fault, limits};
use crate::model::Script;

const MOST_DEALS: usize = 2048;
const MOST_BYTES: usize = 2 * limits::SOLUTION_BYTES;

/// A solution depends on nothing but its script, so every server in a process can share it.
static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);

#[derive(Default)]
struct Cache {
    /// By script and first position.
    deals: HashMap<(&'static Script, Numbers), Kept>,
    bytes: usize,
    uses: u64,
}

struct Kept {
    solution: Arc<Solution>,
    last_use: u64,
}

/// This is quick.
pub(super) fn find(script: &'static Script, first: &[i32]) -> Option<Arc<Solution>> {
    let key = (script, first.into());
    let cache = &mut *CACHE.lock();
    cache.uses += 1;
    let kept = cache.deals.get_mut(&key)?;
    kept.last_use = cache.uses;
    Some(kept.solution.clone())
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
    let holds_it = |((other, _), kept): (&(&Script, Numbers), &Kept)| {
        (std::ptr::eq(*other, script) && kept.solution.chances(first).is_some())
            .then(|| kept.solution.clone())
    };
    let larger = CACHE.lock().deals.iter().find_map(holds_it);
    let solution = match larger {
        Some(solution) => solution,
        None => Arc::new(Solution::of(script, first)?),
    };
    keep(script, first, solution.clone());
    Ok(solution)
}

pub(super) fn keep(script: &'static Script, first: &[i32], solution: Arc<Solution>) {
    // Freeing a solution takes a while, so these are dropped after the lock.
    let mut dropped = Vec::new();
    let cache = &mut *CACHE.lock();
    cache.bytes += solution.bytes;
    let mut unwanted =
        cache.deals.insert((script, first.into()), Kept { solution, last_use: cache.uses });
    loop {
        cache.bytes -= unwanted.as_ref().map_or(0, |kept| kept.solution.bytes);
        dropped.push(unwanted);
        if cache.deals.len() <= MOST_DEALS && cache.bytes <= MOST_BYTES {
            return;
        }
        let stalest =
            cache.deals.iter().min_by_key(|(_, kept)| kept.last_use).map(|(key, _)| key.clone());
        unwanted = stalest.and_then(|key| cache.deals.remove(&key));
    }
}

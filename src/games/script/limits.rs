//! What a script may use. Work is counted and not timed, so that every machine agrees.

use std::time::Duration;

pub(crate) const SOURCE_BYTES: usize = 32 * 1024;
pub(super) const LUA_MEMORY_BYTES: usize = 8 * 1024 * 1024;
pub(super) const INSTRUCTIONS_IN_A_CALL: u64 = 1_000_000;
pub(super) const INSTRUCTIONS_IN_A_DEAL: u64 = 400_000_000;
/// One instruction can copy megabytes, so a count alone would let a script run for hours. No script
/// that is within the other limits by honest work comes near this.
pub(super) const TIME_FOR_A_CALL: Duration = Duration::from_secs(3);
pub(super) const TIME_FOR_A_DEAL: Duration = Duration::from_secs(60);

pub(super) const POSITIONS: usize = 250_000;
pub(super) const SOLUTION_BYTES: usize = 64 * 1024 * 1024;
pub(super) const MOVES_IN_A_GAME: u16 = 500;

pub(super) const FIELDS: usize = 16;
pub(super) const NUMBERS_IN_A_POSITION: usize = 250;
/// Of the moves in a position, and of the outcomes of a move.
pub(super) const LIST_LENGTH: usize = 1000;
/// A draw has 48 bits, so a remainder of this many is still even to one part in 280.
pub(super) const WEIGHT: u64 = 1_000_000_000_000;

pub(super) const TITLE_CHARS: usize = 40;
pub(super) const SENTENCE_BYTES: usize = 300;
/// Of `rules`, and of what `show` returns.
pub(super) const TEXT_BYTES: usize = 4000;

//! One player's casual play of one game, in one season.

use super::{Accuracies, GameName, Millionths, Tally};

/// A puzzle's standing is the mean of this many, so that mending a program shows at once.
pub(crate) const RECENT_GAMES: usize = 20;
/// A nearly right rule often manages twenty perfect games in a row, but seldom this many.
pub(crate) const RUN_THAT_SOLVES: u32 = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameRecord {
    pub game: GameName,
    pub played: Tally,
    /// Only a script's game can end in one.
    pub draws: u64,
    /// The games within each day's limit, which count for the boards of wins.
    pub ranked: Tally,
    pub accuracy: Accuracies,
    /// Only a puzzle has it.
    pub form: Option<Box<Form>>,
}

/// How a player's latest games of a puzzle went.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    /// Accuracies in millionths, the newest last. A game not yet played is 0.
    pub recent: [u32; RECENT_GAMES],
    /// How many of the latest games were perfect.
    pub perfect_run: u32,
    /// It stays solved for the season.
    pub is_solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PuzzleScore {
    pub game: GameName,
    /// Rounded down, so that only twenty perfect games make 100%.
    pub mean: Millionths,
    pub is_solved: bool,
}

impl GameRecord {
    pub(crate) fn new(game: GameName) -> Self {
        Self {
            game,
            played: Tally::default(),
            draws: 0,
            ranked: Tally::default(),
            accuracy: Accuracies::default(),
            form: None,
        }
    }

    pub(crate) fn games(&self) -> u64 {
        self.played.games() + self.draws
    }

    pub(crate) fn puzzle_score(&self) -> PuzzleScore {
        let form = self.form.as_deref().cloned().unwrap_or_default();
        let sum: u64 = form.recent.into_iter().map(u64::from).sum();
        PuzzleScore {
            game: self.game,
            mean: Millionths(sum / RECENT_GAMES as u64),
            is_solved: form.is_solved,
        }
    }

    pub(crate) fn perfect_run(&self) -> u32 {
        self.form.as_ref().map_or(0, |form| form.perfect_run)
    }
}

impl PuzzleScore {
    pub(crate) fn sum(scores: &[Self]) -> Millionths {
        scores.iter().map(|score| score.mean).sum()
    }
}

impl Form {
    /// Returns whether this game has solved the puzzle.
    pub(crate) fn count(&mut self, accuracy: Millionths) -> bool {
        self.recent.rotate_left(1);
        self.recent[RECENT_GAMES - 1] = accuracy.0 as u32;
        self.perfect_run =
            if accuracy == Millionths::WHOLE { self.perfect_run.saturating_add(1) } else { 0 };
        let solves_it = !self.is_solved && self.perfect_run >= RUN_THAT_SOLVES;
        self.is_solved |= solves_it;
        solves_it
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_unbroken_run_solves_a_puzzle_and_only_once() {
        let mut form = Form::default();
        let accuracies =
            (0..250).map(|game| Millionths(if game == 99 { 999_999 } else { 1_000_000 }));
        let solved_at: Vec<_> =
            accuracies.enumerate().filter(|&(_, accuracy)| form.count(accuracy)).collect();
        assert_eq!(solved_at, [(199, Millionths::WHOLE)]);
        assert!(!form.count(Millionths(0)) && form.is_solved);
    }
}

//! A player's casual puzzles in one season.

use super::{GameKind, Millionths, Outcome, Tally};

/// A puzzle's standing is the mean of this many, so that mending a program shows at once.
pub(crate) const RECENT_GAMES: usize = 20;
/// A nearly right rule often manages twenty perfect games in a row, but seldom this many.
pub(crate) const RUN_THAT_SOLVES: u32 = 100;

const COUNT: usize = GameKind::PUZZLES.len();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PuzzleRecord {
    pub tally: Tally,
    /// Accuracies in millionths, the newest last. A game not yet played is 0.
    pub recent: [u32; RECENT_GAMES],
    /// How many of the latest games were perfect.
    pub perfect_run: u32,
    /// It stays solved for the season.
    pub is_solved: bool,
}

impl PuzzleRecord {
    pub(crate) fn count(&mut self, outcome: Outcome, accuracy: Millionths) {
        self.tally.count(outcome);
        self.recent.rotate_left(1);
        self.recent[RECENT_GAMES - 1] = accuracy.0 as u32;
        self.perfect_run =
            if accuracy == Millionths::WHOLE { self.perfect_run.saturating_add(1) } else { 0 };
        self.is_solved |= self.perfect_run >= RUN_THAT_SOLVES;
    }

    /// Rounded down, so that only twenty perfect games make 100%.
    pub(crate) fn mean(&self) -> Millionths {
        Millionths(self.recent.iter().copied().map(u64::from).sum::<u64>() / RECENT_GAMES as u64)
    }
}

/// It takes no room until a puzzle has been played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct PuzzleRecords(Option<Box<[PuzzleRecord; COUNT]>>);

impl PuzzleRecords {
    /// Every puzzle, played or not.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (GameKind, PuzzleRecord)> + use<> {
        GameKind::PUZZLES.into_iter().zip(self.0.as_deref().copied().unwrap_or_default())
    }

    pub(crate) fn of(&self, game: GameKind) -> Option<&PuzzleRecord> {
        Some(&self.0.as_ref()?[index_of(game)?])
    }

    /// `None` if the game is no puzzle.
    pub(crate) fn of_mut(&mut self, game: GameKind) -> Option<&mut PuzzleRecord> {
        let index = index_of(game)?;
        Some(&mut self.0.get_or_insert_default()[index])
    }

    pub(crate) fn tally(&self) -> Tally {
        self.iter().fold(Tally::default(), |total, (_, puzzle)| total + puzzle.tally)
    }

    /// `None` until a puzzle has been played.
    pub(crate) fn scores(&self) -> Option<PuzzleScores> {
        let puzzles = self.0.as_deref()?;
        Some(PuzzleScores {
            means: puzzles.map(|puzzle| puzzle.mean().0 as u32),
            solved: puzzles.map(|puzzle| puzzle.is_solved),
        })
    }
}

fn index_of(game: GameKind) -> Option<usize> {
    GameKind::PUZZLES.iter().position(|&puzzle| puzzle == game)
}

/// A row of the `puzzles` board. It is packed small, since every board's rows are as large as this.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PuzzleScores {
    means: [u32; COUNT],
    solved: [bool; COUNT],
}

impl PuzzleScores {
    /// Each puzzle, its mean, and whether it is solved.
    pub(crate) fn iter(self) -> impl Iterator<Item = (GameKind, Millionths, bool)> {
        (0..COUNT).map(move |at| {
            (GameKind::PUZZLES[at], Millionths(self.means[at].into()), self.solved[at])
        })
    }

    pub(crate) fn sum(self) -> Millionths {
        self.iter().map(|(_, mean, _)| mean).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mean_is_of_the_latest_twenty_and_a_hundred_in_a_row_solve_for_good() {
        let mut puzzle = PuzzleRecord::default();
        let mut play = |games, accuracy| {
            (0..games).for_each(|_| puzzle.count(Outcome::Lost, Millionths(accuracy)));
            (puzzle.mean().0, puzzle.is_solved)
        };
        assert_eq!(play(5, 1_000_000), (250_000, false));
        assert_eq!(play(1, 999_999), (299_999, false));
        assert_eq!(play(99, 1_000_000), (1_000_000, false));
        assert_eq!(play(1, 1_000_000), (1_000_000, true));
        assert_eq!(play(2, 0), (900_000, true));
    }
}

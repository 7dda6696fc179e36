//! How the class as a whole is doing, which may be shown even if the tournament is marked.

use super::{Phase, RoundState, Tournament};
use crate::model::{Accuracies, Millionths};

/// With fewer, a student could work out the others' scores from the mean and their own.
const FEWEST_FOR_A_SUMMARY: usize = 10;
const BANDS: usize = 10;

/// How far the open round has got.
#[derive(Clone, Copy, Default)]
pub(crate) struct RoundCount {
    pub finished: usize,
    pub to_finish: usize,
}

pub(crate) struct ClassResult {
    pub played: usize,
    pub mean: Millionths,
    /// How many had an accuracy below 10%, from 10% to below 20%, and so on. The last has 100% too.
    pub spread: [usize; BANDS],
}

impl Tournament {
    pub(crate) fn round_count(&self) -> RoundCount {
        let mut count = RoundCount::default();
        for player in self.players() {
            match self.scoreboard().round_state(player) {
                Some(RoundState::Won | RoundState::Lost | RoundState::Drawn) => count.finished += 1,
                Some(RoundState::Waiting | RoundState::Playing) => count.to_finish += 1,
                Some(RoundState::Bye) | None => {}
            }
        }
        count
    }

    /// Over those who began a game. `None` until the end, and if they were too few.
    pub(crate) fn class_result(&self) -> Option<ClassResult> {
        if self.phase() != Phase::Finished {
            return None;
        }
        let players = self.standings().rows.iter().filter(|row| row.played > 0 && !row.removed);
        let accuracies: Vec<Millionths> = players.filter_map(|row| row.score.accuracy()).collect();
        let mut spread = [0; BANDS];
        for accuracy in &accuracies {
            let band = accuracy.0 as usize * BANDS / Millionths::WHOLE.0 as usize;
            spread[band.min(BANDS - 1)] += 1;
        }
        let played = accuracies.len();
        let mean = Accuracies::from_iter(accuracies).mean()?;
        (played >= FEWEST_FOR_A_SUMMARY).then_some(ClassResult { played, mean, spread })
    }
}

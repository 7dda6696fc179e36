//! From a student's items to one mark.

use super::{Course, ItemStatus, Sitting};
use crate::model::{Accuracies, Millionths, Title};

/// Which sittings make the mark. A name is an item's, or one sitting's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Choice {
    /// With none, all that are marked.
    pub only: Vec<Title>,
    pub skip: Vec<Title>,
}

impl Choice {
    /// Takes the other sittings out of the course.
    pub(crate) fn narrow(&self, course: &mut Course) {
        course.tournaments.retain(|one| self.includes(Sitting::Tournament(one)));
        course.homework.retain(|one| self.includes(Sitting::Homework(one)));
    }

    fn includes(&self, sitting: Sitting) -> bool {
        let is_among = |names: &[Title]| names.iter().any(|name| sitting.answers_to(name));
        (self.only.is_empty() || is_among(&self.only)) && !is_among(&self.skip)
    }
}

/// The mean of the `best` scores, or of all. `None` if no item counts.
pub(crate) fn mark(statuses: &[ItemStatus], best: Option<usize>) -> Option<Millionths> {
    let mut scores: Vec<Millionths> = statuses.iter().filter_map(|status| status.score()).collect();
    scores.sort_by(|a, b| b.cmp(a));
    scores.truncate(best.unwrap_or(usize::MAX));
    let is_perfect = scores.iter().all(|&score| score == Millionths::WHOLE);
    let mean = Accuracies::from_iter(scores).mean()?;
    // Rounding must not make a perfect mark of one that is not.
    Some(if is_perfect { mean } else { mean.min(Millionths(Millionths::WHOLE.0 - 1)) })
}

//! Sections of the class against each other, by their members' mean.

use std::collections::BTreeMap;

use strum::{IntoStaticStr, VariantNames};

use super::score::compare_means;
use super::{Scoreboard, Standing};
use crate::model::Section;

/// The figure that a tournament is ranked by first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Measure {
    Wins,
    /// In millionths.
    Accuracy,
    /// In cents.
    Chips,
    /// The stages of a knockout that were come through.
    Stages,
}

#[derive(Clone, Debug)]
pub(crate) struct SectionStandings {
    pub measure: Measure,
    /// By place, then by name.
    pub rows: Vec<SectionRow>,
}

#[derive(Clone, Debug)]
pub(crate) struct SectionRow {
    pub place: usize,
    pub section: Section,
    pub members: u64,
    total: u64,
}

impl SectionRow {
    pub(crate) fn mean(&self) -> f64 {
        self.total as f64 / self.members as f64
    }
}

impl Measure {
    fn of(self, standing: &Standing) -> u64 {
        match self {
            Self::Wins => standing.score.wins.into(),
            Self::Accuracy => standing.score.accuracy().unwrap_or_default().0,
            Self::Chips => {
                standing.run.chips_held().map_or(0, |chips| chips.cents().unsigned_abs())
            }
            Self::Stages => {
                // The last stage of a run is the one that was lost, or is still being played.
                let bouts = &standing.run.bouts;
                let won_the_last =
                    matches!(bouts.last(), Some(Some(bout)) if bout.won == Some(true));
                bouts.len().saturating_sub(1) as u64 + u64::from(won_the_last)
            }
        }
    }
}

impl Scoreboard<'_> {
    /// `None` unless there are two sections to compare. An entrant counts in each of theirs, and
    /// the removed in none.
    pub(crate) fn section_standings(&self) -> Option<SectionStandings> {
        let measure = self.settings().rules().measure(self.settings());
        let mut by_section = BTreeMap::new();
        let mut in_any_section = 0;
        for standing in self.standings().rows.iter().filter(|standing| !standing.removed) {
            let Some(entrant) = self.entrant(standing.player) else { continue };
            in_any_section += u64::from(!entrant.sections.each().is_empty());
            for section in entrant.sections.each() {
                let (members, total) = by_section.entry(section).or_insert((0, 0_u64));
                *members += 1;
                *total = total.saturating_add(measure.of(standing));
            }
        }
        // The lecture that everyone is in has nobody to compete with.
        by_section.retain(|_, &mut (members, _)| members < in_any_section);
        if by_section.len() < 2 {
            return None;
        }
        let mut rows = Vec::new();
        for (section, (members, total)) in by_section {
            rows.push(SectionRow { place: 0, section: section.clone(), members, total });
        }
        let better_first =
            |a: &SectionRow, b: &SectionRow| compare_means(b.total, b.members, a.total, a.members);
        rows.sort_by(better_first);
        for index in 0..rows.len() {
            rows[index].place =
                1 + rows.partition_point(|row| better_first(row, &rows[index]).is_lt());
        }
        Some(SectionStandings { measure, rows })
    }
}

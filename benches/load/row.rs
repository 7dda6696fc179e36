//! One line of the table: a figure, what it is compared with, and the bound on their ratio.

use std::fmt;

/// Each side has a figure for each of its turns.
pub(crate) struct Row {
    pub work: String,
    pub unit: &'static str,
    pub ours: Vec<f64>,
    pub baseline: (&'static str, Vec<f64>),
    pub target: Target,
}

pub(crate) enum Target {
    AtMost(f64),
    AtLeast(f64),
    /// The figure is only reported.
    None,
}

impl Row {
    pub(crate) fn heading() -> String {
        format!(
            "{:<56} {:>9} {:>9} {:<14} {:>7} {:<14} Target",
            "Work", "Gamehall", "Baseline", "", "Ratio", "Middle half"
        )
    }

    /// A slow spell of the machine falls on both sides of a turn, and so cancels in its ratio.
    fn ratios(&self) -> Vec<f64> {
        self.ours.iter().zip(&self.baseline.1).map(|(ours, theirs)| ours / theirs).collect()
    }

    /// The range of the middle half of the ratios.
    fn spread(&self) -> String {
        let ratios = self.ratios();
        if ratios.len() == 1 {
            return String::new();
        }
        format!("{:.2} to {:.2}", percentile(&ratios, 25), percentile(&ratios, 75))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ours, theirs) = (percentile(&self.ours, 50), percentile(&self.baseline.1, 50));
        let ratio = percentile(&self.ratios(), 50);
        let judge = |bound: &str, limit: f64, is_met: bool| {
            format!("{bound} {limit:<4} {}", if is_met { "met" } else { "MISSED" })
        };
        let verdict = match self.target {
            Target::AtMost(limit) => judge("<=", limit, ratio <= limit),
            Target::AtLeast(limit) => judge(">=", limit, ratio >= limit),
            Target::None => "none".into(),
        };
        let (work, baseline) = (format!("{} ({})", self.work, self.unit), self.baseline.0);
        write!(f, "{work:<56} {ours:>9.1} {theirs:>9.1} {baseline:<14} {ratio:>6.2}x ")?;
        write!(f, "{:<14} {verdict}", self.spread())
    }
}

pub(crate) fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut sorted = samples.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted[sorted.len() * percent / 100]
}

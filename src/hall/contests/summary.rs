//! What a list of tournaments says of one.

use std::sync::{Arc, OnceLock};

use serde_json::value::RawValue;

use crate::model::Title;
use crate::store::FinishedTournament;
use crate::tournament::{Progress, Settings};

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub title: Title,
    /// The season in which it started or, until then, was created.
    pub season: Title,
    pub settings: Arc<Settings>,
    pub progress: Progress,
    /// Filled in by whoever first needs it, and shared by every copy. A finished tournament keeps
    /// one summary, so a long list of them is not worded again for each request.
    pub as_json: Arc<OnceLock<Box<RawValue>>>,
}

impl Summary {
    pub(crate) fn new(
        title: Title,
        season: Title,
        settings: Arc<Settings>,
        progress: Progress,
    ) -> Self {
        Self { title, season, settings, progress, as_json: Arc::default() }
    }
}

impl From<FinishedTournament> for Summary {
    fn from(stored: FinishedTournament) -> Self {
        let progress = Progress::finished(&stored.settings, stored.closed, stored.entrants);
        Self::new(stored.name, stored.season, stored.settings, progress)
    }
}

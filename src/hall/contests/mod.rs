//! Tournaments and duels, which are both contests, and the challenges that lead to duels.

mod archive;
mod contest;
mod deadlines;
mod duels;
mod entrants;
mod lobby;
mod ratings;
mod summary;
mod tables;
mod tournaments;

use std::sync::Arc;

pub(crate) use contest::Contest;
pub(super) use entrants::PendingEntry;

use parking_lot::{Mutex, MutexGuard};
pub(crate) use summary::Summary;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::lobby::Lobby;
use self::ratings::Ratings;
use super::news::News;
use super::now;
use super::readers::Readers;
use super::scripts::Solver;
use crate::config::{Config, DuelsConfig};
use crate::metrics::Metrics;
use crate::store::{Database, StoreError, Writer};

/// What the contests use that belongs to the whole hall.
pub(super) struct Shared {
    pub writer: Arc<Writer>,
    pub readers: Arc<Readers>,
    pub news: Arc<News>,
    pub solver: Arc<Solver>,
    pub metrics: Arc<Metrics>,
    pub stopping: CancellationToken,
    pub tasks: TaskTracker,
}

/// What each contest needs for itself.
struct Common {
    writer: Arc<Writer>,
    news: Arc<News>,
    solver: Arc<Solver>,
    ratings: Ratings,
}

/// Every contest, and who is seated in which. Each one that is not over has a deadline task.
///
/// Locks nest in this order only: `lobby`, a contest's state or its watchers, then a mailbox.
pub(crate) struct Contests {
    lobby: Mutex<Lobby>,
    readers: Arc<Readers>,
    common: Arc<Common>,
    duels: DuelsConfig,
    metrics: Arc<Metrics>,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Contests {
    pub(super) fn load(
        database: &Database,
        config: &Config,
        shared: Shared,
    ) -> Result<Arc<Self>, StoreError> {
        let Shared { writer, readers, news, solver, metrics, stopping, tasks } = shared;
        let mut seasons = database.seasons()?;
        let season = seasons.swap_remove(seasons.len() - 1);
        let ratings = Ratings::new(season.id, database.ratings(season.id)?);
        let mut lobby = Lobby::new(
            season.name,
            database.last_tournament_id()?,
            database.finished_tournaments()?,
            news.clone(),
        );
        let common = Arc::new(Common { writer, news, solver, ratings });
        for stored in database.unfinished_tournaments(now())? {
            lobby.add(Contest::stored(stored, &common));
        }
        Ok(Arc::new(Self {
            lobby: Mutex::new(lobby),
            readers,
            common,
            duels: config.duels.clone(),
            metrics,
            stopping,
            tasks,
        }))
    }

    pub(crate) fn ratings(&self) -> &Ratings {
        &self.common.ratings
    }

    /// The lobby, with any tournament that has just ended put where it now belongs. Whatever lists
    /// or finds tournaments needs that; what only looks at seats can take the lock directly.
    fn lobby(&self) -> MutexGuard<'_, Lobby> {
        let mut lobby = self.lobby.lock();
        lobby.archive_finished();
        lobby
    }
}

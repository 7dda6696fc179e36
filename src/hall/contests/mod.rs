//! Tournaments and duels, which are both contests, and the challenges that lead to duels.

mod archive;
mod contest;
mod deadlines;
mod duels;
mod entrants;
mod lobby;
mod summary;
mod tournaments;

use std::sync::Arc;

pub(crate) use contest::Contest;
pub(super) use entrants::PendingEntry;

use parking_lot::{Mutex, MutexGuard};
pub(crate) use summary::Summary;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::lobby::Lobby;
use super::news::News;
use super::now;
use super::readers::Readers;
use crate::config::{Config, DuelsConfig};
use crate::metrics::Metrics;
use crate::store::{Database, StoreError, Writer};

/// What the contests use that belongs to the whole hall.
pub(super) struct Shared {
    pub writer: Arc<Writer>,
    pub readers: Arc<Readers>,
    pub news: Arc<News>,
    pub metrics: Arc<Metrics>,
    pub stopping: CancellationToken,
    pub tasks: TaskTracker,
}

/// Every contest, and who is seated in which. Each one that is not over has a deadline task.
///
/// Locks nest in this order only: `lobby`, a contest's state or its watchers, then a mailbox.
pub(crate) struct Contests {
    lobby: Mutex<Lobby>,
    readers: Arc<Readers>,
    writer: Arc<Writer>,
    news: Arc<News>,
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
        let Shared { writer, readers, news, metrics, stopping, tasks } = shared;
        let mut seasons = database.seasons()?;
        let season = seasons.swap_remove(seasons.len() - 1).name;
        let mut lobby =
            Lobby::new(season, database.last_tournament_id()?, database.finished_tournaments()?);
        for stored in database.unfinished_tournaments(now())? {
            lobby.add(Contest::stored(stored, &writer, &news));
        }
        Ok(Arc::new(Self {
            lobby: Mutex::new(lobby),
            readers,
            writer,
            news,
            duels: config.duels.clone(),
            metrics,
            stopping,
            tasks,
        }))
    }

    /// The lobby, with any tournament that has just ended put where it now belongs. Whatever lists
    /// or finds tournaments needs that; what only looks at seats can take the lock directly.
    fn lobby(&self) -> MutexGuard<'_, Lobby> {
        let mut lobby = self.lobby.lock();
        lobby.archive_finished();
        lobby
    }
}

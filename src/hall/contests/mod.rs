//! Tournaments and duels, which are both contests, and the challenges that lead to duels.

mod archive;
mod contest;
mod deadlines;
mod duels;
mod entrants;
mod homework;
mod items;
mod lobby;
mod mending;
mod summary;
mod tournaments;

use std::sync::Arc;

pub(crate) use contest::Contest;

use parking_lot::{Mutex, MutexGuard, RwLock};
pub(crate) use summary::Summary;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use self::lobby::Lobby;
use super::news::News;
use super::now;
use crate::config::{Config, DuelsConfig};
use crate::metrics::Metrics;
use crate::store::{DataFolder, Database, Homework, StoreError, Writer};

/// One may be reading a whole tournament back, which leaves the other for `stats`.
const MOST_READERS: usize = 2;

/// Every contest, and who is seated in which. Each one that is not over has a deadline task.
///
/// Locks nest in this order only: `lobby`, a contest's state or its watchers, then a mailbox.
pub(crate) struct Contests {
    lobby: Mutex<Lobby>,
    /// Held over a new tournament's commit, so that two admins cannot take the same name.
    naming_gate: tokio::sync::Mutex<()>,

    /// Held while a tournament is read back, and over each change that would outdate that.
    archive_gate: tokio::sync::Mutex<()>,
    /// Of every season, oldest first. Attempts are in the database, and with the session that plays one.
    homework: RwLock<Vec<Arc<Homework>>>,
    /// Moves share this, and a change of terms takes it alone.
    homework_gate: tokio::sync::RwLock<()>,
    readers: Arc<Semaphore>,

    folder: DataFolder,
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
        writer: &Arc<Writer>,
        news: &Arc<News>,
        config: &Config,
        metrics: &Arc<Metrics>,
        stopping: &CancellationToken,
        tasks: &TaskTracker,
    ) -> Result<Arc<Self>, StoreError> {
        let mut seasons = database.seasons()?;
        let season = seasons.swap_remove(seasons.len() - 1).name;
        let mut lobby =
            Lobby::new(season, database.last_tournament_id()?, database.finished_tournaments()?);
        for stored in database.unfinished_tournaments(now())? {
            lobby.add(Contest::stored(stored, writer, news));
        }
        Ok(Arc::new(Self {
            lobby: Mutex::new(lobby),
            naming_gate: tokio::sync::Mutex::default(),
            archive_gate: tokio::sync::Mutex::default(),
            homework: RwLock::new(database.all_homework()?.into_iter().map(Arc::new).collect()),
            homework_gate: tokio::sync::RwLock::default(),
            readers: Arc::new(Semaphore::new(MOST_READERS)),
            folder: DataFolder::new(&config.server.data),
            writer: writer.clone(),
            news: news.clone(),
            duels: config.duels.clone(),
            metrics: metrics.clone(),
            stopping: stopping.clone(),
            tasks: tasks.clone(),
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

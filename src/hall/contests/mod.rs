//! Tournaments and duels, which are both contests, and the challenges that lead to duels.

mod contest;
mod deadlines;
mod duels;
mod entrants;
mod lobby;
mod tournaments;

use std::sync::Arc;

pub(crate) use contest::{Contest, Summary};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
pub(crate) use tournaments::Control;

use self::lobby::Lobby;
use super::now;
use crate::config::{Config, DuelsConfig};
use crate::metrics::Metrics;
use crate::store::{Database, StoreError, Writer};

/// Every contest, and who is seated in which. Each one that is not over has a deadline task.
///
/// Locks nest in this order only: `lobby`, a contest's state or its watchers, then a mailbox.
pub(crate) struct Contests {
    lobby: Mutex<Lobby>,
    /// Held over a new tournament's commit, so that two admins cannot take the same name.
    naming_gate: tokio::sync::Mutex<()>,

    writer: Arc<Writer>,
    duels: DuelsConfig,
    metrics: Arc<Metrics>,
    stopping: CancellationToken,
    tasks: TaskTracker,
}

impl Contests {
    pub(super) fn load(
        database: &Database,
        writer: &Arc<Writer>,
        config: &Config,
        metrics: &Arc<Metrics>,
        stopping: &CancellationToken,
        tasks: &TaskTracker,
    ) -> Result<Arc<Self>, StoreError> {
        let mut lobby = Lobby::default();
        for stored in database.tournaments(None, now())? {
            lobby.add(Contest::stored(stored, writer));
        }
        Ok(Arc::new(Self {
            lobby: Mutex::new(lobby),
            naming_gate: tokio::sync::Mutex::default(),
            writer: writer.clone(),
            duels: config.duels.clone(),
            metrics: metrics.clone(),
            stopping: stopping.clone(),
            tasks: tasks.clone(),
        }))
    }
}

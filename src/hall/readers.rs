//! Reads from the database, which take turns on threads of their own.
//!
//! No gate is held while one is awaited, so a slow read holds up nobody's move.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::model::Refusal;
use crate::store::{DataFolder, Database, StoreError};

/// A login reads, so what is about one player never queues behind what is about the whole class.
#[derive(Clone, Copy)]
pub(super) enum Lane {
    OnePlayer,
    WholeClass,
}

pub(super) struct Readers {
    folder: DataFolder,
    one_player: Arc<Semaphore>,
    whole_class: Arc<Semaphore>,
}

/// The right to read now.
pub(super) struct Turn {
    folder: DataFolder,
    permit: Arc<OwnedSemaphorePermit>,
}

impl Readers {
    pub(super) fn new(folder: DataFolder) -> Arc<Self> {
        Arc::new(Self {
            folder,
            one_player: Arc::new(Semaphore::new(2)),
            whole_class: Arc::new(Semaphore::new(1)),
        })
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        lane: Lane,
        read: impl FnOnce(&Database) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.turn(lane).await?.read(read).await
    }

    pub(super) async fn turn(&self, lane: Lane) -> Result<Turn, Refusal> {
        let queue = match lane {
            Lane::OnePlayer => &self.one_player,
            Lane::WholeClass => &self.whole_class,
        };
        let permit = queue.clone().acquire_owned().await.map_err(|_closed| Refusal::Failed)?;
        Ok(Turn { folder: self.folder.clone(), permit: Arc::new(permit) })
    }
}

impl Turn {
    pub(super) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Database) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (folder, permit) = (self.folder.clone(), self.permit.clone());
        let reading = tokio::task::spawn_blocking(move || {
            // A read cannot be stopped, so it keeps the turn even if the caller gives up.
            let _permit = permit;
            read(&Database::open_read_only(&folder)?)
        });
        reading.await.map_err(|_panicked| Refusal::Failed)?.map_err(|cause| {
            tracing::error!(%cause, "cannot read the database");
            Refusal::Failed
        })
    }
}

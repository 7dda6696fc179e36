//! Runs password hashes a few at a time, off the async threads.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio_util::sync::CancellationToken;

use super::argon::Workspace;
use crate::model::{Password, PasswordHash, Refusal};

/// Each running hash holds its whole memory cost.
const MOST_AT_ONCE: usize = 4;

pub(super) struct Hasher {
    memory_kib: u32,
    at_once: usize,
    workers: Arc<Semaphore>,
    workspaces: Arc<Mutex<Vec<Workspace>>>,
    /// An address queues here before it queues for a worker, so a crowd at one address puts only a
    /// few hashes ahead of anyone else.
    lanes: Mutex<HashMap<IpAddr, Weak<Semaphore>>>,
    stopping: CancellationToken,
}

impl Hasher {
    pub(super) fn new(memory_kib: u32, stopping: CancellationToken) -> Self {
        // Half the cores stay free for the games.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let at_once = (cores / 2).clamp(1, MOST_AT_ONCE);
        Self {
            memory_kib,
            at_once,
            workers: Arc::new(Semaphore::new(at_once)),
            workspaces: Arc::default(),
            lanes: Mutex::default(),
            stopping,
        }
    }

    pub(super) async fn hash(
        &self,
        address: IpAddr,
        password: &Password,
    ) -> Result<PasswordHash, Refusal> {
        let password = password.clone();
        let memory_kib = self.memory_kib;
        let hash =
            self.run(address, move |workspace| workspace.hash(&password, memory_kib)).await?;
        hash.map_err(|cause| {
            tracing::error!(%cause, "cannot hash a password");
            Refusal::NotSaved
        })
    }

    pub(super) async fn verify(
        &self,
        address: IpAddr,
        password: &Password,
        hash: &PasswordHash,
    ) -> Result<bool, Refusal> {
        let password = password.clone();
        let hash = hash.clone();
        let verdict =
            self.run(address, move |workspace| workspace.verify(&password, &hash)).await?;
        Ok(verdict.unwrap_or_else(|cause| {
            tracing::error!(%cause, "cannot read a password hash");
            false
        }))
    }

    async fn run<T: Send + 'static>(
        &self,
        address: IpAddr,
        work: impl FnOnce(&mut Workspace) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let lane = self.lane(address);
        let queued = async {
            let _in_lane = lane.acquire().await.ok()?;
            let worker = self.workers.clone().acquire_owned().await.ok()?;
            let workspaces = self.workspaces.clone();
            // A hash cannot be stopped, so it keeps its worker even if the caller gives up.
            let working = tokio::task::spawn_blocking(move || {
                let mut workspace = workspaces.lock().pop().unwrap_or_default();
                let result = work(&mut workspace);
                workspaces.lock().push(workspace);
                drop(worker);
                result
            });
            working.await.ok()
        };
        self.stopping.run_until_cancelled(queued).await.flatten().ok_or(Refusal::Closing)
    }

    fn lane(&self, address: IpAddr) -> Arc<Semaphore> {
        let mut lanes = self.lanes.lock();
        lanes.get(&address).and_then(Weak::upgrade).unwrap_or_else(|| {
            lanes.retain(|_, lane| lane.strong_count() > 0);
            let lane = Arc::new(Semaphore::new(self.at_once));
            lanes.insert(address, Arc::downgrade(&lane));
            lane
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_crowd_at_one_address_does_not_hold_up_another() {
        let hasher = Hasher::new(8, CancellationToken::new());
        let order = Arc::new(Mutex::new(Vec::new()));
        let job = |host: u8| {
            let order = order.clone();
            hasher.run([10, 0, 0, host].into(), move |_| order.lock().push(host))
        };
        // Everyone queues while the workers are busy, and the lone address comes last.
        let busy = hasher.workers.acquire_many(hasher.at_once as u32).await.unwrap();
        let crowd = futures_util::future::join_all((0..25).map(|_| job(1)));
        let _ = tokio::join!(biased; crowd, job(2), async { drop(busy) });
        let position = order.lock().iter().position(|&host| host == 2).unwrap();
        assert!(position < 25, "the lone address waited for the whole crowd");
    }
}

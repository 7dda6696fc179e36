//! Slows password guessing and mass sign-ups. A class shares an address, so nothing is locked.

use std::collections::HashMap;
use std::hash::Hash;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::model::{Name, RateWindow, Refusal};

const FREE_GUESSES: u32 = 5;
const SLOWED_INTERVAL: Duration = Duration::from_secs(1);
/// Without this, a burst of wrong tries would keep the owner waiting a second for each.
const MOST_WAITING: u64 = 10;
const GUESSES_FORGOTTEN_AFTER: Duration = Duration::from_mins(15);

/// Wrong passwords, by name and address, with the time of the latest try.
#[derive(Default)]
pub(super) struct Guesses(Mutex<HashMap<Key, (Arc<Pair>, Instant)>>);

type Key = (Name, IpAddr);

#[derive(Default)]
struct Pair {
    wrong: AtomicU32,
    arrivals: AtomicU64,
    /// One check at a time, or many connections could each have their own five.
    turn: tokio::sync::Mutex<()>,
}

impl Guesses {
    pub(super) fn is_slowed(&self, name: &Name, address: IpAddr) -> bool {
        self.0.lock().get(&(name.clone(), address)).is_some_and(|(pair, _)| pair.is_slowed())
    }

    /// Runs `check` in its turn, and counts it if it says no.
    pub(super) async fn attempt(
        &self,
        name: &Name,
        address: IpAddr,
        check: impl Future<Output = Result<bool, Refusal>>,
    ) -> Result<bool, Refusal> {
        let key = (name.clone(), address);
        let pair = self.pair(&key);
        let ticket = pair.arrivals.fetch_add(1, Ordering::Relaxed);
        let _turn = pair.turn.lock().await;
        if pair.is_slowed() {
            if pair.arrivals.load(Ordering::Relaxed) - ticket > MOST_WAITING {
                return Err(Refusal::TooManyTries);
            }
            tokio::time::sleep(SLOWED_INTERVAL).await;
        }
        let is_right = check.await?;
        if is_right {
            pair.wrong.store(0, Ordering::Relaxed);
            // With nobody else waiting, only the map and this call hold the pair.
            let mut pairs = self.0.lock();
            if Arc::strong_count(&pair) == 2 {
                pairs.remove(&key);
            }
        } else {
            pair.wrong.fetch_add(1, Ordering::Relaxed);
        }
        Ok(is_right)
    }

    fn pair(&self, key: &Key) -> Arc<Pair> {
        let mut pairs = self.0.lock();
        let is_recent = |latest: &Instant| latest.elapsed() < GUESSES_FORGOTTEN_AFTER;
        prune(&mut pairs, |(_, latest)| is_recent(latest));
        let known = pairs.remove(key).filter(|(_, latest)| is_recent(latest));
        let pair = known.map(|(pair, _)| pair).unwrap_or_default();
        pairs.insert(key.clone(), (pair.clone(), Instant::now()));
        pair
    }
}

impl Pair {
    fn is_slowed(&self) -> bool {
        self.wrong.load(Ordering::Relaxed) >= FREE_GUESSES
    }
}

pub(super) struct Signups {
    per_hour: u32,
    recent: Mutex<HashMap<IpAddr, RateWindow>>,
}

impl Signups {
    pub(super) fn new(per_hour: u32) -> Self {
        Self { per_hour, recent: Mutex::default() }
    }

    pub(super) fn admit(&self, address: IpAddr) -> Result<(), Duration> {
        let (mut recent, now) = (self.recent.lock(), Instant::now());
        prune(&mut recent, |window| !window.is_unused(now));
        recent.entry(address).or_default().admit(self.per_hour, Duration::from_hours(1), now)
    }

    pub(super) fn refund(&self, address: IpAddr) {
        self.recent.lock().entry(address).and_modify(RateWindow::refund);
    }
}

/// Drops stale entries whenever the map is about to grow, which costs no more than growing does.
fn prune<K: Eq + Hash, V>(map: &mut HashMap<K, V>, mut keep: impl FnMut(&mut V) -> bool) {
    if map.len() == map.capacity() {
        map.retain(|_, value| keep(value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn after_five_wrong_passwords_tries_come_one_a_second_however_many_race() {
        let (guesses, name) = (Guesses::default(), Name::unchecked("alice"));
        let attempt = |host: u8, right| {
            guesses.attempt(&name, [10, 0, 0, host].into(), async move { Ok(right) })
        };
        let start = tokio::time::Instant::now();
        futures_util::future::join_all((0..12).map(|_| attempt(1, false))).await;
        assert_eq!(start.elapsed(), 7 * SLOWED_INTERVAL);
        assert_eq!(attempt(2, true).await, Ok(true));
        assert_eq!(start.elapsed(), 7 * SLOWED_INTERVAL, "another address is not slowed");
        assert_eq!(attempt(1, true).await, Ok(true));
        assert!(!guesses.is_slowed(&name, [10, 0, 0, 1].into()));
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_of_wrong_tries_keeps_the_owner_waiting_only_briefly() {
        let (guesses, name) = (Guesses::default(), Name::unchecked("alice"));
        let attempt =
            |right| guesses.attempt(&name, [10, 0, 0, 1].into(), async move { Ok(right) });
        let start = tokio::time::Instant::now();
        let burst = futures_util::future::join_all((0..30).map(|_| attempt(false)));
        let (_, owner) = tokio::join!(biased; burst, attempt(true));
        assert_eq!((owner, start.elapsed()), (Ok(true), 11 * SLOWED_INTERVAL));
    }
}

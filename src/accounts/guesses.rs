//! Slows password guessing. A class shares an address, so nothing is ever locked.

use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::model::{Name, Password, PasswordHash, Refusal};

const FREE_GUESSES: u32 = 5;
const SLOWED_INTERVAL: Duration = Duration::from_secs(1);
/// Only the newest tries are checked. Otherwise a script could queue them faster than they are
/// hashed, and a burst of wrong ones would keep the owner waiting a second for each.
const MOST_WAITING: u64 = 30;
const MOST_WAITING_WHEN_SLOWED: u64 = 10;
const WRONG_PASSWORDS_KEPT: usize = 8;
const FORGOTTEN_AFTER: Duration = Duration::from_mins(15);

#[derive(Default)]
pub(super) struct Guesses {
    tries: Mutex<HashMap<(Name, IpAddr), Arc<Tries>>>,
    /// A wrong password may be the right one somewhere else, so only a keyed hash of it is kept.
    fingerprints: RandomState,
}

/// The tries at one name from one address.
struct Tries {
    history: Mutex<History>,
    /// One check at a time, or many connections could each have their own five.
    turn: tokio::sync::Mutex<()>,
}

struct History {
    wrong_in_a_row: u32,
    known_wrong: VecDeque<u64>,
    tickets_given: u64,
    latest: Instant,
}

impl Guesses {
    pub(super) fn is_slowed(&self, name: &Name, address: IpAddr) -> bool {
        let tries = self.tries.lock().get(&(name.clone(), address)).cloned();
        tries.is_some_and(|tries| tries.is_recent() && tries.is_slowed())
    }

    /// Runs `check` in its turn, and counts it if it says no. A password that is known to be wrong
    /// for that hash tells its sender nothing new, so it is refused without a turn.
    pub(super) async fn attempt(
        &self,
        name: &Name,
        address: IpAddr,
        (password, hash): (&Password, &PasswordHash),
        check: impl Future<Output = Result<bool, Refusal>>,
    ) -> Result<bool, Refusal> {
        let fingerprint = self.fingerprints.hash_one((password.reveal(), &hash.0));
        let tries = self.tries_at(name, address);
        if tries.count_if_known_wrong(fingerprint) {
            return Ok(false);
        }
        let ticket = tries.take_ticket();
        let _turn = tries.turn.lock().await;
        // It may have become known during the wait.
        if tries.count_if_known_wrong(fingerprint) {
            return Ok(false);
        }
        if tries.is_crowded_out(ticket) {
            return Err(Refusal::TooManyTries);
        }
        if tries.is_slowed() {
            tokio::time::sleep(SLOWED_INTERVAL).await;
        }
        let is_right = check.await?;
        tries.count(fingerprint, is_right);
        Ok(is_right)
    }

    fn tries_at(&self, name: &Name, address: IpAddr) -> Arc<Tries> {
        let mut all = self.tries.lock();
        // Whenever the map is about to grow, which costs no more than growing does.
        if all.len() == all.capacity() {
            all.retain(|_, tries| Arc::strong_count(tries) > 1 || tries.is_worth_keeping());
        }
        let tries = all.entry((name.clone(), address)).or_insert_with(Tries::new);
        if !tries.is_recent() {
            *tries = Tries::new();
        }
        tries.history.lock().latest = Instant::now();
        tries.clone()
    }
}

impl Tries {
    fn new() -> Arc<Self> {
        let history = History {
            wrong_in_a_row: 0,
            known_wrong: VecDeque::new(),
            tickets_given: 0,
            latest: Instant::now(),
        };
        Arc::new(Self { history: Mutex::new(history), turn: tokio::sync::Mutex::default() })
    }

    fn is_recent(&self) -> bool {
        self.history.lock().latest.elapsed() < FORGOTTEN_AFTER
    }

    fn is_worth_keeping(&self) -> bool {
        self.is_recent() && !self.history.lock().known_wrong.is_empty()
    }

    fn is_slowed(&self) -> bool {
        self.history.lock().wrong_in_a_row >= FREE_GUESSES
    }

    fn take_ticket(&self) -> u64 {
        let mut history = self.history.lock();
        history.tickets_given += 1;
        history.tickets_given
    }

    fn is_crowded_out(&self, ticket: u64) -> bool {
        let most = if self.is_slowed() { MOST_WAITING_WHEN_SLOWED } else { MOST_WAITING };
        self.history.lock().tickets_given - ticket >= most
    }

    fn count_if_known_wrong(&self, fingerprint: u64) -> bool {
        let mut history = self.history.lock();
        let is_known = history.known_wrong.contains(&fingerprint);
        if is_known {
            history.wrong_in_a_row = history.wrong_in_a_row.saturating_add(1);
        }
        is_known
    }

    fn count(&self, fingerprint: u64, is_right: bool) {
        let mut history = self.history.lock();
        if is_right {
            history.wrong_in_a_row = 0;
        } else {
            history.wrong_in_a_row = history.wrong_in_a_row.saturating_add(1);
            history.known_wrong.push_front(fingerprint);
            history.known_wrong.truncate(WRONG_PASSWORDS_KEPT);
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::future::join_all;
    use tokio::time::Instant;

    use super::*;

    const RIGHT: u32 = 0;

    /// Passwords are numbers here, and `RIGHT` is alice's.
    async fn attempt(guesses: &Guesses, host: u8, number: u32) -> Result<bool, Refusal> {
        let password = Password::typed(&number.to_string());
        let hash = PasswordHash("hash".into());
        let check = async move { Ok(number == RIGHT) };
        let address = [10, 0, 0, host].into();
        guesses.attempt(&Name::unchecked("alice"), address, (&password, &hash), check).await
    }

    #[tokio::test(start_paused = true)]
    async fn after_five_wrong_passwords_tries_come_one_a_second_however_many_race() {
        let guesses = Guesses::default();
        let start = Instant::now();
        join_all((1..=12).map(|number| attempt(&guesses, 1, number))).await;
        assert_eq!(start.elapsed(), 7 * SLOWED_INTERVAL);
        assert_eq!(attempt(&guesses, 2, RIGHT).await, Ok(true));
        assert_eq!(start.elapsed(), 7 * SLOWED_INTERVAL, "another address is not slowed");
        assert_eq!(attempt(&guesses, 1, RIGHT).await, Ok(true));
        assert!(!guesses.is_slowed(&Name::unchecked("alice"), [10, 0, 0, 1].into()));
    }

    #[tokio::test(start_paused = true)]
    async fn a_burst_of_wrong_tries_keeps_the_owner_waiting_only_briefly() {
        let guesses = Guesses::default();
        let start = Instant::now();
        let burst = join_all((1..=30).map(|number| attempt(&guesses, 1, number)));
        let (_, owner) = tokio::join!(biased; burst, attempt(&guesses, 1, RIGHT));
        assert_eq!((owner, start.elapsed()), (Ok(true), 11 * SLOWED_INTERVAL));
    }

    #[tokio::test(start_paused = true)]
    async fn one_old_password_fifty_times_a_second_costs_the_owner_one_second() {
        let guesses = Guesses::default();
        let script = join_all((0..500).map(async |number| {
            tokio::time::sleep(Duration::from_millis(20 * number)).await;
            assert_eq!(attempt(&guesses, 1, 7).await, Ok(false));
        }));
        let owner = async {
            tokio::time::sleep(Duration::from_secs(3)).await;
            let start = Instant::now();
            (attempt(&guesses, 1, RIGHT).await, start.elapsed())
        };
        assert_eq!(tokio::join!(script, owner).1, (Ok(true), SLOWED_INTERVAL));
    }
}

//! Which limits have been reached lately, and by whom, so that a teacher can find a runaway script.

use std::net::IpAddr;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use strum::{IntoStaticStr, VariantNames};

use crate::model::Name;

const SHOWN_FOR: Duration = Duration::from_mins(5);
const LOGGED_EVERY: Duration = Duration::from_secs(10);
const MOST_KEPT: usize = 20;

/// Each word is published. Where a limit has a key in the configuration, it is that key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Limit {
    Connections,
    ConnectionsPerAddress,
    IdleGuests,
    #[strum(serialize = "signups_per_address_per_hour")]
    Signups,
    WrongPasswords,
    WaitingLogins,
    LinesPerSecond,
}

/// One address running into one limit, however many times.
#[derive(Clone, Debug)]
pub(crate) struct LimitHit {
    pub limit: Limit,
    pub address: IpAddr,
    /// The player concerned in the latest hit that had one.
    pub name: Option<Name>,
    pub times: u64,
    pub latest: Instant,
    pub logged: Option<Instant>,
}

/// The latest hits come last.
#[derive(Default)]
pub(crate) struct LimitLog(Mutex<Vec<LimitHit>>);

impl LimitLog {
    /// `name` must be a player's, and never just something typed, which could be a password.
    pub(crate) fn note(&self, limit: Limit, address: IpAddr, name: Option<&Name>) {
        let now = Instant::now();
        let mut hits = self.0.lock();
        hits.retain(|hit| now - hit.latest < SHOWN_FOR);
        let mut hit = match hits.iter().position(|one| one.limit == limit && one.address == address)
        {
            Some(position) => hits.remove(position),
            None => LimitHit { limit, address, name: None, times: 0, latest: now, logged: None },
        };
        hit.times += 1;
        hit.latest = now;
        if name.is_some() {
            hit.name = name.cloned();
        }
        // A script can hit a limit hundreds of times a second, which would drown the log.
        if hit.logged.is_none_or(|logged| now - logged >= LOGGED_EVERY) {
            hit.logged = Some(now);
            let name = hit.name.as_ref().map(Name::as_str);
            let limit = <&str>::from(limit);
            tracing::warn!(limit, %address, name, times = hit.times, "limit reached");
        }
        if hits.len() == MOST_KEPT {
            hits.remove(0);
        }
        hits.push(hit);
    }

    /// Those of the last five minutes, the latest first.
    pub(crate) fn recent(&self) -> Vec<LimitHit> {
        let hits = self.0.lock();
        hits.iter().rev().filter(|hit| hit.latest.elapsed() < SHOWN_FOR).cloned().collect()
    }
}

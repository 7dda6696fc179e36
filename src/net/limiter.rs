//! How many may be connected, and who makes room when that many are.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use prometheus_client::metrics::gauge::Gauge;
use tokio::time::Instant;

use super::Peer;
use crate::config::Limits;
use crate::hall::Mailbox;
use crate::metrics::Metrics;
use crate::model::{CloseReason, Rejection};

pub(crate) struct ConnectionLimiter {
    most: usize,
    most_per_address: usize,
    idle_enough: Duration,
    metrics: Arc<Metrics>,
    inside: Mutex<Inside>,
}

/// Counts up from 1 in each run of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ConnectionId(pub u64);

#[derive(Default)]
struct Inside {
    occupants: HashMap<u64, Arc<Occupant>>,
    per_address: HashMap<IpAddr, usize>,
    admitted: u64,
    is_shut: bool,
}

struct Occupant {
    address: IpAddr,
    mailbox: Arc<Mailbox>,
    /// `None` for a player with an account, who never has to make room.
    idle_since: Mutex<Option<Instant>>,
}

/// A place inside. It lives in the connection's task, and is given back when that ends.
pub(crate) struct Permit {
    limiter: Arc<ConnectionLimiter>,
    number: u64,
    pub peer: Peer,
    occupant: Arc<Occupant>,
}

impl ConnectionLimiter {
    pub(crate) fn new(most: usize, limits: &Limits, metrics: Arc<Metrics>) -> Arc<Self> {
        let (most_per_address, idle_enough) =
            (limits.connections_per_address, limits.guest_idle_when_full);
        Arc::new(Self { most, most_per_address, idle_enough, metrics, inside: Mutex::default() })
    }

    pub(crate) fn admit(self: &Arc<Self>, peer: Peer) -> Result<Permit, Rejection> {
        let address = peer.address;
        let mut inside = self.inside.lock();
        let from_there = inside.per_address.get(&address).copied().unwrap_or(0);
        if self.most_per_address > 0 && from_there >= self.most_per_address {
            self.make_room(&mut inside, Some(address)).ok_or(Rejection::AddressFull)?;
        } else if inside.occupants.len() >= self.most {
            self.make_room(&mut inside, None).ok_or(Rejection::ServerFull)?;
        }
        let idle_since = Some(Instant::now()).into();
        let occupant = Arc::new(Occupant { address, mailbox: Arc::default(), idle_since });
        if inside.is_shut {
            occupant.mailbox.close(CloseReason::Shutdown);
        }
        inside.admitted += 1;
        let number = inside.admitted;
        inside.occupants.insert(number, occupant.clone());
        *inside.per_address.entry(address).or_default() += 1;
        self.metrics.connections.inc();
        self.metrics.connections_accepted.inc();
        Ok(Permit { limiter: self.clone(), number, occupant, peer })
    }

    /// Tells everyone inside, and anyone who still gets in, that the server is stopping.
    pub(crate) fn shut(&self) {
        let mut inside = self.inside.lock();
        inside.is_shut = true;
        inside.occupants.values().for_each(|one| one.mailbox.close(CloseReason::Shutdown));
    }

    fn make_room(&self, inside: &mut Inside, only_from: Option<IpAddr>) -> Option<()> {
        let counted =
            inside.occupants.iter().filter(|(_, one)| only_from.is_none_or(|a| a == one.address));
        let idle = counted.filter_map(|(&number, one)| Some(((*one.idle_since.lock())?, number)));
        let (_, number) = idle.min().filter(|(since, _)| since.elapsed() >= self.idle_enough)?;
        inside.remove(number, &self.metrics.connections)?.mailbox.close(CloseReason::MadeRoom);
        Some(())
    }
}

impl Inside {
    fn remove(&mut self, number: u64, connections: &Gauge) -> Option<Arc<Occupant>> {
        let occupant = self.occupants.remove(&number)?;
        match self.per_address.get_mut(&occupant.address) {
            Some(count) if *count > 1 => *count -= 1,
            _ => drop(self.per_address.remove(&occupant.address)),
        }
        connections.dec();
        Some(occupant)
    }
}

impl Permit {
    pub(crate) fn id(&self) -> ConnectionId {
        ConnectionId(self.number)
    }

    pub(crate) fn address(&self) -> IpAddr {
        self.occupant.address
    }

    pub(crate) fn mailbox(&self) -> &Arc<Mailbox> {
        &self.occupant.mailbox
    }

    pub(crate) fn set_idle_since(&self, since: Option<Instant>) {
        *self.occupant.idle_since.lock() = since;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.limiter.inside.lock().remove(self.number, &self.limiter.metrics.connections);
    }
}

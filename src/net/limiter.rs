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
use crate::metrics::{Limit, Metrics};
use crate::model::{CloseReason, Rejection};

/// No class has more guests than this behind one address, but a script that forgets to close has.
const CROWD_OF_GUESTS: usize = 100;

/// Counts the connections. When there is no room, it closes an idle one that has no account.
pub(crate) struct ConnectionLimiter {
    most: usize,
    most_per_address: usize,
    idle_enough: Duration,
    metrics: Arc<Metrics>,
    inside: Mutex<Inside>,
}

/// Counts up from 1 in each run of the server.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct ConnectionId(pub u64);

#[derive(Default)]
struct Inside {
    occupants: HashMap<ConnectionId, Arc<Occupant>>,
    per_address: HashMap<IpAddr, usize>,
    admitted: u64,
    is_shut: bool,
}

struct Occupant {
    address: IpAddr,
    mailbox: Arc<Mailbox>,
    /// `None` for a player with an account, who never has to make room.
    idle: Mutex<Option<Idle>>,
}

/// What a connection with no account has been left at, and since when.
#[derive(Clone, Copy)]
pub(super) struct Idle {
    pub at: IdleAt,
    pub since: Instant,
}

/// In the order in which a crowd gives way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum IdleAt {
    Menu,
    NamePrompt,
    /// In a game or a login. These never give way at once.
    Busy,
}

/// A place inside. It lives in the connection's task, and is given back when that ends.
pub(crate) struct Permit {
    limiter: Arc<ConnectionLimiter>,
    id: ConnectionId,
    pub peer: Peer,
    occupant: Arc<Occupant>,
}

impl ConnectionLimiter {
    pub(crate) fn new(most: usize, limits: &Limits, metrics: Arc<Metrics>) -> Arc<Self> {
        Arc::new(Self {
            most,
            most_per_address: limits.connections_per_address,
            idle_enough: limits.guest_idle_when_full,
            metrics,
            inside: Mutex::default(),
        })
    }

    pub(crate) fn admit(self: &Arc<Self>, peer: Peer) -> Result<Permit, Rejection> {
        let address = peer.address;
        let mut inside = self.inside.lock();
        let from_there = inside.per_address.get(&address).copied().unwrap_or(0);
        if self.most_per_address > 0 && from_there >= self.most_per_address {
            if !self.make_room(&mut inside, Some(address)) {
                self.metrics.limits.note(Limit::ConnectionsPerAddress, address, None);
                return Err(Rejection::AddressFull);
            }
        } else if inside.occupants.len() >= self.most && !self.make_room(&mut inside, None) {
            self.metrics.limits.note(Limit::Connections, address, None);
            return Err(Rejection::ServerFull);
        }
        let idle = Mutex::new(Some(Idle { at: IdleAt::NamePrompt, since: Instant::now() }));
        let occupant = Arc::new(Occupant { address, mailbox: Arc::default(), idle });
        if inside.is_shut {
            occupant.mailbox.close(CloseReason::Shutdown);
        }
        inside.admitted += 1;
        let id = ConnectionId(inside.admitted);
        inside.occupants.insert(id, occupant.clone());
        *inside.per_address.entry(address).or_default() += 1;
        self.metrics.connections.inc();
        self.metrics.connections_accepted.inc();
        Ok(Permit { limiter: self.clone(), id, occupant, peer })
    }

    /// Tells everyone inside, and anyone who still gets in, that the server is stopping.
    pub(crate) fn shut(&self) {
        let mut inside = self.inside.lock();
        inside.is_shut = true;
        inside.occupants.values().for_each(|one| one.mailbox.close(CloseReason::Shutdown));
    }

    /// Returns whether anyone could be made to give way.
    fn make_room(&self, inside: &mut Inside, only_from: Option<IpAddr>) -> bool {
        let leaver = self.who_gives_way(inside, only_from);
        let Some(leaver) = leaver.and_then(|id| inside.remove(id, &self.metrics.connections))
        else {
            return false;
        };
        leaver.mailbox.close(CloseReason::MadeRoom);
        self.metrics.limits.note(Limit::IdleGuests, leaver.address, None);
        true
    }

    /// One of a crowd gives way at once. Anyone else must have been idle for long enough.
    fn who_gives_way(&self, inside: &Inside, only_from: Option<IpAddr>) -> Option<ConnectionId> {
        let mut guests = Vec::new();
        let mut guests_per_address: HashMap<IpAddr, usize> = HashMap::new();
        for (&id, occupant) in &inside.occupants {
            if only_from.is_none_or(|address| address == occupant.address)
                && let Some(idle) = *occupant.idle.lock()
            {
                guests.push((id, occupant.address, idle));
                *guests_per_address.entry(occupant.address).or_default() += 1;
            }
        }
        let from_a_crowd = guests
            .iter()
            .filter(|(_, address, _)| guests_per_address[address] > CROWD_OF_GUESTS)
            .filter(|(.., idle)| idle.at != IdleAt::Busy)
            .min_by_key(|(id, _, idle)| (idle.at, idle.since, *id));
        let idle_long_enough = guests
            .iter()
            .filter(|(.., idle)| idle.since.elapsed() >= self.idle_enough)
            .min_by_key(|(id, _, idle)| (idle.since, *id));
        from_a_crowd.or(idle_long_enough).map(|&(id, ..)| id)
    }
}

impl Inside {
    fn remove(&mut self, id: ConnectionId, connections: &Gauge) -> Option<Arc<Occupant>> {
        let occupant = self.occupants.remove(&id)?;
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
        self.id
    }

    pub(crate) fn address(&self) -> IpAddr {
        self.occupant.address
    }

    pub(crate) fn mailbox(&self) -> &Arc<Mailbox> {
        &self.occupant.mailbox
    }

    pub(super) fn set_idle(&self, idle: Option<Idle>) {
        *self.occupant.idle.lock() = idle;
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.limiter.inside.lock().remove(self.id, &self.limiter.metrics.connections);
    }
}

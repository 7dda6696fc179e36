//! Who is online, and what they say to everyone.

mod chat;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use parking_lot::{Mutex, RwLock};

use super::Visit;
use crate::config::Config;
use crate::model::{Name, Notice, Page, PageRequest, RateWindow, Refusal};
use crate::store::{Database, StoreError, Writer};

/// Every player who is online, by name. The hall adds and removes them under their own gate.
///
/// Locks nest in this order only: `recent_chat`, then `visits`, then a mailbox.
pub(crate) struct Room {
    visits: RwLock<BTreeMap<Name, Visit>>,
    /// Held while a message is handed out, so that everyone sees chat in one order.
    recent_chat: Mutex<RateWindow>,
    messages_per_second: u32,
    chat_is_on: AtomicBool,
    /// Held over the commit, so that two admins cannot leave the disk and memory at odds.
    chat_switch_gate: tokio::sync::Mutex<()>,
    writer: Arc<Writer>,
}

impl Room {
    pub(super) fn load(
        database: &Database,
        writer: &Arc<Writer>,
        config: &Config,
    ) -> Result<Self, StoreError> {
        Ok(Self {
            visits: RwLock::default(),
            recent_chat: Mutex::default(),
            messages_per_second: config.limits.room_messages_per_second,
            chat_is_on: AtomicBool::new(database.chat_is_on()?),
            chat_switch_gate: tokio::sync::Mutex::default(),
            writer: writer.clone(),
        })
    }

    /// How many players are online.
    pub(crate) fn online(&self) -> usize {
        self.visits.read().len()
    }

    /// Sends to everyone who is online.
    pub(crate) fn broadcast(&self, notice: Notice) {
        self.send_to(notice, |_| true);
    }

    pub(crate) fn openings_changed(&self) {
        for visit in self.visits.read().values() {
            visit.mailbox.openings_changed();
        }
    }

    pub(super) fn enter(&self, visit: &Visit) {
        self.visits.write().insert(visit.name.clone(), visit.clone());
    }

    pub(super) fn leave(&self, name: &Name) {
        self.visits.write().remove(name);
    }

    /// Lists the player under their new name and tells them, if they are online.
    pub(super) fn rename(&self, old: &Name, new: &Name) {
        let mut visits = self.visits.write();
        if let Some(visit) = visits.remove(old) {
            visit.mailbox.send(Notice::Renamed(new.clone()));
            visits.insert(new.clone(), Visit { name: new.clone(), ..visit });
        }
    }

    pub(super) fn find(&self, name: &Name) -> Option<Visit> {
        self.visits.read().get(name).cloned()
    }

    pub(super) fn page(
        &self,
        request: PageRequest,
        reader: Option<&Name>,
    ) -> Result<Page<Visit>, Refusal> {
        let visits = self.visits.read();
        // Finding the reader's position walks the list, so it is done only when asked for.
        let own = match (request, reader) {
            (PageRequest::AroundMe, Some(name)) => Some(visits.range::<Name, _>(..name).count()),
            _ => None,
        };
        Page::cut(request, visits.len(), own, |range| {
            visits.values().skip(range.start).take(range.len()).cloned().collect()
        })
    }

    pub(super) fn send_to(&self, notice: Notice, is_reader: impl Fn(&Visit) -> bool) {
        let notice = Arc::new(notice);
        for visit in self.visits.read().values() {
            if is_reader(visit) {
                visit.mailbox.send(notice.clone());
            }
        }
    }
}

//! Who is online.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::{Mutex, RwLock};

use super::Visit;
use crate::model::{Name, Notice, Page, PageRequest, Refusal, Window};

pub(super) struct Room {
    visits: RwLock<BTreeMap<Name, Visit>>,
    guests_so_far: AtomicU64,
    pub chat_is_on: AtomicBool,
    /// Held while a message is handed out, so that everyone sees chat in one order.
    pub recent_chat: Mutex<Window>,
}

impl Room {
    pub(super) fn new(chat_is_on: bool) -> Self {
        Self {
            visits: RwLock::default(),
            guests_so_far: AtomicU64::new(0),
            chat_is_on: chat_is_on.into(),
            recent_chat: Mutex::default(),
        }
    }

    pub(super) fn next_guest_name(&self) -> Name {
        Name::guest(self.guests_so_far.fetch_add(1, Ordering::Relaxed) + 1)
    }

    pub(super) fn enter(&self, visit: &Visit) {
        self.visits.write().insert(visit.name.clone(), visit.clone());
    }

    pub(super) fn leave(&self, name: &Name) {
        self.visits.write().remove(name);
    }

    pub(super) fn find(&self, name: &Name) -> Option<Visit> {
        self.visits.read().get(name).cloned()
    }

    pub(super) fn len(&self) -> usize {
        self.visits.read().len()
    }

    pub(super) fn page(
        &self,
        request: PageRequest,
        reader: Option<&Name>,
    ) -> Result<Page<Visit>, Refusal> {
        let visits = self.visits.read();
        let reader = reader.filter(|_| request == PageRequest::AroundMe);
        let own = reader.map(|name| visits.range::<Name, _>(..name).count());
        Page::cut(request, visits.len(), own, |range| {
            visits.values().skip(range.start).take(range.len()).cloned().collect()
        })
    }

    /// Sends to everyone but `except`, and chat only to those who have not turned it off.
    pub(super) fn broadcast(&self, notice: Notice, except: Option<&Visit>) {
        let notice = Arc::new(notice);
        for visit in self.visits.read().values() {
            let is_hidden = notice.is_chat() && visit.mailbox.is_quiet();
            if !is_hidden && except.is_none_or(|except| except.id != visit.id) {
                visit.mailbox.send(notice.clone());
            }
        }
    }
}

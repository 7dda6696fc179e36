//! A tournament or duel that is shared between sessions: its state, its locks and its clock.

mod audience;
mod recording;

use std::collections::HashMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::{Notify, RwLock};

use super::{Common, Summary};
use crate::hall::{Mailbox, now};
use crate::model::{Counts, PlayerId, Reader, Refusal, Title, TournamentId};
use crate::store::StoredTournament;
use crate::tournament::{GuestList, Pause, Tournament};

/// Shared by all contests, so that one which is read back never repeats an earlier version.
static LAST_VERSION: AtomicU64 = AtomicU64::new(0);

/// Tables share these, so that a tournament needs no gate for each.
const TABLE_GATES: usize = 64;

/// A [`Tournament`], with what it needs to be shared: a lock, a journal and its audience.
///
/// Sessions send it their players' acts, and its deadline task opens and closes the rounds. Every
/// entry is checked, then committed, then applied, so nobody sees what the disk does not hold.
pub(crate) struct Contest {
    pub title: Title,
    season: Mutex<Title>,
    /// `None` for a duel, which is never stored.
    id: Option<TournamentId>,
    /// A game with one of these in it is not rated.
    guests: Vec<PlayerId>,
    tournament: Mutex<Tournament>,
    /// Those who follow a player's game, by that player.
    spectators: Mutex<HashMap<PlayerId, Vec<Weak<Mailbox>>>>,
    /// One player's act at a table changes what the other may do, so the two take turns at one of these.
    table_gates: Vec<tokio::sync::Mutex<()>>,
    /// With their mailboxes.
    entrants_online: Mutex<HashMap<PlayerId, Arc<Mailbox>>>,
    /// Entries about one player share this, so their commits are grouped. Entries about everyone
    /// take it alone, so a move accepted before the clock ran out lands before the round closes.
    gate: Arc<RwLock<()>>,
    /// Wakes the deadline task.
    changed: Notify,
    version: AtomicU64,
    common: Arc<Common>,
}

impl Contest {
    pub(super) fn stored(stored: StoredTournament, common: &Arc<Common>) -> Arc<Self> {
        Self::new(
            stored.name,
            stored.season,
            Some(stored.id),
            stored.tournament,
            Vec::new(),
            common,
        )
    }

    pub(super) fn duel(
        duel: Tournament,
        season: Title,
        guests: Vec<PlayerId>,
        common: &Arc<Common>,
    ) -> Arc<Self> {
        Self::new(Title::unchecked("duel"), season, None, duel, guests, common)
    }

    fn new(
        title: Title,
        season: Title,
        id: Option<TournamentId>,
        tournament: Tournament,
        guests: Vec<PlayerId>,
        common: &Arc<Common>,
    ) -> Arc<Self> {
        let table_gates = if id.is_some() { TABLE_GATES } else { 1 };
        Arc::new(Self {
            title,
            season: Mutex::new(season),
            id,
            guests,
            spectators: Mutex::default(),
            table_gates: (0..table_gates).map(|_| tokio::sync::Mutex::default()).collect(),
            tournament: Mutex::new(tournament),
            entrants_online: Mutex::default(),
            gate: Arc::default(),
            changed: Notify::new(),
            version: AtomicU64::new(next_version()),
            common: common.clone(),
        })
    }

    pub(crate) fn id(&self) -> Option<TournamentId> {
        self.id
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.id.is_none()
    }

    pub(crate) fn is_for_two(&self) -> bool {
        self.read(|tournament| tournament.settings().is_for_two())
    }

    pub(super) fn absent_guests(&self) -> Vec<PlayerId> {
        let online = self.entrants_online.lock();
        self.guests.iter().copied().filter(|guest| !online.contains_key(guest)).collect()
    }

    pub(crate) fn is_marked(&self) -> bool {
        self.read(|tournament| tournament.settings().counts.is_marked())
    }

    pub(super) fn is_known_to(&self, reader: Reader) -> bool {
        self.read(|tournament| tournament.is_known_to(reader))
    }

    /// Everyone's moves wait while `read` runs, so it should be quick.
    pub(crate) fn read<T>(&self, read: impl FnOnce(&Tournament) -> T) -> T {
        read(&self.tournament.lock())
    }

    pub(crate) fn summary(&self) -> Summary {
        let season = self.season.lock().clone();
        self.read(|one| {
            Summary::new(self.title.clone(), season, one.settings().clone(), one.progress(now()))
        })
    }

    pub(super) fn move_to_season(&self, season: Title) {
        *self.season.lock() = season;
    }

    /// Is different after every change, so that spectators can share a view until the next.
    pub(crate) fn version(&self) -> u64 {
        self.version.load(Ordering::Acquire)
    }

    /// Whether its clock is running.
    pub(crate) fn is_ticking(&self) -> bool {
        self.read(|tournament| tournament.next_deadline(now()).is_some())
    }

    /// Whether the contest has started and has rounds to come for the player.
    pub(super) fn is_playing(&self, player: PlayerId) -> bool {
        self.read(|tournament| {
            tournament.phase().is_running() && tournament.has_rounds_left(player)
        })
    }

    /// Waits for the next change. Only the deadline task may wait here.
    pub(super) async fn changed(&self) {
        self.changed.notified().await;
    }

    pub(super) fn set_online(&self, player: PlayerId, mailbox: Option<&Arc<Mailbox>>) {
        if mailbox.is_none() {
            self.tournament.lock().note_drop(player, now());
        }
        self.tournament.lock().set_online(player, mailbox.is_some());
        self.nudge_the_table_of(player);
        if let Some(mailbox) = mailbox {
            self.entrants_online.lock().insert(player, mailbox.clone());
            mailbox.nudge();
        } else {
            self.entrants_online.lock().remove(&player);
        }
        self.note_change();
    }

    /// Returns whether it differs from the last.
    pub(in crate::hall) fn set_guest_list(&self, guest_list: GuestList) -> bool {
        let mut tournament = self.tournament.lock();
        let is_new = *tournament.guest_list() != guest_list;
        tournament.set_guest_list(guest_list);
        is_new
    }

    pub(super) fn set_counts(&self, counts: Counts) {
        self.tournament.lock().set_counts(counts);
        self.nudge_all();
    }

    /// Stops the player's clock for as long as `solving` takes.
    pub(in crate::hall) async fn off_the_clock<T>(
        &self,
        player: PlayerId,
        solving: impl Future<Output = T>,
    ) -> T {
        self.tournament.lock().set_waiting_for_the_solver(player, true, now());
        let solved = solving.await;
        self.tournament.lock().set_waiting_for_the_solver(player, false, now());
        solved
    }

    pub(crate) fn pause(&self, reason: Pause) -> Result<(), Refusal> {
        self.pause_as_of(reason, now())
    }

    pub(super) fn pause_as_of(&self, reason: Pause, moment: Instant) -> Result<(), Refusal> {
        self.tournament.lock().pause(reason, moment)?;
        tracing::info!(tournament = %self.title, ?reason, "paused");
        self.nudge_all();
        Ok(())
    }

    pub(crate) fn resume(&self) -> Result<(), Refusal> {
        self.tournament.lock().resume(now())?;
        self.nudge_all();
        Ok(())
    }

    /// A duel has no admin to resume it, so its clock runs on.
    pub(super) fn is_unattended(&self) -> bool {
        !self.is_duel() && self.is_ticking() && self.read(Tournament::is_unattended)
    }

    pub(crate) fn pause_if_unattended(&self) {
        if self.is_unattended() {
            let _ = self.pause(Pause::NobodyOnline);
        }
    }

    fn note_change(&self) {
        self.version.store(next_version(), Ordering::Release);
        self.changed.notify_one();
    }
}

fn next_version() -> u64 {
    LAST_VERSION.fetch_add(1, Ordering::Relaxed) + 1
}

//! A tournament or duel that is shared between sessions: check, commit, apply, tell.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;
use tokio::sync::{Notify, RwLock};

use super::{Mailbox, now};
use crate::games::Game;
use crate::model::{Notice, PlayerId, Refusal, Title, TournamentId};
use crate::store::{Change, Writer};
use crate::tournament::{Act, Entry, Pause, Tournament};

pub(crate) struct Contest {
    pub title: Title,
    /// `None` for a duel, which is never stored.
    id: Option<TournamentId>,
    tournament: Mutex<Tournament>,
    watchers: Mutex<HashMap<PlayerId, Arc<Mailbox>>>,
    /// Entries about one player share this, so their commits are grouped. Entries about everyone
    /// take it alone, so a move accepted before the clock ran out lands before the round closes.
    gate: RwLock<()>,
    /// Wakes the task that keeps the deadlines.
    pub(super) changed: Notify,
    version: AtomicU64,
}

impl Contest {
    pub(super) fn new(title: Title, id: Option<TournamentId>, tournament: Tournament) -> Arc<Self> {
        Arc::new(Self {
            title,
            id,
            tournament: Mutex::new(tournament),
            watchers: Mutex::default(),
            gate: RwLock::default(),
            changed: Notify::new(),
            version: AtomicU64::new(0),
        })
    }

    pub(crate) fn is_duel(&self) -> bool {
        self.id.is_none()
    }

    pub(crate) fn read<T>(&self, read: impl FnOnce(&Tournament) -> T) -> T {
        read(&self.tournament.lock())
    }

    /// Grows with every change, so that spectators can share a view until the next.
    pub(crate) fn version(&self) -> u64 {
        self.version.load(Ordering::Acquire)
    }

    pub(crate) fn is_ticking(&self) -> bool {
        self.read(|tournament| tournament.next_deadline(now()).is_some())
    }

    pub(crate) fn id(&self) -> Option<TournamentId> {
        self.id
    }

    /// Whether the contest has started and has rounds to come for the player.
    pub(super) fn is_playing(&self, player: PlayerId) -> bool {
        self.read(|tournament| tournament.phase().is_running() && tournament.holds(player))
    }

    pub(super) fn set_online(&self, player: PlayerId, mailbox: Option<&Arc<Mailbox>>) {
        self.tournament.lock().set_online(player, mailbox.is_some());
        match mailbox {
            Some(mailbox) => {
                self.watchers.lock().insert(player, mailbox.clone());
                mailbox.nudge();
            }
            None => drop(self.watchers.lock().remove(&player)),
        }
        self.note_change();
    }

    /// For a player who joins or leaves.
    pub(super) async fn record_for_one(
        &self,
        writer: &Writer,
        entry: Entry,
    ) -> Result<(), Refusal> {
        let _shared = self.gate.read().await;
        self.commit(writer, &entry).await
    }

    /// Returns the player's game as the act left it, if they have begun one.
    pub(super) async fn record_act(
        &self,
        writer: &Writer,
        player: PlayerId,
        round: u32,
        act: Act,
        by_bot: bool,
    ) -> Result<Option<Game>, Refusal> {
        let _shared = self.gate.read().await;
        let entry = self.read(|tournament| tournament.act(player, round, act, by_bot, now()));
        self.commit(writer, &entry).await?;
        Ok(self.read(|tournament| tournament.entrant(player)?.game(round).cloned()))
    }

    pub(super) async fn record_for_all(
        &self,
        writer: &Writer,
        entry: Entry,
    ) -> Result<(), Refusal> {
        let _alone = self.gate.write().await;
        self.commit(writer, &entry).await?;
        self.nudge_all();
        Ok(())
    }

    /// Opens or closes a round, or ends the contest, if that is still due once moves have landed.
    pub(super) async fn record_due(&self, writer: &Writer) -> Result<(), Refusal> {
        let due = || self.read(|tournament| tournament.due(now()));
        // Waiting for the gate holds up everyone's moves.
        if due().is_none() {
            return Ok(());
        }
        let _alone = self.gate.write().await;
        while let Some(entry) = due() {
            self.commit(writer, &entry).await?;
            self.nudge_all();
        }
        Ok(())
    }

    pub(super) fn pause(&self, reason: Pause) -> Result<(), Refusal> {
        self.tournament.lock().pause(reason, now())?;
        tracing::info!(tournament = %self.title, ?reason, "paused");
        self.nudge_all();
        Ok(())
    }

    pub(super) fn resume(&self) -> Result<(), Refusal> {
        self.tournament.lock().resume(now())?;
        self.nudge_all();
        Ok(())
    }

    /// A duel has no admin to resume it, so its clock runs on.
    pub(super) fn pause_if_unattended(&self) {
        if !self.is_duel() && self.is_ticking() && self.read(Tournament::is_unattended) {
            let _ = self.pause(Pause::NobodyOnline);
        }
    }

    pub(super) fn nudge_all(&self) {
        self.watchers.lock().values().for_each(|mailbox| mailbox.nudge());
        self.note_change();
    }

    pub(super) fn tell_others(&self, except: PlayerId, notice: Notice) {
        for (_, mailbox) in self.watchers.lock().iter().filter(|&(&player, _)| player != except) {
            mailbox.send(notice.clone());
        }
    }

    fn note_change(&self) {
        self.version.fetch_add(1, Ordering::Release);
        self.changed.notify_one();
    }

    async fn commit(&self, writer: &Writer, entry: &Entry) -> Result<(), Refusal> {
        self.read(|tournament| tournament.check(entry, now()))?;
        if let Some(tournament) = self.id {
            let saved = writer.write(Change::Entry { tournament, entry: entry.clone() }).await;
            saved.inspect_err(|_| drop(self.pause(Pause::WriteFailed)))?;
        }
        self.tournament.lock().apply(entry, now());
        self.note_change();
        Ok(())
    }
}

//! A tournament or duel that is shared between sessions: check, commit, apply, tell.

mod audience;

use std::collections::HashMap;
use std::pin::pin;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};
use std::time::Instant;

use parking_lot::Mutex;
use tokio::sync::{Notify, OwnedRwLockWriteGuard, RwLock};
use tokio::time::timeout;

use super::ratings::NewRatings;
use super::{Common, Summary};
use crate::games::Game;
use crate::hall::{Deed, Mailbox, calendar_now, now};
use crate::model::{Counts, PlayerId, Reader, Refusal, Title, TournamentId};
use crate::store::{Change, StoredTournament, Writer};
use crate::tournament::{Act, Entry, GuestList, Pause, Settings, Tournament};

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

    /// For a player who joins or leaves.
    pub(super) async fn record_for_one(
        &self,
        player: PlayerId,
        entry: Entry,
    ) -> Result<(), Refusal> {
        self.decide_for_one(player, |_| entry).await
    }

    async fn decide_for_one(
        &self,
        player: PlayerId,
        decide: impl FnOnce(&Tournament) -> Entry,
    ) -> Result<(), Refusal> {
        let shared = self.gate.read().await;
        let Some((table, _)) = self.read(|tournament| tournament.table_of(player)) else {
            return self.commit(&self.read(decide)).await;
        };
        let at_the_table = self.table_gates[table as usize % self.table_gates.len()].lock().await;
        self.commit(&self.read(decide)).await?;
        drop((at_the_table, shared));
        if self.is_duel() {
            // So that both go from the last move straight to the menu. It stores nothing, so it cannot fail.
            let _ = self.record_due().await;
        }
        self.nudge_the_table_of(player);
        Ok(())
    }

    /// Returns the player's game as the act left it, if they have begun one.
    pub(in crate::hall) async fn record_act(
        &self,
        player: PlayerId,
        round: u32,
        act: Act,
        by_bot: bool,
    ) -> Result<Option<Game>, Refusal> {
        self.decide_for_one(player, |tournament| tournament.act(player, round, act, by_bot, now()))
            .await?;
        Ok(self.read(|tournament| tournament.entrant(player)?.game(round).cloned()))
    }

    pub(crate) async fn record_for_all(&self, entry: Entry) -> Result<(), Refusal> {
        self.decide_for_all(|_| Ok(entry)).await
    }

    /// For an entry that depends on how things stand, which cannot change before it is applied.
    pub(crate) async fn decide_for_all(
        &self,
        decide: impl FnOnce(&Tournament) -> Result<Entry, Refusal>,
    ) -> Result<(), Refusal> {
        let _alone = self.gate.write().await;
        self.commit(&self.read(decide)?).await?;
        self.nudge_all();
        Ok(())
    }

    /// Opens or closes a round, or ends the contest, if that is still due once moves have landed.
    pub(super) async fn record_due(&self) -> Result<(), Refusal> {
        // A round of a game for two has to be dealt first, which is the deadline task's job.
        let needs_no_dealing = |entry: &Entry| *entry != Entry::RoundOpened || !self.is_for_two();
        let due = || self.read(|tournament| tournament.due(now())).filter(needs_no_dealing);
        // Waiting for the gate holds up everyone's moves, so it is taken only when needed.
        if due().is_none() {
            return Ok(());
        }
        let _alone = self.gate.write().await;
        while let Some(entry) = due() {
            self.commit(&entry).await?;
            self.nudge_all();
        }
        Ok(())
    }

    /// Keeps every other entry out, for a caller who commits one along with other changes.
    pub(in crate::hall) async fn hold_gate(&self) -> OwnedRwLockWriteGuard<()> {
        self.gate.clone().write_owned().await
    }

    /// The change that stores an entry, along with what a start or an end settles. A duel has none.
    pub(super) fn change_for(&self, entry: &Entry) -> Option<Change> {
        let tournament = self.id()?;
        let stored = Change::Entry { tournament, entry: entry.clone() };
        let settled = match entry {
            Entry::Started => Some(Change::Start { tournament, at: calendar_now() }),
            Entry::SettingsChanged(settings) => {
                Some(Change::LatestSettings { tournament, settings: Settings::clone(settings) })
            }
            _ => self
                .read(|one| one.ending_after(entry, now()))
                .map(|ending| Change::Ending { tournament, ending }),
        };
        Some(match settled {
            Some(settled) => Change::Together(vec![stored, settled]),
            None => stored,
        })
    }

    /// Applies an entry that has been checked and committed.
    pub(super) fn apply(&self, entry: &Entry) {
        let mut tournament = self.tournament.lock();
        tournament.apply(entry, now());
        if matches!(entry, Entry::RoundClosed | Entry::Ended)
            && let Some(board) = tournament.scoreboard_for(Reader::Public)
            && let Some(winner) = board.sole_winner()
        {
            // A casual game for two is void unless both began it.
            let is_void = self.is_duel()
                && tournament.settings().is_for_two()
                && board.standings().rows.iter().any(|row| row.played == 0);
            if !is_void {
                self.common.news.report(winner, self.victory(&tournament));
            }
        }
        drop(tournament);
        // Waking the deadline task would slow the move, and it will look again in time by itself.
        let game_goes_on =
            matches!(entry, Entry::Acted { act: Act::Judged(judged), .. } if judged.next.0 > 0.0);
        if self.is_duel() && game_goes_on && self.is_for_two() {
            self.version.store(next_version(), Ordering::Release);
        } else {
            self.note_change();
        }
    }

    fn victory(&self, tournament: &Tournament) -> Deed {
        if !self.is_duel() {
            Deed::WonTournament(self.title.clone())
        } else if tournament.settings().is_for_two() {
            Deed::WonAt(tournament.settings().game_of(1))
        } else {
            Deed::WonDuel
        }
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

    async fn commit(&self, entry: &Entry) -> Result<(), Refusal> {
        self.read(|tournament| tournament.check(entry, now()))?;
        let ratings = self.ratings_after(entry);
        let changes: Vec<Change> = self
            .change_for(entry)
            .into_iter()
            .chain(ratings.as_ref().map(|new| new.change()))
            .collect();
        if !changes.is_empty() {
            self.save(&self.common.writer, Change::Together(changes)).await?;
        }
        ratings.into_iter().for_each(|new| self.common.ratings.keep(new));
        self.apply(entry);
        Ok(())
    }

    /// `None` unless the entry ends a rated game.
    fn ratings_after(&self, entry: &Entry) -> Option<NewRatings> {
        if !self.guests.is_empty() {
            return None;
        }
        let (players, outcome) = self.read(|tournament| tournament.result_after(entry))?;
        let game = self.read(|tournament| tournament.settings().game_of(tournament.round()));
        self.common.ratings.after(game.name(), players, outcome)
    }

    /// The clock must not run while moves cannot be saved. If the write stalls or fails, the clock
    /// goes back to when it began, and stays there until the disk works again.
    async fn save(&self, writer: &Writer, change: Change) -> Result<(), Refusal> {
        let began = now();
        let mut write = pin!(writer.write(change));
        let stop_the_clock = || self.pause_as_of(Pause::WriteFailed, began);
        match timeout(Writer::STALL, &mut write).await {
            Ok(Ok(())) => Ok(()),
            Ok(Err(refusal)) => {
                let _ = stop_the_clock();
                Err(refusal)
            }
            Err(_stalled) => {
                let _ = stop_the_clock();
                write.await
            }
        }
    }
}

fn next_version() -> u64 {
    LAST_VERSION.fetch_add(1, Ordering::Relaxed) + 1
}

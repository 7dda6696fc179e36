//! How an entry reaches a contest: take a gate, check it, commit it, and only then apply it.

use std::pin::pin;
use std::sync::atomic::Ordering;

use tokio::sync::OwnedRwLockWriteGuard;
use tokio::time::timeout;

use super::{Contest, next_version};
use crate::games::Game;
use crate::hall::contests::ratings::NewRatings;
use crate::hall::{Deed, calendar_now, now};
use crate::model::{PlayerId, Reader, Refusal};
use crate::store::{Change, Writer};
use crate::tournament::{Act, Entry, Pause, Settings, Tournament};

impl Contest {
    /// For a player who joins or leaves.
    pub(in crate::hall::contests) async fn record_for_one(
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
    pub(in crate::hall::contests) async fn record_due(&self) -> Result<(), Refusal> {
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
    pub(in crate::hall::contests) fn change_for(&self, entry: &Entry) -> Option<Change> {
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
    pub(in crate::hall::contests) fn apply(&self, entry: &Entry) {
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
        if self.is_duel() && entry.is_a_move_with_more_to_come() && self.is_for_two() {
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

//! Finished tournaments, which stay in the database until someone asks for one.

use std::sync::Arc;

use tokio::sync::OwnedMutexGuard;

use super::lobby::Found;
use super::{Contest, Contests};
use crate::hall::now;
use crate::model::{Name, PlayerId, Refusal, Title};
use crate::store::{Change, Database, Placing, StoreError};
use crate::tournament::Entry;

impl Contests {
    /// A finished tournament is read back from the database, unless it has been lately.
    pub(crate) async fn find(&self, title: &Title) -> Result<Arc<Contest>, Refusal> {
        if let Found::InMemory(contest) = self.lobby().find(title)? {
            return Ok(contest);
        }
        let turn = self.archive_gate.clone().lock_owned().await;
        // Whoever had the turn before may have read this very one.
        let id = match self.lobby().find(title)? {
            Found::InMemory(contest) => return Ok(contest),
            Found::Stored(id) => id,
        };
        let (stored, _turn) =
            self.read(turn, move |database| database.tournament(id, now())).await?;
        let contest = Contest::stored(stored.ok_or(Refusal::UnknownTournament)?, &self.writer);
        self.lobby().keep_at_hand(contest.clone());
        Ok(contest)
    }

    /// The player's place in each finished tournament.
    pub(in crate::hall) async fn placings(
        &self,
        player: PlayerId,
    ) -> Result<Vec<Placing>, Refusal> {
        if !self.lobby().has_finished_any() {
            return Ok(Vec::new());
        }
        let turn = self.archive_gate.clone().lock_owned().await;
        Ok(self.read(turn, move |database| database.placings(player)).await?.0)
    }

    /// The deleted accounts that ever had this name in a tournament.
    pub(in crate::hall) async fn deleted_entrants(
        &self,
        name: &Name,
    ) -> Result<Vec<PlayerId>, Refusal> {
        let name = name.clone();
        let turn = self.archive_gate.clone().lock_owned().await;
        Ok(self.read(turn, move |database| database.deleted_entrants(&name)).await?.0)
    }

    /// Shows a name that has been committed in every contest that is in memory.
    pub(in crate::hall) async fn apply_rename(&self, player: PlayerId, name: &Name) {
        // A read that began before the commit ends first, and is then among those let go of.
        let _turn = self.archive_gate.lock().await;
        let mut lobby = self.lobby();
        lobby.let_go_of_finished();
        for contest in lobby.in_use() {
            contest.apply(&Entry::Renamed { player, name: name.clone() });
        }
    }

    /// One that is not over is cancelled first, so that its entrants are told.
    pub(crate) async fn delete(&self, title: &Title) -> Result<(), Refusal> {
        let _naming = self.naming_gate.lock().await;
        let found = self.lobby().find(title)?;
        if let Found::InMemory(contest) = found {
            match contest.record_for_all(Entry::Cancelled).await {
                Ok(()) | Err(Refusal::TournamentOver) => {}
                Err(refusal) => return Err(refusal),
            }
        }
        let _turn = self.archive_gate.lock().await;
        self.writer.write(Change::DeleteTournament(title.clone())).await?;
        self.lobby().unlist(title);
        Ok(())
    }

    /// The turn goes with the read, so that there is one at a time even if a caller gives up.
    async fn read<T: Send + 'static>(
        &self,
        turn: OwnedMutexGuard<()>,
        read: impl FnOnce(&Database) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<(T, OwnedMutexGuard<()>), Refusal> {
        let folder = self.folder.clone();
        let reading = tokio::task::spawn_blocking(move || {
            (Database::open_read_only(&folder).and_then(|database| read(&database)), turn)
        });
        match reading.await {
            Ok((Ok(value), turn)) => Ok((value, turn)),
            Ok((Err(cause), _)) => {
                tracing::error!(%cause, "cannot read past tournaments");
                Err(Refusal::Failed)
            }
            Err(_panicked) => Err(Refusal::Failed),
        }
    }
}

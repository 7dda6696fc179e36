//! Finished tournaments, which stay in the database until someone asks for one.

use std::sync::Arc;

use super::lobby::Found;
use super::{Contest, Contests};
use crate::hall::now;
use crate::model::{ChallengeEnd, Name, PlayerId, Reader, Refusal, Title};
use crate::store::{Change, Database, DeletedEntrant, Placing, StoreError};
use crate::tournament::{Entry, Tournament};

impl Contests {
    pub(crate) async fn find_for(
        &self,
        reader: Reader,
        title: &Title,
    ) -> Result<Arc<Contest>, Refusal> {
        let contest = self.find(title).await?;
        if contest.is_known_to(reader) { Ok(contest) } else { Err(Refusal::UnknownTournament) }
    }

    /// A finished tournament is read back from the database, unless it has been lately.
    pub(in crate::hall) async fn find(&self, title: &Title) -> Result<Arc<Contest>, Refusal> {
        if let Found::InMemory(contest) = self.lobby().find(title)? {
            return Ok(contest);
        }
        let _turn = self.archive_gate.lock().await;
        // Another request may have read the same tournament while this one waited.
        let id = match self.lobby().find(title)? {
            Found::InMemory(contest) => return Ok(contest),
            Found::Stored(id) => id,
        };
        let stored = self.read(move |database| database.tournament(id, now())).await?;
        let contest =
            Contest::stored(stored.ok_or(Refusal::UnknownTournament)?, &self.writer, &self.news);
        self.lobby().cache(contest.clone());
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
        self.read(move |database| database.placings(player)).await
    }

    /// The deleted accounts that ever had this name in a tournament.
    pub(in crate::hall) async fn deleted_entrants(
        &self,
        name: &Name,
    ) -> Result<Vec<DeletedEntrant>, Refusal> {
        let name = name.clone();
        self.read(move |database| database.deleted_entrants(&name)).await
    }

    /// Shows a name that has been committed in every contest that is in memory.
    pub(in crate::hall) async fn apply_rename(&self, player: PlayerId, name: &Name) {
        // A tournament that is being read just now may still have the old name. Waiting for that
        // read to finish means that clearing the cache removes it too.
        let _turn = self.archive_gate.lock().await;
        let mut lobby = self.lobby();
        lobby.clear_cache();
        // A challenge would carry the old name into its duel.
        lobby.end_challenges(ChallengeEnd::Withdrawn, |challenge| challenge.involves(player));
        for contest in lobby.in_use() {
            contest.apply(&Entry::Renamed { player, name: name.clone() });
        }
    }

    /// The entrants of one that is not over are told that it is cancelled.
    pub(crate) async fn delete(&self, title: &Title) -> Result<(), Refusal> {
        let _naming = self.naming_gate.lock().await;
        let contest = self.find(title).await?;
        let _no_entries = contest.hold_gate().await;
        let _turn = self.archive_gate.lock().await;
        self.writer.write(Change::DeleteTournament(title.clone())).await?;
        if !contest.read(Tournament::phase).is_over() {
            contest.apply(&Entry::Cancelled);
            contest.nudge_all();
        }
        self.lobby().unlist(title);
        Ok(())
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Database) -> Result<T, StoreError> + Send + 'static,
    ) -> Result<T, Refusal> {
        let permit = self.readers.clone().acquire_owned().await;
        let folder = self.folder.clone();
        let reading = tokio::task::spawn_blocking(move || {
            // A read cannot be stopped, so it keeps its permit even if the caller gives up.
            let _permit = permit;
            read(&Database::open_read_only(&folder)?)
        });
        reading.await.map_err(|_panicked| Refusal::Failed)?.map_err(|cause| {
            tracing::error!(%cause, "cannot read past tournaments");
            Refusal::Failed
        })
    }
}

//! Finished tournaments, which stay in the database until someone asks for one.

use std::sync::Arc;

use super::lobby::Found;
use super::{Contest, Contests};
use crate::hall::readers::Lane;
use crate::hall::{Deed, now};
use crate::model::{ChallengeEnd, Counts, Name, PlayerId, Reader, Refusal, Title, TournamentId};
use crate::store::{DeletedEntrant, Placing};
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
        let turn = self.readers.turn(Lane::WholeClass).await?;
        loop {
            let changes_so_far = self.lobby().changes_to_the_archive;
            // Another request may have read the same tournament while this one waited.
            let id = match self.lobby().find(title)? {
                Found::InMemory(contest) => return Ok(contest),
                Found::Stored(id) => id,
            };
            let stored = turn.read(move |database| database.tournament(id, now())).await?;
            let contest = Contest::stored(stored.ok_or(Refusal::UnknownTournament)?, &self.common);
            let mut lobby = self.lobby();
            if lobby.changes_to_the_archive == changes_so_far {
                lobby.cache(contest.clone());
                return Ok(contest);
            }
        }
    }

    /// For what only a tournament that is not over can do, which needs no read.
    pub(crate) fn find_unfinished(&self, title: &Title) -> Result<Arc<Contest>, Refusal> {
        match self.lobby().find(title)? {
            Found::InMemory(contest) if !contest.read(Tournament::phase).is_over() => Ok(contest),
            _ => Err(Refusal::TournamentOver),
        }
    }

    /// The player's place in each finished tournament.
    pub(in crate::hall) async fn placings(
        &self,
        player: PlayerId,
    ) -> Result<Vec<Placing>, Refusal> {
        if !self.lobby().has_finished_any() {
            return Ok(Vec::new());
        }
        self.readers.read(Lane::OnePlayer, move |database| database.placings(player)).await
    }

    /// The deleted accounts that ever had this name in a tournament.
    pub(in crate::hall) async fn deleted_entrants(
        &self,
        name: &Name,
    ) -> Result<Vec<DeletedEntrant>, Refusal> {
        let name = name.clone();
        self.readers.read(Lane::WholeClass, move |database| database.deleted_entrants(&name)).await
    }

    /// Shows a name that has been committed in every contest that is in memory.
    pub(in crate::hall) fn apply_rename(&self, player: PlayerId, name: &Name) {
        let mut lobby = self.lobby();
        lobby.clear_cache();
        lobby.stop_waiting(player);
        // A challenge would carry the old name into its duel.
        lobby.end_challenges(ChallengeEnd::Withdrawn, |challenge| challenge.involves(player));
        for contest in lobby.in_use() {
            contest.apply(&Entry::Renamed { player, name: name.clone() });
        }
    }

    /// Shows what a tournament counts for, once that has been committed.
    pub(in crate::hall) fn set_counts(&self, id: TournamentId, counts: Counts) {
        let mut lobby = self.lobby();
        for contest in lobby.in_use().iter().filter(|contest| contest.id() == Some(id)) {
            contest.set_counts(counts.clone());
        }
        if let Some(title) = lobby.set_counts_if_finished(id, &counts)
            && counts.is_marked()
        {
            self.common.news.retract(&Deed::WonTournament(title));
        }
    }

    /// For a deletion that has been committed. The entrants of a tournament that is not over are
    /// told that it is cancelled.
    pub(in crate::hall) fn apply_deletion(&self, title: &Title) {
        if let Ok(contest) = self.find_unfinished(title) {
            contest.apply(&Entry::Cancelled);
            contest.nudge_all();
        }
        self.lobby().unlist(title);
    }
}

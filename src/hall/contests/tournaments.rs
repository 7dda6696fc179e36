//! Creating, running and listing tournaments.

use std::sync::Arc;

use super::lobby::Found;
use super::{Contest, Contests, Summary};
use crate::model::{PlayerId, Reader, Refusal, Title, TournamentId};
use crate::store::StoredTournament;
use crate::tournament::{Entry, Phase, Tournament};

impl Contests {
    pub(in crate::hall) fn take_next_id(&self) -> TournamentId {
        self.lobby().take_next_id()
    }

    /// Opens a new tournament, which has been committed, for entries.
    pub(in crate::hall) fn add(self: &Arc<Self>, stored: StoredTournament) -> Summary {
        let contest = Contest::stored(stored, &self.common);
        self.lobby().add(contest.clone());
        self.start_deadline_task(contest.clone());
        contest.summary()
    }

    /// The tournaments that are not over, oldest first.
    pub(in crate::hall) fn live(&self) -> Vec<Arc<Contest>> {
        self.lobby().live.clone()
    }

    pub(in crate::hall) fn unfinished_and_marked(&self) -> Vec<Title> {
        self.live()
            .iter()
            .filter(|contest| contest.is_marked())
            .map(|contest| contest.title.clone())
            .collect()
    }

    pub(in crate::hall) async fn start(&self, contest: &Contest) -> Result<(), Refusal> {
        contest.record_for_all(Entry::Started).await?;
        let entrants: Vec<PlayerId> = contest.read(|one| one.players().collect());
        for player in entrants {
            self.stop_waiting(player);
            self.cancel_duel_of(player).await;
        }
        contest.pause_if_unattended();
        Ok(())
    }

    /// Cancelled ones are left out.
    pub(crate) fn newest_first(&self, reader: Reader) -> Vec<Summary> {
        self.lobby().summaries(reader)
    }

    /// The same, except that those which finished in an earlier season come last.
    pub(crate) fn summaries(&self, reader: Reader) -> Vec<Summary> {
        let season = self.lobby().season.clone();
        let mut summaries = self.newest_first(reader);
        summaries.sort_by_key(|one| one.progress.phase.is_over() && one.season != season);
        summaries
    }

    /// Newest first.
    pub(crate) fn unfinished(&self) -> Vec<Summary> {
        self.lobby().live.iter().rev().map(|contest| contest.summary()).collect()
    }

    /// `None` if it was cancelled or deleted.
    pub(crate) fn phase_of(&self, title: &Title) -> Option<Phase> {
        Some(match self.lobby().find(title).ok()? {
            Found::InMemory(contest) => contest.read(Tournament::phase),
            Found::Stored(_) => Phase::Finished,
        })
    }

    /// Whether the tournaments that take entries, or their options, differ from the last time that
    /// this was asked. Comparing catches every cause: a command, a deadline or a deletion.
    pub(in crate::hall) fn have_openings_changed(&self) -> bool {
        let mut lobby = self.lobby();
        let mut openings = Vec::new();
        for contest in &lobby.live {
            let settings = contest.read(|one| one.takes_entries().then(|| one.settings().clone()));
            openings.extend(settings.map(|settings| (contest.title.clone(), settings)));
        }
        let earlier = lobby.openings.replace(openings);
        earlier != lobby.openings
    }

    pub(in crate::hall) fn has_unfinished(&self) -> bool {
        !self.lobby.lock().live.is_empty()
    }

    /// A tournament belongs to the season in which it starts, so those that are waiting go on into it.
    pub(in crate::hall) fn begin_season(&self, season: Title) {
        for contest in
            self.live().iter().filter(|contest| contest.read(Tournament::phase) == Phase::Open)
        {
            contest.move_to_season(season.clone());
        }
        self.lobby().season = season;
    }
}

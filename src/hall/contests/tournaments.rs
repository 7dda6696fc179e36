//! Creating, running and listing tournaments.

use std::sync::Arc;

use super::lobby::Found;
use super::{Contest, Contests, Summary};
use crate::model::{PlayerId, Reader, Refusal, Timestamp, Title};
use crate::store::{Change, StoredTournament};
use crate::tournament::{Entry, Options, Phase, Seed, Settings, Tournament};

impl Contests {
    pub(in crate::hall) async fn create(
        self: &Arc<Self>,
        name: Title,
        settings: Settings,
    ) -> Result<Summary, Refusal> {
        let _gate = self.naming_gate.lock().await;
        self.check_new(&name, &settings, false)?;
        let id = self.lobby().take_next_id();
        let seed = Seed::from_bytes(rand::random());
        let tournament = Tournament::new(settings.clone(), seed.clone());
        let at = Timestamp::now();
        self.writer
            .write(Change::Tournament { id, name: name.clone(), settings, seed, at })
            .await?;

        let season = self.lobby().season.clone();
        let contest = Contest::stored(
            StoredTournament { id, name, season, tournament },
            &self.writer,
            &self.news,
        );
        self.lobby().add(contest.clone());
        self.start_deadline_task(contest.clone());
        Ok(contest.summary())
    }

    /// Without `may_recount`, what it counts for is fixed once it has started.
    pub(crate) async fn change_options(
        &self,
        title: &Title,
        options: &Options,
        may_recount: bool,
    ) -> Result<Summary, Refusal> {
        let _naming = self.naming_gate.lock().await;
        let contest = self.find(title).await?;
        let before = contest.summary();
        let after = contest.read(|tournament| tournament.changed_by(options))?;
        let recounts = after.counts != before.settings.counts;
        if recounts {
            self.check_item(title, &before.season, &after, false)?;
        }
        contest
            .decide_for_all(|tournament| {
                if recounts && !may_recount && tournament.phase() != Phase::Open {
                    return Err(Refusal::NotForStaff);
                }
                tournament.change_options(options)
            })
            .await?;
        self.relist(&contest).await;
        if may_recount {
            self.take_make_ups_along(title, &before.settings).await?;
        }
        self.take_excuses_along(title, &before.settings).await?;
        Ok(contest.summary())
    }

    /// For a tournament whose options have changed.
    pub(super) async fn relist(&self, contest: &Arc<Contest>) {
        // A copy that is being read back just now may have the old options.
        let _turn = self.archive_gate.lock().await;
        self.lobby().refresh(contest);
    }

    /// Those that are not over.
    pub(in crate::hall) fn make_ups(&self) -> Vec<Arc<Contest>> {
        let is_a_make_up =
            |contest: &&Arc<Contest>| contest.read(|one| one.settings().counts.is_a_make_up());
        self.lobby().live.iter().filter(is_a_make_up).cloned().collect()
    }

    pub(crate) async fn start(&self, contest: &Contest) -> Result<(), Refusal> {
        contest.record_for_all(Entry::Started).await?;
        contest.move_to_season(self.lobby().season.clone());
        let entrants: Vec<PlayerId> = contest.read(|one| one.players().collect());
        for player in entrants {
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

    pub(in crate::hall) fn begin_season(&self, season: Title) {
        self.lobby().season = season;
    }
}

//! Creating, running and listing tournaments.

use std::sync::Arc;

use super::{Contest, Contests, Summary};
use crate::model::{Name, PlayerId, Refusal, Timestamp, Title};
use crate::store::{Change, StoredTournament};
use crate::tournament::{Entry, Pause, Phase, Seed, Settings, Tournament};

/// What an admin can tell a tournament to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Control {
    Start,
    Pause,
    Resume,
    End,
    Cancel,
}

impl Contests {
    pub(in crate::hall) async fn create(
        self: &Arc<Self>,
        name: Title,
        settings: Settings,
    ) -> Result<Summary, Refusal> {
        let _gate = self.naming_gate.lock().await;
        if self.find(&name).is_ok() {
            return Err(Refusal::TitleTaken);
        }
        let id = self.lobby.lock().next_id();
        let seed = Seed::from_bytes(rand::random());
        let tournament = Tournament::new(settings.clone(), seed.clone());
        let at = Timestamp::now();
        self.writer
            .write(Change::Tournament { id, name: name.clone(), settings, seed, at })
            .await?;

        let contest = Contest::stored(StoredTournament { id, name, tournament }, &self.writer);
        self.lobby.lock().add(contest.clone());
        self.start_deadline_task(contest.clone());
        Ok(contest.summary())
    }

    pub(crate) async fn control(
        &self,
        title: &Title,
        control: Control,
    ) -> Result<Summary, Refusal> {
        let contest = self.find(title)?;
        match control {
            Control::Start => {
                contest.record_for_all(Entry::Started).await?;
                let entrants: Vec<PlayerId> = contest.read(|one| one.players().collect());
                for player in entrants {
                    self.cancel_duel_of(player).await;
                }
            }
            Control::Pause => contest.pause(Pause::Admin)?,
            Control::Resume => contest.resume()?,
            Control::End => contest.record_for_all(Entry::Ended).await?,
            Control::Cancel => contest.record_for_all(Entry::Cancelled).await?,
        }
        contest.pause_if_unattended();
        Ok(contest.summary())
    }

    pub(crate) async fn remove_entrant(&self, title: &Title, name: &Name) -> Result<(), Refusal> {
        let contest = self.find(title)?;
        let player = contest.read(|one| one.player_named(name)).ok_or(Refusal::NotAnEntrant)?;
        contest.record_for_all(Entry::Removed { player }).await
    }

    pub(crate) fn find(&self, title: &Title) -> Result<Arc<Contest>, Refusal> {
        self.lobby.lock().find(title)
    }

    /// Newest first, without the cancelled ones.
    pub(crate) fn summaries(&self) -> Vec<Summary> {
        let tournaments = self.lobby.lock().tournaments.clone();
        let summaries = tournaments.iter().rev().map(|contest| contest.summary());
        summaries.filter(|summary| summary.progress.phase != Phase::Cancelled).collect()
    }

    /// Each finished tournament of the player's, with their place and the number of entrants.
    pub(in crate::hall) fn places_of(&self, player: PlayerId) -> Vec<(Title, usize, usize)> {
        let tournaments = self.lobby.lock().tournaments.clone();
        let mut places = Vec::new();
        for contest in tournaments {
            contest.read(|tournament| {
                if tournament.phase() == Phase::Finished
                    && tournament.closed_rounds() > 0
                    && let Some(standing) = tournament.standings().of(player)
                {
                    let entrants = tournament.standings().rows.len();
                    places.push((contest.title.clone(), standing.place, entrants));
                }
            });
        }
        places
    }
}

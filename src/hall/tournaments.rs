//! Creating, running, entering and playing tournaments.

use std::sync::Arc;

use super::{Contest, Hall, Visit, now};
use crate::games::Game;
use crate::model::{Name, Notice, Outcome, PlayerId, Refusal, Timestamp, Title};
use crate::store::Change;
use crate::tournament::{Act, Entry, Pause, Phase, Progress, Seed, Settings, Tournament};

#[derive(Clone, Debug)]
pub struct Summary {
    pub title: Title,
    pub settings: Settings,
    pub progress: Progress,
}

/// What an admin can tell a tournament to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Order {
    Start,
    Pause,
    Resume,
    End,
    Cancel,
}

impl Contest {
    pub(crate) fn summary(&self) -> Summary {
        self.read(|tournament| Summary {
            title: self.title.clone(),
            settings: tournament.settings().clone(),
            progress: tournament.progress(now()),
        })
    }
}

impl Hall {
    pub(crate) async fn create_tournament(
        self: &Arc<Self>,
        title: Title,
        settings: Settings,
    ) -> Result<Summary, Refusal> {
        let _gate = self.admin_gate.lock().await;
        if self.tournament(&title).is_ok() {
            return Err(Refusal::TitleTaken);
        }
        let (id, seed) = (self.lobby.lock().next_id(), Seed::from_bytes(rand::random()));
        let tournament = Tournament::new(settings.clone(), seed.clone());
        let (name, at) = (title.clone(), Timestamp::now());
        self.writer.write(Change::Tournament { id, name, settings, seed, at }).await?;
        let contest = self.lobby.lock().add(title.clone(), id, tournament);
        self.keep(contest.clone());
        self.room.broadcast(Notice::TournamentCreated(title), None);
        Ok(contest.summary())
    }

    pub(crate) async fn order(&self, title: &Title, order: Order) -> Result<Summary, Refusal> {
        let contest = self.tournament(title)?;
        match order {
            Order::Start => {
                contest.record_for_all(&self.writer, Entry::Started).await?;
                for player in contest.read(|tournament| tournament.players().collect::<Vec<_>>()) {
                    self.cancel_duel_of(player).await;
                }
            }
            Order::Pause => contest.pause(Pause::Admin)?,
            Order::Resume => contest.resume()?,
            Order::End => contest.record_for_all(&self.writer, Entry::Ended).await?,
            Order::Cancel => contest.record_for_all(&self.writer, Entry::Cancelled).await?,
        }
        contest.pause_if_unattended();
        Ok(contest.summary())
    }

    pub(crate) async fn remove_entrant(&self, title: &Title, name: &Name) -> Result<(), Refusal> {
        let contest = self.tournament(title)?;
        let player = contest.read(|t| t.player_named(name)).ok_or(Refusal::NotAnEntrant)?;
        contest.record_for_all(&self.writer, Entry::Removed { player }).await
    }

    pub(crate) fn tournament(&self, title: &Title) -> Result<Arc<Contest>, Refusal> {
        self.lobby.lock().find(title)
    }

    /// Newest first, without the cancelled ones.
    pub(crate) fn tournaments(&self) -> Vec<Summary> {
        let tournaments = self.lobby.lock().tournaments.clone();
        let summaries = tournaments.iter().rev().map(|contest| contest.summary());
        summaries.filter(|summary| summary.progress.phase != Phase::Cancelled).collect()
    }

    /// The tournaments that would let the player in, oldest first.
    pub(crate) fn joinable(&self, visit: &Visit) -> Vec<Title> {
        let lobby = self.lobby.lock();
        let open =
            lobby.live.iter().filter(|contest| contest.read(|t| t.invites(visit.id, &visit.name)));
        open.map(|contest| contest.title.clone()).collect()
    }

    /// With no title, joins the only tournament that takes entries.
    pub(crate) async fn join(
        &self,
        visit: &Visit,
        title: Option<Title>,
    ) -> Result<Arc<Contest>, Refusal> {
        let _gate = self.gate_for(visit).await?;
        let entered = self.lobby.lock().tournament_of(visit.id);
        let entered = entered.filter(|contest| contest.read(|t| t.holds(visit.id)));
        let contest = match (entered, title) {
            (Some(entered), Some(title)) if entered.title != title => {
                return Err(Refusal::AlreadyEntered(entered.title.clone()));
            }
            // Asking twice is no mistake: a script may join each time that it connects.
            (Some(entered), _) => return Ok(entered),
            (None, Some(title)) => self.tournament(&title)?,
            (None, None) => self.only_one_to_join(visit)?,
        };
        let entry = Entry::Joined { player: visit.id, name: visit.name.clone() };
        contest.record_for_one(&self.writer, entry).await?;
        self.lobby.lock().seat(visit.id, &contest, &visit.mailbox);
        if contest.is_playing(visit.id) {
            self.cancel_duel_of(visit.id).await;
        }
        Ok(contest)
    }

    /// Leaves the player's duel or, if they are in none, their tournament.
    pub(crate) async fn withdraw(&self, visit: &Visit) -> Result<(), Refusal> {
        let _gate = self.gate_for(visit).await?;
        let contest = self.contest_of(visit).filter(|contest| contest.read(|t| t.holds(visit.id)));
        let contest = contest.ok_or(Refusal::NotEntered)?;
        contest.record_for_one(&self.writer, Entry::Left { player: visit.id }).await?;
        // So that the last to leave is not then invited to join. The keeper sees to a failure.
        let _ = contest.record_due(&self.writer).await;
        if contest.is_duel() {
            contest.tell_others(visit.id, Notice::OpponentLeft(visit.name.clone()));
        }
        visit.mailbox.nudge();
        Ok(())
    }

    /// Returns the player's game as the act left it, if they have begun one.
    pub(crate) async fn act(
        &self,
        visit: &Visit,
        contest: &Contest,
        round: u32,
        act: Act,
        by_bot: bool,
    ) -> Result<Option<Game>, Refusal> {
        let _gate = self.gate_for(visit).await?;
        let game = contest.record_act(&self.writer, visit.id, round, act, by_bot).await?;
        let forfeit = (act == Act::Forfeit).then_some(Outcome::Lost);
        if let Some(game) = &game
            && let Some(outcome) = game.outcome().or(forfeit)
        {
            self.metrics.tournament_game(game.kind(), outcome);
            self.players.update(visit.id, |player| player.last_game = Some(game.clone().into()))?;
        }
        Ok(game)
    }

    /// The contest that the player's session should be showing.
    pub(crate) fn contest_of(&self, visit: &Visit) -> Option<Arc<Contest>> {
        let lobby = self.lobby.lock();
        lobby.duel_of(visit.id).or_else(|| lobby.tournament_of(visit.id))
    }

    /// Says that the player has been shown the end of their part in a contest.
    pub(crate) fn release(&self, visit: &Visit, contest: &Arc<Contest>) {
        if visit.mailbox.close_reason().is_none() {
            self.lobby.lock().release(visit.id, contest);
        }
    }

    pub(super) async fn remove_from_contests(&self, player: PlayerId) -> Result<(), Refusal> {
        self.cancel_duel_of(player).await;
        let live = self.lobby.lock().live.clone();
        for contest in live {
            match contest.record_for_all(&self.writer, Entry::Removed { player }).await {
                Ok(()) | Err(Refusal::NotAnEntrant | Refusal::TournamentOver) => {}
                Err(refusal) => return Err(refusal),
            }
            self.lobby.lock().release(player, &contest);
        }
        Ok(())
    }

    fn only_one_to_join(&self, visit: &Visit) -> Result<Arc<Contest>, Refusal> {
        match &self.joinable(visit)[..] {
            // The newest can say why not or, if it is a knockout, take back one who left it.
            [] => self.lobby.lock().live.last().cloned().ok_or(Refusal::NoTournament),
            [title] => self.tournament(title),
            titles => Err(Refusal::WhichTournament(titles.to_vec())),
        }
    }
}

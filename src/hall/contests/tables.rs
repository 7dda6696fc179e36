//! Games for two: finding an opponent, dealing a round's tables, and finding one to watch.

use std::sync::Arc;

use super::{Contest, Contests, Lobby};
use crate::games::Opponent;
use crate::hall::{Deed, Visit, now};
use crate::model::{GameKind, PlayerId, Refusal};
use crate::tournament::{Applicant, Entry, Pause, Seating, TableView, Tournament};

/// Someone at the menu, who will play whoever next asks for the same game.
pub(super) struct Waiting {
    pub visit: Visit,
    applicant: Applicant,
    game: GameKind,
}

impl Lobby {
    pub(super) fn stop_waiting(&mut self, player: PlayerId) {
        for gone in self.waiting.extract_if(.., |one| one.visit.id == player) {
            self.news.retract(&Deed::Waiting(gone.game));
            self.openings = None;
        }
    }
}

impl Contests {
    /// Seats the player with whoever is waiting, who moves first and is returned. Otherwise they wait.
    pub(in crate::hall) async fn pair_or_wait(
        self: &Arc<Self>,
        visit: &Visit,
        applicant: Applicant,
        game: GameKind,
    ) -> Result<Option<PlayerId>, Refusal> {
        let (contest, opponent) = {
            let mut lobby = self.lobby.lock();
            if visit.mailbox.close_reason().is_some() {
                return Err(Refusal::Closing);
            } else if lobby.playing_in(visit.id).is_some() {
                return Err(Refusal::InTournament);
            }
            lobby.stop_waiting(visit.id);
            let Some(other) = lobby.waiting.iter().find(|one| one.game == game) else {
                lobby.waiting.push(Waiting { visit: visit.clone(), applicant, game });
                lobby.openings = None;
                self.common.news.report(visit.id, Deed::Waiting(game));
                return Ok(None);
            };
            let (other, applicants) = (other.visit.clone(), [other.applicant.clone(), applicant]);
            (
                self.start_duel(&mut lobby, [&other, visit], applicants, Some(game), other.id),
                other.id,
            )
        };
        // The deadline task would do this too, but only after the player had been shown the menu again.
        self.deal_the_tables(&contest).await;
        Ok(Some(opponent))
    }

    pub(crate) fn stop_waiting(&self, player: PlayerId) {
        self.lobby.lock().stop_waiting(player);
    }

    pub(crate) fn game_awaited_by(&self, player: PlayerId) -> Option<GameKind> {
        self.lobby.lock().waiting.iter().find(|one| one.visit.id == player).map(|one| one.game)
    }

    /// Pairs the entrants, solves each table's deal, and only then starts their clocks.
    pub(super) async fn deal_the_tables(&self, contest: &Contest) {
        let (round, kind, tables) = contest
            .read(|one| (one.round(), one.settings().game_of(one.round()), one.next_tables()));
        let mut seatings = Vec::new();
        for (first, second, draws) in tables {
            let mut opening = None;
            if second.is_some() {
                match self.common.solver.deal(kind, draws, Opponent::Person).await {
                    Ok(game) => opening = game.opening(),
                    Err(Refusal::ScriptFailed) if contest.is_duel() => {
                        return drop(contest.record_for_all(Entry::Cancelled).await);
                    }
                    Err(Refusal::ScriptFailed) => return drop(contest.pause(Pause::ScriptFailed)),
                    Err(_) => return,
                }
            }
            seatings.push(Seating { first, second: second.zip(opening) });
        }
        let is_still_due =
            |one: &Tournament| one.round() == round && one.due(now()) == Some(Entry::RoundOpened);
        // If it is not, or cannot be stored, the deadline task sees what is due instead.
        let _ = contest
            .decide_for_all(|one| {
                is_still_due(one).then_some(Entry::Paired(seatings)).ok_or(Refusal::AlreadyStarted)
            })
            .await;
    }

    /// Some of those that are under way, with a tournament's first.
    pub(crate) fn games_in_play(&self, most: usize) -> Vec<TableView> {
        let mut contests = self.lobby.lock().in_use();
        contests.sort_by_key(|contest| contest.is_duel());
        let tables = contests.iter().flat_map(|contest| contest.read(|one| one.tables(usize::MAX)));
        tables.filter(|table| table.result.is_none()).take(most).collect()
    }

    /// Has the watcher nudged at each change in the player's game. Returns the contest, and the game as it stands.
    pub(in crate::hall) fn watch(
        &self,
        watcher: &Visit,
        player: PlayerId,
    ) -> Option<(Arc<Contest>, TableView)> {
        let contest = self.playing_in(player)?;
        contest.add_spectator(player, &watcher.mailbox);
        let table = contest
            .read(|one| one.table_view(player, one.round()))
            .filter(|table| table.result.is_none())?;
        Some((contest, table))
    }

    /// For a guest who cannot come back, so that their opponent need not wait.
    pub(in crate::hall) async fn forget_guest(&self, guest: &Visit) {
        let Some(duel) = self.lobby.lock().duel_of(guest.id) else { return };
        // It may be over already.
        let _ = self.withdraw(guest).await;
        self.lobby.lock().release(guest.id, &duel);
    }
}

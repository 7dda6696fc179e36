//! A player's part in a contest. Each step holds the player's gate, so that a ban or a takeover
//! comes wholly before it or wholly after.

use std::sync::Arc;

use super::{Contest, Hall, Review, Visit, now};
use crate::games::{Game, Opponent};
use crate::model::{GameKind, Name, Outcome, PlayerId, Refusal, Title};
use crate::tournament::{Act, Part, TableView};

impl Hall {
    /// The tournaments that would let the player in, oldest first.
    pub(crate) fn joinable(&self, visit: &Visit) -> Vec<Title> {
        // Every menu asks, and mostly there are none.
        if !self.contests.has_unfinished() {
            return Vec::new();
        }
        let applicant = self.players.applicant(visit);
        applicant.map(|applicant| self.contests.joinable(&applicant)).unwrap_or_default()
    }

    /// With no title, joins the only tournament that takes entries.
    pub(crate) async fn join(
        &self,
        visit: &Visit,
        title: Option<Title>,
    ) -> Result<Arc<Contest>, Refusal> {
        let _gate = self.players.gate_for(visit).await?;
        self.contests.join(visit, self.players.applicant(visit)?, title).await
    }

    /// `from` is the name that the player typed, if they typed one.
    pub(crate) fn accept(&self, visit: &Visit, from: Option<&Name>) -> Result<(), Refusal> {
        let (challenger, game, starter) = self.contests.accept(visit, from)?;
        self.players.note_duel([challenger, visit.id], game, starter);
        Ok(())
    }

    /// For a game for two. Returns whether someone was waiting for it. If not, the player now is.
    pub(crate) async fn find_an_opponent(
        &self,
        visit: &Visit,
        game: GameKind,
    ) -> Result<bool, Refusal> {
        let opponent =
            self.contests.pair_or_wait(visit, self.players.applicant(visit)?, game).await?;
        opponent.into_iter().for_each(|opponent| {
            self.players.note_duel([opponent, visit.id], Some(game), opponent)
        });
        Ok(opponent.is_some())
    }

    /// Returns the player whom `name` means, their contest, and their game as it stands.
    pub(crate) fn watch(
        &self,
        visit: &Visit,
        name: &Name,
    ) -> Result<(PlayerId, Arc<Contest>, TableView), Refusal> {
        // Someone who has dropped is offline, and their game goes on.
        let player =
            self.room.find(name).map_or_else(|| self.players.find(name), |online| Ok(online.id))?;
        let (contest, table) = self
            .contests
            .watch(visit, player)
            .ok_or(Refusal::NothingToWatch(self.players.name_of(player)?))?;
        Ok((player, contest, table))
    }

    /// Leaves the player's duel or, if they are in none, their tournament.
    pub(crate) async fn withdraw(&self, visit: &Visit) -> Result<(), Refusal> {
        let _gate = self.players.gate_for(visit).await?;
        self.contests.withdraw(visit).await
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
        let solved = self.with_its_chances(visit, contest, round, act).await?;
        let gate = self.players.gate_for(visit).await?;
        let Some(game) = contest.record_act(visit.id, round, solved, by_bot).await? else {
            return Ok(None);
        };
        let outcome = if act == Act::Forfeit { Some(Outcome::Lost) } else { game.outcome() };
        // The metrics are public, and a sitting may have just one entrant.
        if let Some(outcome) = outcome.filter(|_| !contest.is_marked()) {
            self.metrics.tournament_game(game.kind(), outcome);
        }
        if game.kind().is_for_two() {
            // The opponent is the one who is waiting for this move, so their screen goes first.
            drop(gate);
            tokio::task::yield_now().await;
        } else {
            self.players.note_round_game(&gate, game.clone(), act)?;
        }
        Ok(Some(game))
    }

    /// Does any solving that the act needs, before a gate is taken.
    async fn with_its_chances(
        &self,
        visit: &Visit,
        contest: &Contest,
        round: u32,
        act: Act,
    ) -> Result<Act, Refusal> {
        let (kind, solver) =
            (contest.read(|one| one.settings().game_of(round)), &self.scripts.solver);
        let solved = match act {
            Act::Begin if kind.script().is_some() && !kind.is_for_two() => {
                let draws = contest
                    .read(|one| one.draws_to_begin(visit.id, round))
                    .ok_or(Refusal::NoRound)?;
                let game = contest
                    .off_the_clock(visit.id, solver.deal(kind, draws, Opponent::House))
                    .await?;
                game.opening().map(Act::Opened)
            }
            Act::Move(made) if kind.script().is_some() => {
                let game = contest
                    .read(|one| one.entrant(visit.id)?.game(round).cloned())
                    .ok_or(Refusal::NoRound)?;
                let game = contest.off_the_clock(visit.id, solver.play(game, made)).await?;
                game.plies().last().map(|ply| Act::Judged(ply.judged))
            }
            _ => Some(act),
        };
        solved.ok_or(Refusal::NoRound)
    }

    /// The player's latest game that has ended, one way or another.
    pub(crate) fn review(&self, visit: &Visit) -> Result<Review, Refusal> {
        let is_mid_round = self.contests.seat_of(visit).is_some_and(|contest| {
            let part = contest.read(|tournament| tournament.view(visit.id, now()).part);
            matches!(part, Part::Play(_) | Part::Wager(_))
        });
        self.players.last_game(visit, is_mid_round)
    }
}

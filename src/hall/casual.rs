//! Casual play. An open game belongs to the player, so it survives the connection.

use super::{Gate, Hall, Visit};
use crate::games::{Game, Move};
use crate::model::{
    GameKind, Money, Outcome, PlayerId, Record, Refusal, Tally, Timestamp, WagerFault,
};
use crate::store::Change;

#[derive(Clone, Debug)]
pub(crate) enum Casual {
    Game(Game),
    /// A sitting of Game of Chance. Dice are dealt only once a point is picked.
    Sitting {
        tally: Tally,
        wager: Option<Money>,
    },
}

/// A game just after a deal or a move.
pub(crate) struct Played {
    pub game: Game,
    /// This was the day's first game past the limit for the boards.
    pub is_first_unranked: bool,
}

impl Hall {
    /// The player's open game or sitting, and their bank.
    pub(crate) fn casual(&self, visit: &Visit) -> Option<(Casual, Money)> {
        let open = self.players.read(visit.id, |p| Some((p.casual.clone()?, p.record.bank)));
        open.ok().flatten()
    }

    /// Deals any game but Game of Chance, which begins with [`Hall::sit_down`].
    pub(crate) async fn start_game(
        &self,
        visit: &Visit,
        kind: GameKind,
    ) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let game = self.dealer.deal(kind, &visit.name, &self.record(visit)?);
        self.advance(&gate, visit.id, game, None).await
    }

    pub(crate) async fn make_move(&self, visit: &Visit, made: Move) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let (mut game, stake) = match self.casual(visit) {
            Some((Casual::Game(game), _)) => (game, None),
            Some((Casual::Sitting { tally, wager: Some(wager) }, _)) => {
                let game = self.dealer.deal(GameKind::Chance, &visit.name, &self.record(visit)?);
                (game, Some((tally, wager)))
            }
            _ => return Err(Refusal::NoGame),
        };
        game.play(made)?;
        self.advance(&gate, visit.id, game, stake).await
    }

    pub(crate) async fn forfeit(&self, visit: &Visit) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let Some((Casual::Game(game), _)) = self.casual(visit) else { return Err(Refusal::NoGame) };
        self.settle(&gate, visit.id, game, Outcome::Lost, None).await
    }

    /// Begins a sitting of Game of Chance, and returns the bank.
    pub(crate) async fn sit_down(&self, visit: &Visit) -> Result<Money, Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.players.update(visit.id, |player| {
            player.casual = Some(Casual::Sitting { tally: Tally::default(), wager: None });
            player.record.bank
        })
    }

    pub(crate) async fn place_wager(&self, visit: &Visit, amount: Money) -> Result<(), Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.players.update(visit.id, |player| match &mut player.casual {
            _ if amount > player.record.bank => {
                Err(Refusal::BadWager(WagerFault::AboveBalance(player.record.bank)))
            }
            Some(Casual::Sitting { wager, .. }) => {
                *wager = Some(amount);
                Ok(())
            }
            _ => Err(Refusal::NoGame),
        })?
    }

    /// Ends a sitting at no cost, and returns its games.
    pub(crate) async fn stand_up(&self, visit: &Visit) -> Result<Tally, Refusal> {
        let _gate = self.gate_for(visit).await?;
        let is_sitting = |casual: &mut Casual| matches!(casual, Casual::Sitting { .. });
        match self.players.update(visit.id, |player| player.casual.take_if(is_sitting))? {
            Some(Casual::Sitting { tally, .. }) => Ok(tally),
            _ => Err(Refusal::NoGame),
        }
    }

    /// Grants an empty bank the starting amount, and returns it.
    pub(crate) async fn refill(&self, visit: &Visit) -> Result<Money, Refusal> {
        let gate = self.gate_for(visit).await?;
        let (record, bank) = (self.record(visit)?, self.config.accounts.starting_bank);
        if record.bank > Money::ZERO {
            return Err(Refusal::BankNotEmpty);
        }
        let record = Record { bank, granted: record.granted + bank, ..record };
        self.save_record(&gate, visit.id, record, None).await.map(|()| bank)
    }

    pub(crate) async fn reset_statistics(&self, visit: &Visit) -> Result<(), Refusal> {
        let gate = self.gate_for(visit).await?;
        let record = Record { statistics: Tally::default(), ..self.record(visit)? };
        self.save_record(&gate, visit.id, record, None).await
    }

    pub(crate) fn record(&self, visit: &Visit) -> Result<Record, Refusal> {
        self.players.read(visit.id, |player| player.record)
    }

    /// Counts the games of players who have been away too long as losses.
    pub(super) async fn expire_games(&self) {
        let resume = self.config.limits.resume;
        let overdue: Vec<PlayerId> = {
            let away = self.away.lock();
            away.iter().filter(|(_, since)| since.elapsed() >= resume).map(|(&id, _)| id).collect()
        };
        for id in overdue {
            match self.gate(id).await {
                // A game that a stop cuts off is void, and a failing disk may yet recover.
                _ if self.stopping.is_cancelled() || !self.can_save() => return,
                Ok(gate) => self.expire_game(&gate, id).await,
                Err(_) => drop(self.away.lock().remove(&id)),
            }
        }
    }

    pub(super) async fn expire_game(&self, gate: &Gate<'_>, id: PlayerId) {
        let since = self.away.lock().get(&id).copied();
        if since.is_none_or(|since| since.elapsed() < self.config.limits.resume) {
            return;
        }
        // A sitting just ends: no dice are dealt before the point, so there is no loss to dodge.
        if let Ok(Some(Casual::Game(game))) = self.players.update(id, |player| player.casual.take())
        {
            if self.settle(gate, id, game.clone(), Outcome::Lost, None).await.is_err() {
                // It is kept for when the disk is back.
                let _ = self.players.update(id, |player| player.casual = Some(Casual::Game(game)));
                return;
            }
            let _ = self.players.update(id, |player| player.lost_while_away = true);
        }
        self.away.lock().remove(&id);
    }

    async fn advance(
        &self,
        gate: &Gate<'_>,
        id: PlayerId,
        game: Game,
        stake: Option<(Tally, Money)>,
    ) -> Result<Played, Refusal> {
        if let Some(outcome) = game.outcome() {
            return self.settle(gate, id, game, outcome, stake).await;
        }
        self.players.update(id, |player| player.casual = Some(Casual::Game(game.clone())))?;
        Ok(Played { game, is_first_unranked: false })
    }

    /// Counts a game. If that cannot be stored, the game is void and a sitting goes on without it.
    async fn settle(
        &self,
        gate: &Gate<'_>,
        id: PlayerId,
        game: Game,
        outcome: Outcome,
        stake: Option<(Tally, Money)>,
    ) -> Result<Played, Refusal> {
        let limit = self.config.limits.ranked_games_per_day;
        let (mut record, is_ranked) = self.players.read(id, |p| (p.record, p.account.is_some()))?;
        record.count(game.kind(), outcome, Timestamp::now(), limit);
        record.bank = outcome.pay(record.bank, stake.map_or(Money::ZERO, |(_, wager)| wager));
        let counted = self.save_record(gate, id, record, Some(game.kind())).await.is_ok();
        self.players.update(id, |player| {
            player.casual = stake.map(|(mut tally, _)| {
                if counted {
                    tally.count(outcome);
                }
                Casual::Sitting { tally, wager: None }
            });
            if counted {
                player.last_game = Some(Box::new(game.clone()));
            }
        })?;
        if !counted {
            return Err(Refusal::GameNotCounted);
        }
        self.metrics.casual_game(game.kind(), outcome);
        let is_first_unranked = is_ranked && limit > 0 && record.games_that_day == limit + 1;
        Ok(Played { game, is_first_unranked })
    }

    async fn save_record(
        &self,
        _: &Gate<'_>,
        id: PlayerId,
        record: Record,
        after_game: Option<GameKind>,
    ) -> Result<(), Refusal> {
        if self.players.read(id, |player| player.account.is_some())? {
            self.writer
                .write(Change::Record { id, season: self.season().id, record, after_game })
                .await?;
        }
        self.update_ranked(id, |player| player.record = record)
    }
}

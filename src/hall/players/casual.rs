//! Casual play. An open game belongs to the player, so it survives the connection.

use super::{Gate, PlayedIn, Players, Review};
use crate::games::{Game, Move};
use crate::hall::Visit;
use crate::model::{GameKind, Money, Outcome, Record, Refusal, Tally, Timestamp, WagerFault};
use crate::store::Change;

/// What a player has open outside tournaments and duels.
#[derive(Clone, Debug)]
pub(crate) enum Casual {
    Game(Game),
    /// A sitting of Game of Chance. Dice are dealt only once a point is picked.
    Sitting {
        tally: Tally,
        wager: Option<Money>,
    },
}

/// How a player's casual play stands this season.
#[derive(Debug, PartialEq)]
pub(crate) struct CasualSummary {
    pub bank: Money,
    pub tally: Tally,
    /// A game that has begun, or that has a wager on it.
    pub open_game: Option<GameKind>,
    /// Their last game, if it was a casual one since the server started.
    pub last_game: Option<Review>,
}

/// A game just after a deal or a move.
pub(crate) struct Played {
    pub game: Game,
    /// This was the day's first game past the limit for the boards.
    pub is_first_unranked: bool,
}

/// The money on a game, and the sitting that it is part of.
#[derive(Clone, Copy)]
pub(super) struct Wagered {
    wager: Money,
    sitting: Tally,
}

impl Players {
    /// The player's open game or sitting, and their bank.
    pub(crate) fn casual(&self, visit: &Visit) -> Option<(Casual, Money)> {
        let open = self.map.read(visit.id, |one| Some((one.casual.clone()?, one.record.bank)));
        open.ok().flatten()
    }

    pub(crate) fn casual_summary(&self, visit: &Visit) -> Result<CasualSummary, Refusal> {
        self.map.read(visit.id, |player| {
            let tally = player.record.played.total();
            let is_current = |last: &&Review| {
                tally.games() > 0 && matches!(last.played_in, PlayedIn::Casual { .. })
            };
            CasualSummary {
                bank: player.record.bank,
                tally,
                open_game: match &player.casual {
                    Some(Casual::Game(game)) => Some(game.kind()),
                    Some(Casual::Sitting { wager, .. }) => wager.map(|_| GameKind::WAGERED),
                    None => None,
                },
                last_game: player.last_game.as_deref().filter(is_current).cloned(),
            }
        })
    }

    /// Deals any game but Game of Chance, which begins with [`Players::begin_sitting`].
    pub(crate) async fn start_game(
        &self,
        visit: &Visit,
        kind: GameKind,
    ) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let game = self.dealer.deal(kind, &visit.name, &self.record(visit)?);
        self.keep_or_settle(&gate, game, None).await
    }

    pub(crate) async fn make_move(&self, visit: &Visit, made: Move) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let (mut game, wagered) = match self.casual(visit) {
            Some((Casual::Game(game), _)) => (game, None),
            Some((Casual::Sitting { tally, wager: Some(wager) }, _)) => {
                let game = self.dealer.deal(GameKind::WAGERED, &visit.name, &self.record(visit)?);
                (game, Some(Wagered { wager, sitting: tally }))
            }
            _ => return Err(Refusal::NoGame),
        };
        game.play(made)?;
        self.keep_or_settle(&gate, game, wagered).await
    }

    pub(crate) async fn forfeit(&self, visit: &Visit) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let Some((Casual::Game(game), _)) = self.casual(visit) else { return Err(Refusal::NoGame) };
        self.settle(&gate, game, Outcome::Lost, None).await
    }

    /// Begins a sitting of Game of Chance, and returns the bank.
    pub(crate) async fn begin_sitting(&self, visit: &Visit) -> Result<Money, Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.map.update(visit.id, |player| {
            player.casual = Some(Casual::Sitting { tally: Tally::default(), wager: None });
            player.record.bank
        })
    }

    pub(crate) async fn place_wager(&self, visit: &Visit, amount: Money) -> Result<(), Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.map.update(visit.id, |player| {
            if amount > player.record.bank {
                return Err(Refusal::BadWager(WagerFault::AboveBalance(player.record.bank)));
            }
            let Some(Casual::Sitting { wager, .. }) = &mut player.casual else {
                return Err(Refusal::NoGame);
            };
            *wager = Some(amount);
            Ok(())
        })?
    }

    /// Ends a sitting at no cost, and returns its games.
    pub(crate) async fn end_sitting(&self, visit: &Visit) -> Result<Tally, Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.map.update(visit.id, |player| {
            let Some(Casual::Sitting { tally, .. }) = player.casual else {
                return Err(Refusal::NoGame);
            };
            player.casual = None;
            Ok(tally)
        })?
    }

    /// Grants an empty bank the starting amount, and returns it.
    pub(crate) async fn refill(&self, visit: &Visit) -> Result<Money, Refusal> {
        let gate = self.gate_for(visit).await?;
        let mut record = self.record(visit)?;
        if record.bank > Money::ZERO {
            return Err(Refusal::BankNotEmpty);
        }
        record.bank = self.config.accounts.starting_bank;
        record.granted = record.granted + record.bank;
        self.save_record(&gate, visit, record).await?;
        Ok(record.bank)
    }

    pub(crate) async fn reset_statistics(&self, visit: &Visit) -> Result<(), Refusal> {
        let gate = self.gate_for(visit).await?;
        let mut record = self.record(visit)?;
        record.at_reset = record.played.total();
        self.save_record(&gate, visit, record).await
    }

    /// Counts the game if it is over, and otherwise keeps it for the player's next move.
    async fn keep_or_settle(
        &self,
        gate: &Gate<'_>,
        game: Game,
        wagered: Option<Wagered>,
    ) -> Result<Played, Refusal> {
        if let Some(outcome) = game.outcome() {
            return self.settle(gate, game, outcome, wagered).await;
        }
        self.map.update(gate.id, |player| player.casual = Some(Casual::Game(game.clone())))?;
        Ok(Played { game, is_first_unranked: false })
    }

    /// Counts a game. If that cannot be stored, the game is void and a sitting goes on without it.
    pub(super) async fn settle(
        &self,
        gate: &Gate<'_>,
        game: Game,
        outcome: Outcome,
        wagered: Option<Wagered>,
    ) -> Result<Played, Refusal> {
        let id = gate.id;
        let limit = self.config.limits.ranked_games_per_day;
        let (mut record, has_account) =
            self.map.read(id, |player| (player.record, player.account.is_some()))?;
        if let Some(kind) = game.kind().on_worksheet() {
            record.count(kind, outcome, Timestamp::now(), limit);
            if let Some(accuracy) = game.accuracy() {
                record.accuracy[kind].count(accuracy);
            }
        }
        if let Some(Wagered { wager, .. }) = wagered {
            record.bank = outcome.pay(record.bank, wager);
        }

        let mut sitting = wagered.map(|wagered| wagered.sitting);
        let awaiting_a_wager = |tally: Tally| Casual::Sitting { tally, wager: None };
        if has_account {
            let season = self.season_id();
            let change = Change::Record { id, season, record, after_game: Some(game.kind()) };
            if let Err(refusal) = self.writer.write(change).await {
                self.map.update(id, |player| player.casual = sitting.map(awaiting_a_wager))?;
                let is_certain = refusal == Refusal::NotSaved;
                return Err(if is_certain { Refusal::GameNotCounted } else { refusal });
            }
        }

        if let Some(tally) = &mut sitting {
            tally.count(outcome);
        }
        self.update_ranked(gate, |player| {
            player.record = record;
            player.casual = sitting.map(awaiting_a_wager);
            player.keep_for_review(
                game.clone(),
                PlayedIn::Casual { wager: wagered.map(|wagered| wagered.wager) },
            );
        })?;
        self.metrics.casual_game(game.kind(), outcome);
        let is_first_unranked = has_account && limit > 0 && record.games_that_day == limit + 1;
        Ok(Played { game, is_first_unranked })
    }

    async fn save_record(
        &self,
        gate: &Gate<'_>,
        visit: &Visit,
        record: Record,
    ) -> Result<(), Refusal> {
        if !visit.is_guest {
            let season = self.season_id();
            self.writer
                .write(Change::Record { id: gate.id, season, record, after_game: None })
                .await?;
        }
        self.update_ranked(gate, |player| player.record = record)
    }
}

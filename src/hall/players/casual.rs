//! Casual play. An open game belongs to the player, so it survives the connection.

use std::sync::Arc;

use super::{Gate, Movement, PlayedIn, Players, Review};
use crate::games::{Game, Move, Opponent};
use crate::hall::calendar_now;
use crate::hall::{Deed, Visit};
use crate::model::{GameKind, Money, Outcome, PuzzleScore, Record, Refusal, Tally, WagerFault};
use crate::store::Change;

/// A streak is news at each multiple of this. Best play at Guess the Number gets there 1% of the time.
const NEWSWORTHY_STREAK: u32 = 10;

/// What a player has open outside tournaments and duels.
#[derive(Clone, Debug)]
pub(crate) enum Casual {
    Game(Game),
    /// A run of wagers at Game of Chance. Dice are dealt only once a point is picked.
    Wagering {
        tally: Tally,
        wager: Option<Money>,
    },
}

/// How a player's casual play stands this season.
#[derive(Debug, PartialEq)]
pub(crate) struct CasualSummary {
    pub bank: Money,
    /// With the puzzles.
    pub tally: Tally,
    pub puzzles: Vec<PuzzleScore>,
    /// A game that has begun, or that has a wager on it.
    pub open_game: Option<GameKind>,
    /// Their last game, if it was a casual one since the server started.
    pub last_game: Option<Review>,
}

/// A game just after a deal or a move.
pub(crate) struct Played {
    pub game: Game,
    pub milestone: Option<Milestone>,
    pub movement: Option<Movement>,
}

/// What a game's end has brought about, beside its result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Milestone {
    /// It was the day's first game past the limit for the boards.
    FirstUnranked,
    Solved,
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
            let tally = player.record.played_in_all();
            let is_current = |last: &&Review| {
                tally.games() > 0 && matches!(last.played_in, PlayedIn::Casual { .. })
            };
            CasualSummary {
                bank: player.record.bank,
                tally,
                puzzles: player.record.puzzle_scores(),
                open_game: match &player.casual {
                    Some(Casual::Game(game)) => Some(game.kind()),
                    Some(Casual::Wagering { wager, .. }) => wager.map(|_| GameKind::WAGERED),
                    None => None,
                },
                last_game: player.last_game.as_deref().filter(is_current).cloned(),
            }
        })
    }

    /// Deals any game but Game of Chance, which begins with [`Players::begin_wagering`].
    pub(crate) async fn start_game(
        &self,
        visit: &Visit,
        kind: GameKind,
        opponent: Opponent,
    ) -> Result<Played, Refusal> {
        let mut solved = None;
        if kind.script().is_some() {
            let draws = self.dealer.draws(kind, &visit.name, &self.record(visit)?);
            solved = Some(Box::pin(self.solver.deal(kind, draws, opponent)).await?);
        }
        let gate = self.gate_for(visit).await?;
        let game = solved.map_or_else(|| self.deal(kind, visit), Ok)?;
        self.keep_or_settle(&gate, &game, None).await
    }

    fn deal(&self, kind: GameKind, visit: &Visit) -> Result<Game, Refusal> {
        self.map
            .read(visit.id, |player| self.dealer.deal(kind, &visit.name, &player.record))?
            .ok_or(Refusal::NoGame)
    }

    /// A move in a script's game, which may have to wait for the solver.
    pub(crate) async fn make_script_move(
        &self,
        visit: &Visit,
        made: Move,
    ) -> Result<Played, Refusal> {
        let Some((Casual::Game(game), _)) = self.casual(visit) else { return Err(Refusal::NoGame) };
        let game = self.solver.play(game, made).await?;
        let gate = self.gate_for(visit).await?;
        // A new season may have made it void meanwhile.
        self.casual(visit).ok_or(Refusal::NoGame)?;
        self.keep_or_settle(&gate, &game, None).await
    }

    pub(crate) async fn make_move(&self, visit: &Visit, made: Move) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let (mut game, wagered) = match self.casual(visit) {
            Some((Casual::Game(game), _)) => (game, None),
            Some((Casual::Wagering { tally, wager: Some(wager) }, _)) => {
                let game = self.deal(GameKind::WAGERED, visit)?;
                (game, Some(Wagered { wager, sitting: tally }))
            }
            _ => return Err(Refusal::NoGame),
        };
        game.play(made)?;
        self.keep_or_settle(&gate, &game, wagered).await
    }

    pub(crate) async fn forfeit(&self, visit: &Visit) -> Result<Played, Refusal> {
        let gate = self.gate_for(visit).await?;
        let Some((Casual::Game(game), _)) = self.casual(visit) else { return Err(Refusal::NoGame) };
        self.settle(&gate, &game, Outcome::Lost, None).await
    }

    /// Begins a sitting of Game of Chance, and returns the bank.
    pub(crate) async fn begin_wagering(&self, visit: &Visit) -> Result<Money, Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.map.update(visit.id, |player| {
            player.casual = Some(Casual::Wagering { tally: Tally::default(), wager: None });
            player.record.bank
        })
    }

    pub(crate) async fn place_wager(&self, visit: &Visit, amount: Money) -> Result<(), Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.map.update(visit.id, |player| {
            if amount > player.record.bank {
                return Err(Refusal::BadWager(WagerFault::AboveBalance(player.record.bank)));
            }
            let Some(Casual::Wagering { wager, .. }) = &mut player.casual else {
                return Err(Refusal::NoGame);
            };
            *wager = Some(amount);
            Ok(())
        })?
    }

    /// Ends a sitting at no cost, and returns its games.
    pub(crate) async fn stop_wagering(&self, visit: &Visit) -> Result<Tally, Refusal> {
        let _gate = self.gate_for(visit).await?;
        self.map.update(visit.id, |player| {
            let Some(Casual::Wagering { tally, .. }) = player.casual else {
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
        let bank = self.config.accounts.starting_bank;
        record.bank = bank;
        record.granted = record.granted + bank;
        self.save_record(&gate, visit, record).await?;
        Ok(bank)
    }

    pub(crate) async fn reset_statistics(&self, visit: &Visit) -> Result<(), Refusal> {
        let gate = self.gate_for(visit).await?;
        let mut record = self.record(visit)?;
        record.at_reset = record.played();
        self.save_record(&gate, visit, record).await
    }

    /// Counts the game if it is over, and otherwise keeps it for the player's next move.
    async fn keep_or_settle(
        &self,
        gate: &Gate<'_>,
        game: &Game,
        wagered: Option<Wagered>,
    ) -> Result<Played, Refusal> {
        if let Some(outcome) = game.outcome() {
            return self.settle(gate, game, outcome, wagered).await;
        }
        self.map.update(gate.id, |player| player.casual = Some(Casual::Game(game.clone())))?;
        Ok(Played { game: game.clone(), milestone: None, movement: None })
    }

    /// Counts a game. If that cannot be stored, the game is void and a sitting goes on without it.
    pub(super) async fn settle(
        &self,
        gate: &Gate<'_>,
        game: &Game,
        outcome: Outcome,
        wagered: Option<Wagered>,
    ) -> Result<Played, Refusal> {
        let id = gate.id;
        let limit = self.config.limits.ranked_games_per_day;
        let (record, milestone, has_account) = self.map.read(id, |player| {
            let (mut record, has_account) = (player.record.clone(), player.account.is_some());
            let milestone =
                count_game(&mut record, game, outcome, if has_account { limit } else { 0 });
            if let Some(Wagered { wager, .. }) = wagered {
                record.bank = outcome.pay(record.bank, wager);
            }
            (Arc::new(record), milestone, has_account)
        })?;

        let mut sitting = wagered.map(|wagered| wagered.sitting);
        let awaiting_a_wager = |tally: Tally| Casual::Wagering { tally, wager: None };
        if has_account {
            let season = self.season_id();
            let change = Change::Record {
                id,
                season,
                record: record.clone(),
                after_game: Some(game.kind()),
            };
            if let Err(refusal) = self.writer.write(change).await {
                self.map.update(id, |player| player.casual = sitting.map(awaiting_a_wager))?;
                let is_certain = refusal == Refusal::NotSaved;
                return Err(if is_certain { Refusal::GameNotCounted } else { refusal });
            }
        }

        if let Some(tally) = &mut sitting {
            tally.count(outcome);
        }
        let mut streak = 0;
        let movement = self.update_ranked(gate, |player| {
            // Best play wins one puzzle every time, so puzzles make no streak.
            if game.kind().is_on_the_worksheet() {
                streak = if outcome == Outcome::Won {
                    player.wins_in_a_row.saturating_add(1)
                } else {
                    0
                };
                player.wins_in_a_row = streak;
            }
            player.last_casual = Some((game.kind().name(), game.opponent()));
            player.record = Arc::unwrap_or_clone(record);
            player.casual = sitting.map(awaiting_a_wager);
            player.keep_for_review(
                game.clone(),
                PlayedIn::Casual { wager: wagered.map(|wagered| wagered.wager) },
            );
        })?;
        self.metrics.casual_game(game.kind(), outcome);
        if has_account && milestone == Some(Milestone::Solved) {
            self.news.report(id, Deed::Solved(game.kind()));
        } else if movement.is_some() && streak > 0 && streak.is_multiple_of(NEWSWORTHY_STREAK) {
            self.news.report(id, Deed::Streak(streak));
        }
        Ok(Played { game: game.clone(), milestone, movement })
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
                .write(Change::Record {
                    id: gate.id,
                    season,
                    record: Arc::new(record.clone()),
                    after_game: None,
                })
                .await?;
        }
        self.update_ranked(gate, |player| player.record = record)?;
        Ok(())
    }
}

/// A `ranked_per_day` of 0 is no limit.
fn count_game(
    record: &mut Record,
    game: &Game,
    outcome: Outcome,
    ranked_per_day: u64,
) -> Option<Milestone> {
    let (name, accuracy) = (game.kind().name(), game.accuracy());
    let own = record.of_mut(name);
    own.played.count(outcome);
    own.draws += u64::from(outcome == Outcome::Drawn);
    if let Some(accuracy) = accuracy {
        own.accuracy.count(accuracy);
    }
    if game.kind().is_puzzle() {
        let solves_it = own.form.get_or_insert_default().count(accuracy.unwrap_or_default());
        return solves_it.then_some(Milestone::Solved);
    } else if game.kind().is_for_two() {
        return None;
    }
    record.rank(name, outcome, calendar_now(), ranked_per_day);
    (ranked_per_day > 0 && record.games_that_day == ranked_per_day + 1)
        .then_some(Milestone::FirstUnranked)
}

//! What a class can learn from the games of a tournament. Nothing here says who played which.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::{Entrant, Standing, Status, Tournament};
use crate::games::{Decision, Game, Luck, Move};
use crate::model::{GameKind, Millionths, Money, Tally};

/// The games that count for the standings, without those of anyone who was removed or erased.
pub(crate) struct Debrief<'a> {
    tournament: &'a Tournament,
    players: Vec<(&'a Standing, &'a Entrant)>,
}

/// A poor move, and how many moves cost just the same, itself included.
pub(crate) struct Mistake {
    pub game: GameKind,
    pub decision: Decision,
    pub times: usize,
}

/// The games of one kind that were played to their end.
pub(crate) struct GameTotal {
    pub game: GameKind,
    pub tally: Tally,
    /// How many wins fewer than best play's the moves that were made would expect.
    pub wins_given_away: f64,
}

/// The whole class's wagers so far.
#[derive(Clone, Copy, Default)]
pub(crate) struct Wagers {
    pub wagered: Money,
    pub profit: Money,
    /// The sum of the squares of the wagers, in cents.
    squares: f64,
}

impl<'a> Debrief<'a> {
    pub(crate) fn of(tournament: &'a Tournament) -> Self {
        let mut players = Vec::new();
        for standing in &tournament.standings().rows {
            if let Some(entrant) = tournament.entrant(standing.player)
                && !matches!(entrant.status, Status::Removed { .. })
                && standing.run.rounds.iter().any(|&round| entrant.game(round).is_some())
            {
                players.push((standing, entrant));
            }
        }
        Self { tournament, players }
    }

    /// How many games of Guess the Number were opened with each number.
    pub(crate) fn openings(&self) -> BTreeMap<u8, usize> {
        let mut counts = BTreeMap::new();
        for game in self.games() {
            if let Some(&Move::Guess(number)) = game.moves().first() {
                *counts.entry(number).or_default() += 1;
            }
        }
        counts
    }

    /// Each entrant's accuracy and wins, in order of accuracy. Empty if no game had a decision.
    pub(crate) fn accuracy_and_wins(&self) -> Vec<(Millionths, u32)> {
        let scores = self.players.iter().map(|(standing, _)| standing.score);
        let mut pairs: Vec<_> =
            scores.filter_map(|score| Some((score.accuracy()?, score.wins))).collect();
        pairs.sort();
        pairs
    }

    /// The wins of someone who plays every round flawlessly. `None` if entrants had different
    /// rounds to play, as in a knockout.
    pub(crate) fn flawless_luck(&self) -> Option<Luck> {
        let closed = self.tournament.closed_rounds();
        let has_every_round = |standing: &Standing| standing.run.rounds.len() == closed as usize;
        if !self.players.iter().all(|(standing, _)| has_every_round(standing)) {
            return None;
        }
        let settings = self.tournament.settings();
        Some(Luck::in_rounds((1..=closed).map(|round| settings.game_of(round).best_odds())))
    }

    /// The moves that gave away the most, the costliest first. One stands for all that cost the
    /// same, or a large class would see nothing but slips on the last try.
    pub(crate) fn costliest_moves(&self, most: usize) -> Vec<Mistake> {
        let mut mistakes: Vec<Mistake> = Vec::new();
        for game in self.games() {
            for decision in game.decisions() {
                let cost = decision.given_away();
                let costs_the_same = |known: &&mut Mistake| known.decision.given_away() == cost;
                if let Some(same) = mistakes.iter_mut().find(costs_the_same) {
                    same.times += 1;
                } else if cost > Millionths(0) {
                    let rank =
                        mistakes.partition_point(|known| known.decision.given_away() >= cost);
                    mistakes.insert(rank, Mistake { game: game.kind(), decision, times: 1 });
                    mistakes.truncate(most);
                }
            }
        }
        mistakes
    }

    pub(crate) fn game_totals(&self) -> Vec<GameTotal> {
        let mut totals = Vec::new();
        for &kind in GameKind::VARIANTS {
            let mut total = GameTotal { game: kind, tally: Tally::default(), wins_given_away: 0.0 };
            for game in self.games().filter(|game| game.kind() == kind) {
                let Some(outcome) = game.outcome() else { continue };
                total.tally.count(outcome);
                for decision in game.decisions() {
                    total.wins_given_away +=
                        decision.chance_after_best.0 - decision.chance_after_made.0;
                }
            }
            if total.tally.games() > 0 {
                totals.push(total);
            }
        }
        totals
    }

    /// At the start, and after each closed round. A wager counts once its dice are rolled.
    pub(crate) fn wagers(&self) -> Vec<Wagers> {
        let mut total = Wagers::default();
        let mut totals = vec![total];
        for round in 1..=self.tournament.closed_rounds() {
            let plays = self.players.iter().filter_map(|(_, entrant)| entrant.plays.get(&round));
            for (outcome, wager) in plays.filter_map(|play| play.outcome().zip(play.wager)) {
                total.wagered = total.wagered + wager;
                total.profit = outcome.pay(total.profit, wager);
                total.squares += (wager.cents() as f64).powi(2);
            }
            totals.push(total);
        }
        totals
    }

    fn games(&self) -> impl Iterator<Item = &'a Game> {
        self.players.iter().flat_map(|&(standing, entrant)| {
            standing.run.rounds.iter().filter_map(move |&round| entrant.game(round))
        })
    }
}

impl Wagers {
    /// In cents. A win pays the wager, and a loss costs it.
    pub(crate) fn expected_profit(self) -> f64 {
        let chance = GameKind::WAGERED.best_odds().0;
        self.wagered.cents() as f64 * (chance - (1.0 - chance))
    }

    /// In cents: two standard deviations of the profit, which it stays within about 19 times in 20.
    pub(crate) fn margin(self) -> f64 {
        let chance = GameKind::WAGERED.best_odds().0;
        // A win and a loss are two wagers apart, and 2 squared is 4.
        let variance = 4.0 * chance * (1.0 - chance) * self.squares;
        2.0 * variance.sqrt()
    }
}

//! What a class can learn from the games of a tournament. Nothing here says who played which.

use std::collections::BTreeMap;

use super::{Entrant, EntrantStatus, Standing, Tournament};
use crate::games::{Decision, Game, Luck, Move, Probability, chance};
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
    /// Of winning one with best play, as the mean over their deals.
    pub chance: Probability,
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
    /// `None` if the tournament is marked, and so few played that they could be told apart.
    pub(crate) fn of(tournament: &'a Tournament) -> Option<Self> {
        if tournament.settings().counts.is_marked() {
            tournament.class_result()?;
        }
        let mut players = Vec::new();
        for standing in &tournament.standings().rows {
            if let Some(entrant) = tournament.entrant(standing.player)
                && !matches!(entrant.status, EntrantStatus::Removed { .. })
                && standing.run.rounds.iter().any(|&round| entrant.game(round).is_some())
            {
                players.push((&**standing, entrant));
            }
        }
        Some(Self { tournament, players })
    }

    /// How many games of Guess the Number were opened with each number.
    pub(crate) fn openings(&self) -> BTreeMap<u16, usize> {
        let mut counts = BTreeMap::new();
        for game in self.games().filter(|game| game.kind() == GameKind::Guess) {
            if let Some(&Move::Number(number)) = game.moves().first() {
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
        if self.tournament.settings().is_for_two()
            || !self.players.iter().all(|(standing, _)| has_every_round(standing))
        {
            return None;
        }
        let field = self.tournament.field();
        let mut chances = Vec::new();
        for round in 1..=closed {
            let dealt =
                self.players.iter().filter_map(|(_, entrant)| field.opening_chance(entrant, round));
            chances.push(Probability::mean(dealt)?);
        }
        Some(Luck::in_rounds(chances))
    }

    /// The moves that gave away the most, the costliest first. Moves of equal cost are listed once,
    /// or a large class would see nothing but slips on the last try.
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
        let mut kinds = GameKind::COMPILED.to_vec();
        for &kind in &self.tournament.settings().games {
            // In a game for two, the class wins half of its games whatever it does.
            if !kinds.contains(&kind) && !kind.is_for_two() {
                kinds.push(kind);
            }
        }
        for kind in kinds {
            let games: Vec<&Game> = self
                .games()
                .filter(|game| game.kind() == kind && game.outcome().is_some())
                .collect();
            let Some(chance) = Probability::mean(games.iter().map(|game| game.opening_chance()))
            else {
                continue;
            };
            let mut tally = Tally::default();
            for outcome in games.iter().filter_map(|game| game.outcome()) {
                tally.count(outcome);
            }
            let decisions = games.iter().flat_map(|game| game.decisions());
            let wins_given_away =
                decisions.map(|one| one.chance_after_best.0 - one.chance_after_made.0).sum();
            totals.push(GameTotal { game: kind, tally, chance, wins_given_away });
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
        let chance = chance::best_odds().0;
        self.wagered.cents() as f64 * (chance - (1.0 - chance))
    }

    /// In cents: two standard deviations. Luck keeps the profit this close to the expected profit
    /// about 19 times in 20.
    pub(crate) fn margin(self) -> f64 {
        let chance = chance::best_odds().0;
        // A wager of w ends as +w or -w. Those differ by 2w, so its variance is (2w)² p (1 - p).
        let variance = 4.0 * chance * (1.0 - chance) * self.squares;
        2.0 * variance.sqrt()
    }
}

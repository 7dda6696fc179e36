//! Counters for `/metrics`. Labels are fixed words or games' names, and never come from what a player typed.

mod limits;

pub(crate) use limits::{Limit, LimitHit, LimitLog};
use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

use crate::model::{GameKind, Outcome};

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct GameLabels {
    game: &'static str,
    outcome: &'static str,
    play: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RefusalLabels {
    cause: &'static str,
}

pub(crate) struct Metrics {
    pub connections: Gauge,
    pub connections_accepted: Counter,
    pub commit_seconds: Histogram,
    pub commit_failures: Counter,
    /// Panics that the server has caught and gone on from.
    pub faults: Counter,
    pub limits: LimitLog,
    games: Family<GameLabels, Counter>,
    refusals: Family<RefusalLabels, Counter>,
    registry: Registry,
}

impl Metrics {
    pub(crate) fn new() -> Self {
        let mut metrics = Self {
            connections: Gauge::default(),
            connections_accepted: Counter::default(),
            commit_seconds: Histogram::new(exponential_buckets(0.000_125, 2.0, 16)),
            commit_failures: Counter::default(),
            faults: Counter::default(),
            limits: LimitLog::default(),
            games: Family::default(),
            refusals: Family::default(),
            registry: Registry::with_prefix("gamehall"),
        };
        let registry = &mut metrics.registry;
        registry.register("connections", "Open player connections", metrics.connections.clone());
        let accepted = metrics.connections_accepted.clone();
        registry.register("connections_accepted", "Player connections let in", accepted);
        registry.register("games", "Games played to an outcome", metrics.games.clone());
        registry.register("refusals", "Lines and connections refused", metrics.refusals.clone());
        let seconds = metrics.commit_seconds.clone();
        registry.register("commit_seconds", "Time to put a group of changes on disk", seconds);
        let failures = metrics.commit_failures.clone();
        registry.register("commit_failures", "Commits that failed", failures);
        registry.register("faults", "Tasks that panicked", metrics.faults.clone());

        // A series that exists from the start lets a rate be taken over its first increase.
        for game in GameKind::COMPILED {
            for outcome in [Outcome::Won, Outcome::Lost] {
                metrics.count_games(game, outcome, "casual", 0);
                metrics.count_games(game, outcome, "tournament", 0);
            }
        }
        metrics
    }

    pub(crate) fn casual_game(&self, game: GameKind, outcome: Outcome) {
        self.count_games(game, outcome, "casual", 1);
    }

    pub(crate) fn tournament_game(&self, game: GameKind, outcome: Outcome) {
        self.count_games(game, outcome, "tournament", 1);
    }

    pub(crate) fn refusal(&self, cause: &'static str) {
        self.refusals.get_or_create(&RefusalLabels { cause }).inc();
    }

    pub(crate) fn encode(&self) -> Result<String, std::fmt::Error> {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry)?;
        Ok(text)
    }

    fn count_games(&self, game: GameKind, outcome: Outcome, play: &'static str, count: u64) {
        let labels = GameLabels { game: game.word(), outcome: outcome.into(), play };
        self.games.get_or_create(&labels).inc_by(count);
    }
}

//! This season's ratings in the games for two.
//!
//! Nobody plays two games at once, so a pair's ratings cannot change between being read and stored.

use std::collections::{BTreeMap, HashMap};

use parking_lot::Mutex;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};

use crate::hall::calendar_now;
use crate::model::{GameName, Outcome, PlayerId, SeasonId};
use crate::store::{Change, Rating};

/// So that two friends cannot lift one of them to the top.
const RATED_GAMES_FOR_A_PAIR_IN_A_DAY: u32 = 10;

pub(crate) struct Ratings(Mutex<Season>);

struct Season {
    id: SeasonId,
    by_game: BTreeMap<GameName, HashMap<PlayerId, Rating>>,
    day: i64,
    games_that_day: HashMap<(GameName, [PlayerId; 2]), u32>,
}

/// Both ratings after a game, not yet stored.
pub(super) struct NewRatings(SeasonId, [Rating; 2]);

impl NewRatings {
    pub(super) fn change(&self) -> Change {
        Change::Ratings(self.0, Box::new(self.1))
    }
}

impl Season {
    fn new(id: SeasonId, ratings: Vec<Rating>) -> Self {
        let mut season =
            Self { id, by_game: BTreeMap::new(), day: 0, games_that_day: HashMap::new() };
        ratings.into_iter().for_each(|rating| season.put(rating));
        season
    }

    fn put(&mut self, rating: Rating) {
        self.by_game.entry(rating.game).or_default().insert(rating.player, rating);
    }

    fn of(&self, game: GameName, player: PlayerId) -> Option<Rating> {
        self.by_game.get(&game)?.get(&player).copied()
    }

    fn games_today(&mut self, game: GameName, [one, other]: [PlayerId; 2]) -> &mut u32 {
        let today = calendar_now().day();
        if std::mem::replace(&mut self.day, today) != today {
            self.games_that_day.clear();
        }
        self.games_that_day.entry((game, [one.min(other), one.max(other)])).or_default()
    }
}

impl Ratings {
    pub(super) fn new(season: SeasonId, ratings: Vec<Rating>) -> Self {
        Self(Mutex::new(Season::new(season, ratings)))
    }

    pub(in crate::hall) fn begin_season(&self, season: SeasonId) {
        *self.0.lock() = Season::new(season, Vec::new());
    }

    pub(crate) fn of(&self, game: GameName, player: PlayerId) -> Option<Rating> {
        self.0.lock().of(game, player)
    }

    pub(in crate::hall) fn in_game(&self, game: GameName) -> Vec<Rating> {
        self.0.lock().by_game.get(&game).into_iter().flat_map(HashMap::values).copied().collect()
    }

    /// Those in which anyone has a rating.
    pub(in crate::hall) fn games(&self) -> Vec<GameName> {
        self.0.lock().by_game.keys().copied().collect()
    }

    /// `outcome` is the first player's. `None` if the pair has had its games for today.
    pub(super) fn after(
        &self,
        game: GameName,
        players: [PlayerId; 2],
        outcome: Outcome,
    ) -> Option<NewRatings> {
        let mut season = self.0.lock();
        if *season.games_today(game, players) >= RATED_GAMES_FOR_A_PAIR_IN_A_DAY {
            return None;
        }
        let [mut one, mut other] = players.map(|player| {
            season.of(game, player).unwrap_or(Rating {
                player,
                game,
                strength: Glicko2Rating::new(),
                games: 0,
            })
        });
        let outcome = match outcome {
            Outcome::Won => Outcomes::WIN,
            Outcome::Drawn => Outcomes::DRAW,
            Outcome::Lost => Outcomes::LOSS,
        };
        (one.strength, other.strength) =
            glicko2(&one.strength, &other.strength, &outcome, &Glicko2Config::new());
        Some(NewRatings(
            season.id,
            [one, other].map(|rating| Rating { games: rating.games + 1, ..rating }),
        ))
    }

    /// For ratings that have been committed.
    pub(super) fn keep(&self, NewRatings(id, both): NewRatings) {
        let mut season = self.0.lock();
        if season.id == id {
            *season.games_today(both[0].game, both.map(|rating| rating.player)) += 1;
            both.into_iter().for_each(|rating| season.put(rating));
        }
    }
}

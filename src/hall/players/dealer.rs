//! Deals casual games.

use crate::games::{FormulaDraws, Game, RandomDraws};
use crate::model::{GameKind, Name, Record};

pub(crate) enum Dealer {
    Random,
    /// The tournament formula, with the seed's decimal digits as `SEED`.
    Seeded(u64),
    /// The raw draws of each game in turn.
    #[cfg(test)]
    Scripted(parking_lot::Mutex<std::collections::VecDeque<Vec<u64>>>),
}

impl Dealer {
    pub(crate) fn deal(&self, game: GameKind, name: &Name, record: &Record) -> Game {
        match self {
            Self::Random => Game::deal(game, &mut RandomDraws::new(rand::rng())),
            Self::Seeded(seed) => {
                // Puzzles have a count of their own, so playing one moves no other game's deal.
                let of_its_sort =
                    record.games.iter().filter(|one| one.form.is_some() == game.is_puzzle());
                let round = of_its_sort.map(|one| one.played.games()).sum::<u64>() + 1;
                Game::deal(game, &mut FormulaDraws::new(&seed.to_string(), round, name))
            }
            #[cfg(test)]
            Self::Scripted(games) => {
                let draws = games.lock().pop_front().expect("a script for each game");
                Game::deal(game, &mut draws.into_iter())
            }
        }
    }
}

#[cfg(test)]
impl crate::games::Draws for std::vec::IntoIter<u64> {
    fn draw(&mut self, _: u64) -> u64 {
        self.next().expect("a script for each draw")
    }
}

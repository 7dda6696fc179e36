//! Deals casual games.

use crate::games::{FormulaDraws, Game, RandomDraws};
use crate::model::{GameKind, Name, Record, hex};

pub(crate) enum Dealer {
    Random,
    /// The tournament formula, with the seed's decimal digits as `SEED`.
    Seeded(u64),
    /// The raw draws of each game in turn.
    #[cfg(test)]
    Scripted(parking_lot::Mutex<std::collections::VecDeque<Vec<u64>>>),
}

impl Dealer {
    /// A script takes these with it, since it draws for each move.
    pub(crate) fn draws(&self, game: GameKind, name: &Name, record: &Record) -> FormulaDraws {
        let Self::Seeded(seed) = self else {
            return FormulaDraws::new(&hex(&rand::random::<[u8; 16]>()), 1, name);
        };
        // The worksheets' games have a count of their own, so playing another moves none of their deals.
        let of_its_sort = record
            .games
            .iter()
            .filter(|one| one.game.is_on_the_worksheet() == game.is_on_the_worksheet());
        FormulaDraws::new(
            &seed.to_string(),
            of_its_sort.map(|one| one.games()).sum::<u64>() + 1,
            name,
        )
    }

    /// `None` for a script.
    pub(crate) fn deal(&self, game: GameKind, name: &Name, record: &Record) -> Option<Game> {
        match self {
            Self::Random => Game::deal(game, &mut RandomDraws::new(rand::rng())),
            Self::Seeded(_) => Game::deal(game, &mut self.draws(game, name, record)),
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

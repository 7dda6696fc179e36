//! A number of wins, beside what luck alone would make of best play.

use serde::Serialize;

use crate::games::{Luck, Probability};
use crate::model::GameName;
use crate::model::{GameKind, Tally};
use crate::render::games::title;

const MOST_BARS: usize = 80;
/// A bar that is lower than the highest by this factor would not be seen.
const LOWEST_BAR: f64 = 0.002;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct LuckShape {
    game: GameName,
    title: &'static str,
    has_decisions: bool,
    chance: f64,
    games: u64,
    wins: u64,
    #[serde(flatten)]
    band: BandShape,
    /// Each is a number of wins and its chance. A wide spread is sampled evenly.
    bars: Vec<(u64, f64)>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct BandShape {
    expected: f64,
    fewest: u64,
    most: u64,
}

impl LuckShape {
    pub(super) fn new(game: GameKind, tally: Tally, chance: Probability) -> Self {
        let luck = Luck::in_one_game(tally.games(), chance);
        let highest = luck.chances().map(|(_, chance)| chance).fold(0.0, f64::max);
        let bars: Vec<_> =
            luck.chances().filter(|&(_, chance)| chance >= LOWEST_BAR * highest).collect();
        Self {
            game: game.into(),
            title: title(game),
            has_decisions: game.has_decisions(),
            chance: chance.0,
            games: tally.games(),
            wins: tally.wins,
            band: BandShape::from(&luck),
            bars: bars.iter().copied().step_by(bars.len().div_ceil(MOST_BARS)).collect(),
        }
    }
}

impl From<&Luck> for BandShape {
    fn from(luck: &Luck) -> Self {
        let (fewest, most) = luck.band().into_inner();
        Self { expected: luck.expected(), fewest, most }
    }
}

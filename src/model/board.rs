//! The seven leaderboards: who is on each, and in what order.

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::{GameKind, Money, Record, Tally};

/// Fewer games than this say more about luck than about a win rate.
pub(crate) const RATE_MINIMUM_GAMES: u64 = 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[derive(Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Board {
    #[default]
    Wins,
    Rate,
    Bank,
    Guess,
    HighLow,
    Pairs,
    Chance,
}

/// What a board shows of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    Games(Tally),
    Profit(Money),
}

impl Board {
    /// The player's figure, or `None` if they are not on this board yet.
    pub fn figure(self, record: &Record) -> Option<Figure> {
        let (tally, minimum) = match self {
            Self::Wins => (record.ranked.total(), 1),
            Self::Rate => (record.ranked.total(), RATE_MINIMUM_GAMES),
            Self::Guess => (record.ranked[GameKind::Guess], 1),
            Self::HighLow => (record.ranked[GameKind::HighLow], 1),
            Self::Pairs => (record.ranked[GameKind::Pairs], 1),
            Self::Chance => (record.ranked[GameKind::Chance], 1),
            Self::Bank => {
                let has_wagered = record.played[GameKind::Chance].games() > 0;
                return has_wagered.then(|| Figure::Profit(record.profit()));
            }
        };
        (tally.games() >= minimum).then_some(Figure::Games(tally))
    }

    /// Sorts better figures first. Equal keys share a rank.
    pub fn sort_key(self, figure: Figure) -> (u64, u64) {
        match figure {
            Figure::Profit(profit) => (i64::MAX.abs_diff(profit.cents()), 0),
            Figure::Games(tally) if self == Self::Rate => {
                // The share lost, in 63 binary places: exact ordering up to 2^31 games each.
                let lost = (u128::from(tally.losses) << 63) / u128::from(tally.games().max(1));
                (lost as u64, u64::MAX - tally.games())
            }
            Figure::Games(tally) => (u64::MAX - tally.wins, tally.losses),
        }
    }
}

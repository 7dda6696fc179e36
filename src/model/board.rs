//! The leaderboards: who is on each, and in what order.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::{GameKind, GameName, Millionths, Money, PuzzleScore, Record, Tally};

/// Fewer games than this say more about luck than about a win rate.
pub(crate) const RATE_MINIMUM_GAMES: u64 = 20;
/// Of each game of skill.
pub(crate) const SKILL_MINIMUM_GAMES: u64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Board {
    #[default]
    Wins,
    Rate,
    Bank,
    /// Wins in one game.
    Game(GameName),
    Skill,
    Puzzles,
    /// In a game for two. It is no part of a record.
    Rating(GameName),
}

/// What a board shows of one player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    Games(Tally),
    Profit(Money),
    Skill { accuracy: Millionths, games: u64 },
    Puzzles(Vec<PuzzleScore>),
    Rating { rating: i64, games: u64 },
}

#[derive(Debug, thiserror::Error)]
#[error("there is no such board")]
pub(crate) struct UnknownBoard;

impl Board {
    /// Every board of records, in the order in which they are listed to players.
    pub(crate) fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Board>> = LazyLock::new(|| {
            let mut boards = vec![Board::Wins, Board::Rate, Board::Bank];
            boards.extend(GameKind::WORKSHEET.map(|game| Board::Game(game.name())));
            boards.extend([Board::Skill, Board::Puzzles]);
            boards
        });
        &ALL
    }

    /// The word that players type, and that JSON holds.
    pub(crate) fn word(&self) -> &str {
        match self {
            Self::Wins => "wins",
            Self::Rate => "rate",
            Self::Bank => "bank",
            Self::Game(game) | Self::Rating(game) => game.0.as_str(),
            Self::Skill => "skill",
            Self::Puzzles => "puzzles",
        }
    }

    /// The player's figure, or `None` if they are not on this board yet.
    pub(crate) fn figure(self, record: &Record) -> Option<Figure> {
        let from_enough_games =
            |tally: Tally, minimum: u64| (tally.games() >= minimum).then_some(Figure::Games(tally));
        match self {
            Self::Rating(_) => None,
            Self::Wins => from_enough_games(record.ranked(), 1),
            Self::Rate => from_enough_games(record.ranked(), RATE_MINIMUM_GAMES),
            Self::Game(game) => from_enough_games(record.find(game)?.ranked, 1),
            Self::Skill => {
                let games =
                    GameKind::OF_SKILL.iter().map(|&game| record.of(game.name()).accuracy.games);
                record.skill().map(|accuracy| Figure::Skill { accuracy, games: games.sum() })
            }
            Self::Puzzles => {
                record.has_played_a_puzzle().then(|| Figure::Puzzles(record.puzzle_scores()))
            }
            Self::Bank => {
                let has_wagered = record.find(GameKind::WAGERED.name())?.played.games() > 0;
                has_wagered.then(|| Figure::Profit(record.profit()))
            }
        }
    }

    /// Sorts better figures first. Equal keys share a rank.
    ///
    /// Where more is better, the key is the distance below the largest number, so that every board
    /// sorts upwards with one type of key.
    pub(crate) fn sort_key(self, figure: &Figure) -> (u64, u64) {
        match *figure {
            Figure::Rating { rating, .. } => (i64::MAX.abs_diff(rating), 0),
            Figure::Profit(profit) => (i64::MAX.abs_diff(profit.cents()), 0),
            Figure::Skill { accuracy, .. } => (u64::MAX - accuracy.0, 0),
            Figure::Puzzles(ref scores) => (u64::MAX - PuzzleScore::sum(scores).0, 0),
            Figure::Games(tally) if self == Self::Rate => {
                // The share lost, in 63 binary places: exact ordering up to 2^31 games each.
                let lost = (u128::from(tally.losses) << 63) / u128::from(tally.games().max(1));
                (lost as u64, u64::MAX - tally.games())
            }
            Figure::Games(tally) => (u64::MAX - tally.wins, tally.losses),
        }
    }
}

impl FromStr for Board {
    type Err = UnknownBoard;

    fn from_str(typed: &str) -> Result<Self, UnknownBoard> {
        let found = Self::all().iter().find(|board| board.word().eq_ignore_ascii_case(typed));
        found.copied().ok_or(UnknownBoard)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.word())
    }
}

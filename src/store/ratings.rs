//! Each account's rating in each game for two.

use rusqlite::types::FromSqlError;
use rusqlite::{Connection, Result, params};
use skillratings::glicko2::Glicko2Rating;

use super::Database;
use crate::model::{GameName, PlayerId, SeasonId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rating {
    pub player: PlayerId,
    pub game: GameName,
    pub strength: Glicko2Rating,
    pub games: u64,
}

/// An account that has just been deleted gets none.
pub(super) fn save(db: &Connection, season: SeasonId, rating: &Rating) -> Result<()> {
    let Rating { player, game, strength, games } = rating;
    db.prepare_cached(
        "INSERT OR REPLACE INTO ratings (account, season, game, rating, deviation, volatility, games)
         SELECT id, ?, ?, ?, ?, ?, ? FROM accounts WHERE id = ?",
    )?
    .execute(params![season.0, game.0.as_str(), strength.rating, strength.deviation, strength.volatility, games, player.0])?;
    Ok(())
}

impl Database {
    pub(crate) fn ratings(&self, season: SeasonId) -> Result<Vec<Rating>> {
        let sql = "SELECT account, game, rating, deviation, volatility, games FROM ratings WHERE season = ?";
        self.all(sql, &[&season.0], |row| {
            Ok(Rating {
                player: PlayerId(row.get(0)?),
                game: GameName::from_typed(row.get_ref(1)?.as_str()?)
                    .ok_or(FromSqlError::InvalidType)?,
                strength: Glicko2Rating {
                    rating: row.get(2)?,
                    deviation: row.get(3)?,
                    volatility: row.get(4)?,
                },
                games: row.get(5)?,
            })
        })
    }
}

//! The logins that let a browser back in after a restart.

use rusqlite::{Connection, Result, params};

use super::{Database, StoreError};
use crate::model::{PlayerId, Timestamp, TokenHash};

#[derive(Clone, Copy, Debug)]
pub(crate) struct BrowserLogin {
    pub token_hash: TokenHash,
    pub issued: Timestamp,
    /// When the browser was last known to be connected.
    pub last_seen: Timestamp,
}

/// With no login, forgets the player's.
pub(super) fn save(db: &Connection, player: PlayerId, login: Option<&BrowserLogin>) -> Result<()> {
    db.prepare_cached("DELETE FROM browser_logins WHERE account = ?")?.execute([player.0])?;
    if let Some(BrowserLogin { token_hash, issued, last_seen }) = login {
        db.prepare_cached(
            "INSERT INTO browser_logins (account, token_hash, issued, last_seen)
             VALUES (?, ?, ?, ?)",
        )?
        .execute(params![
            player.0,
            token_hash.0,
            issued.seconds(),
            last_seen.seconds()
        ])?;
    }
    Ok(())
}

pub(super) fn mark_seen(db: &Connection, players: &[PlayerId], at: Timestamp) -> Result<()> {
    let mut statement =
        db.prepare_cached("UPDATE browser_logins SET last_seen = ? WHERE account = ?")?;
    for player in players {
        statement.execute(params![at.seconds(), player.0])?;
    }
    Ok(())
}

impl Database {
    pub(crate) fn browser_logins(&self) -> Result<Vec<(PlayerId, BrowserLogin)>, StoreError> {
        let mut statement = self.connection.prepare("SELECT * FROM browser_logins")?;
        let logins = statement.query_map([], |row| {
            let login = BrowserLogin {
                token_hash: TokenHash(row.get("token_hash")?),
                issued: Timestamp::from_seconds(row.get("issued")?),
                last_seen: Timestamp::from_seconds(row.get("last_seen")?),
            };
            Ok((PlayerId(row.get("account")?), login))
        })?;
        Ok(logins.collect::<Result<_>>()?)
    }
}

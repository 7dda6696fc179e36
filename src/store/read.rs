//! Reading seasons and players, for start-up and for exports.

use rusqlite::Row;

use super::{Account, Database, StoreError, records};
use crate::model::{
    ExtraTime, Name, PasswordHash, PlainText, PlayerId, Record, SeasonId, Timestamp, Title,
};

type Result<T> = std::result::Result<T, StoreError>;

const FIRST_RECORD_COLUMN: usize = 15;

#[derive(Clone, Debug)]
pub(crate) struct Season {
    pub id: SeasonId,
    pub name: Title,
}

pub(crate) struct StoredPlayer {
    pub id: PlayerId,
    pub name: Name,
    pub account: Account,
    pub record: Record,
}

impl Database {
    /// Oldest first, so the last is the current one.
    pub(crate) fn seasons(&self) -> Result<Vec<Season>> {
        let mut statement = self.connection.prepare("SELECT id, name FROM seasons ORDER BY id")?;
        let seasons = statement.query_map([], |row| {
            Ok(Season { id: SeasonId(row.get(0)?), name: Title::unchecked(text(row, 1)?) })
        })?;
        let seasons = seasons.collect::<rusqlite::Result<Vec<_>>>()?;
        if seasons.is_empty() { Err(self.damaged("it has no season")) } else { Ok(seasons) }
    }

    pub(crate) fn chat_is_on(&self) -> Result<bool> {
        Ok(self.connection.query_row("SELECT chat_is_on FROM server", [], |row| row.get(0))?)
    }

    /// The highest id that an account has ever had.
    pub(crate) fn last_player_id(&self) -> Result<PlayerId> {
        let sql = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'accounts'";
        Ok(PlayerId(self.connection.query_row(sql, [], |row| row.get(0))?))
    }

    /// Visits every account that has a record in the season.
    pub(crate) fn each_player(
        &self,
        season: SeasonId,
        mut visit: impl FnMut(StoredPlayer),
    ) -> Result<()> {
        let mut statement = self.connection.prepare(&format!(
            "SELECT id, name, password_hash, signup_answer, color, quiet, muted, banned,
                extra_time_percent, has_logged_in, is_staff, short_menu, password_was_exposed,
                is_practice, created_micros, {}
             FROM records JOIN accounts ON id = account LEFT JOIN game_records USING (account, season)
             WHERE season = ? ORDER BY account",
records::COLUMNS
        ))?;
        let mut rows = statement.query([season.0])?;
        // A player has a row for each of their games, and is complete when the next player's begin.
        let mut current: Option<StoredPlayer> = None;
        while let Some(row) = rows.next()? {
            let id = PlayerId(row.get(0)?);
            if let Some(complete) = current.take_if(|player| player.id != id) {
                visit(complete);
            }
            let player = match &mut current {
                Some(player) => player,
                None => current.insert(player(row)?),
            };
            records::add_game(&mut player.record, row, FIRST_RECORD_COLUMN)?;
        }
        current.into_iter().for_each(visit);
        Ok(())
    }
}

fn text<'row>(row: &'row Row, column: usize) -> rusqlite::Result<&'row str> {
    Ok(row.get_ref(column)?.as_str()?)
}

/// By position, in the order of `each_player`: by name, loading would be several times slower.
fn player(row: &Row) -> rusqlite::Result<StoredPlayer> {
    let account = Account {
        password_hash: PasswordHash(text(row, 2)?.into()),
        signup_answer: PlainText::new(text(row, 3)?),
        color: row.get(4)?,
        quiet: row.get(5)?,
        muted: row.get(6)?,
        banned: row.get(7)?,
        extra_time: ExtraTime(row.get(8)?),
        has_logged_in: row.get(9)?,
        is_staff: row.get(10)?,
        short_menu: row.get(11)?,
        password_was_exposed: row.get(12)?,
        is_practice: row.get(13)?,
        created: Timestamp::from_micros(row.get(14)?),
    };
    Ok(StoredPlayer {
        id: PlayerId(row.get(0)?),
        name: Name::unchecked(text(row, 1)?),
        account,
        record: records::read(row, FIRST_RECORD_COLUMN)?,
    })
}

//! Reads, for start-up and for exports.

use std::time::Instant;

use rusqlite::{OptionalExtension, Row};

use super::{Account, Database, StoreError, journal, records, settings};
use crate::model::{
    Name, PasswordHash, PlainText, PlayerId, Record, SeasonId, Title, TournamentId,
};
use crate::tournament::{Seed, Tournament};

type Result<T> = std::result::Result<T, StoreError>;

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

pub(crate) struct StoredTournament {
    pub id: TournamentId,
    pub name: Title,
    pub tournament: Tournament,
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
            "SELECT id, name, password_hash, signup_answer, color, quiet, muted, banned, {}
             FROM records JOIN accounts ON id = account WHERE season = ?",
            records::columns()
        ))?;
        for player in statement.query_map([season.0], player)? {
            visit(player?);
        }
        Ok(())
    }

    /// `None` if no question was asked, or the account has been deleted.
    pub(crate) fn signup_answer(&self, player: PlayerId) -> Result<Option<String>> {
        let sql = "SELECT signup_answer FROM accounts WHERE id = ? AND signup_answer <> ''";
        let answer = self.connection.prepare_cached(sql)?.query_row([player.0], |row| row.get(0));
        Ok(answer.optional()?)
    }

    /// Every tournament, or those of one name, oldest first.
    pub(crate) fn tournaments(
        &self,
        named: Option<&Title>,
        now: Instant,
    ) -> Result<Vec<StoredTournament>> {
        let mut statement = self.connection.prepare(
            "SELECT id, name, options, seed FROM tournaments
             WHERE ?1 IS NULL OR name = ?1 COLLATE NOCASE ORDER BY id",
        )?;
        let rows = statement.query_map([named.map(Title::as_str)], |row| row.try_into())?;
        rows.map(|row| {
            let (id, name, options, seed): (i64, String, String, String) = row?;
            let settings = settings::read(&options)
                .ok_or_else(|| self.damaged(format!("the options of tournament {name}")))?;
            let journal = journal::load(&self.connection, TournamentId(id))?;
            let tournament = Tournament::restore(settings, Seed::from_text(seed), &journal, now);
            Ok(StoredTournament { id: TournamentId(id), name: Title::unchecked(&name), tournament })
        })
        .collect()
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
    };
    Ok(StoredPlayer {
        id: PlayerId(row.get(0)?),
        name: Name::unchecked(text(row, 1)?),
        account,
        record: records::read(row, 8)?,
    })
}

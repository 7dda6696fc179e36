//! Reading and deleting tournaments. Only an unfinished one is replayed before anyone asks for it.

use std::collections::hash_map::{Entry, HashMap};
use std::sync::Arc;
use std::time::Instant;

use rusqlite::{Connection, OptionalExtension, Row, RowIndex, ToSql};

use super::course::{WITH_ITS_ITEM, counting, counting_in};

use super::{Database, StoreError, journal, results, settings};
use crate::model::{Counts, SeasonId, Title, TournamentId};
use crate::tournament::{Seed, Settings, Tournament};

type Result<T> = std::result::Result<T, StoreError>;

pub(crate) struct StoredTournament {
    pub id: TournamentId,
    pub name: Title,
    pub season: Title,
    pub tournament: Tournament,
}

/// What is known of a finished tournament without reading its entrants.
pub(crate) struct FinishedTournament {
    pub id: TournamentId,
    pub name: Title,
    pub season: Title,
    pub settings: Arc<Settings>,
    pub closed: u32,
    pub entrants: usize,
}

/// Cancelled tournaments of that name go too, since nothing else can reach them.
pub(super) fn delete(db: &Connection, name: &Title) -> rusqlite::Result<()> {
    let named = "SELECT id FROM tournaments WHERE name = ? COLLATE NOCASE";
    db.execute(
        &format!("DELETE FROM tournament_entries WHERE tournament IN ({named})"),
        [name.as_str()],
    )?;
    db.execute(&format!("DELETE FROM tournaments WHERE id IN ({named})"), [name.as_str()])?;
    Ok(())
}

impl Database {
    pub(crate) fn last_tournament_id(&self) -> Result<TournamentId> {
        let sql = "SELECT coalesce(max(id), 0) FROM tournaments";
        Ok(TournamentId(self.connection.query_row(sql, [], |row| row.get(0))?))
    }

    /// Oldest first.
    pub(crate) fn finished_tournaments(&self) -> Result<Vec<FinishedTournament>> {
        let mut statement = self.connection.prepare(&format!(
            "SELECT id, name, season, latest_options, rounds_closed, entrants, item, purpose,
                item_name, item_season
             FROM tournaments {WITH_ITS_ITEM} WHERE outcome = 'finished' ORDER BY id"
        ))?;
        let seasons = self.seasons()?;
        let mut rows = statement.query([])?;
        let mut finished = Vec::new();
        // A teacher uses the same options week after week, so each set is parsed and kept once.
        let mut parsed: HashMap<String, Arc<Settings>> = HashMap::new();
        while let Some(row) = rows.next()? {
            let name = title(row, 1)?;
            let season_id = SeasonId(row.get(2)?);
            let season = seasons.iter().find(|season| season.id == season_id);
            let season = season.ok_or_else(|| self.damaged("a tournament has no season"))?;
            let settings = match parsed.entry(row.get(3)?) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => new.insert(Arc::new(self.settings(row, 3, &name)?)).clone(),
            };
            let settings = match counting_in(row, [6, 7, 8, 9])?.counts() {
                Counts::Practice => settings,
                counts => Arc::new(Settings { counts, ..Settings::clone(&settings) }),
            };
            finished.push(FinishedTournament {
                id: TournamentId(row.get(0)?),
                season: season.name.clone(),
                settings,
                closed: row.get(4)?,
                entrants: row.get(5)?,
                name,
            });
        }
        Ok(finished)
    }

    /// Oldest first.
    pub(crate) fn unfinished_tournaments(&self, now: Instant) -> Result<Vec<StoredTournament>> {
        self.ids_with_no_outcome("true")?.into_iter().map(|id| self.replay(id, now)).collect()
    }

    /// Cancelled tournaments are not found.
    pub(crate) fn tournament_named(
        &self,
        name: &Title,
        now: Instant,
    ) -> Result<Option<StoredTournament>> {
        self.tournament_where("name = ? COLLATE NOCASE", &name.as_str(), now)
    }

    /// `None` if it has been deleted.
    pub(crate) fn tournament(
        &self,
        id: TournamentId,
        now: Instant,
    ) -> Result<Option<StoredTournament>> {
        self.tournament_where("id = ?", &id.0, now)
    }

    /// Version 1 stored no results. Each is worked out here once, by the rules that it was played
    /// under, and one at a time, so that memory stays small.
    pub(super) fn store_missing_results(&self) -> Result<()> {
        let transaction = self.connection.unchecked_transaction()?;
        // Every later version writes the edition of the rules first.
        for id in self.ids_with_no_outcome("options NOT LIKE 'rules=%'")? {
            if let Some(ending) = self.replay(id, Instant::now())?.tournament.ending() {
                results::save(&transaction, id, &ending)?;
            }
        }
        Ok(transaction.commit()?)
    }

    fn ids_with_no_outcome(&self, condition: &str) -> Result<Vec<TournamentId>> {
        let sql =
            format!("SELECT id FROM tournaments WHERE outcome IS NULL AND {condition} ORDER BY id");
        let mut statement = self.connection.prepare(&sql)?;
        let ids = statement.query_map([], |row| row.get(0).map(TournamentId))?;
        Ok(ids.collect::<rusqlite::Result<_>>()?)
    }

    fn tournament_where(
        &self,
        condition: &str,
        value: &dyn ToSql,
        now: Instant,
    ) -> Result<Option<StoredTournament>> {
        let sql = format!(
            "SELECT id FROM tournaments WHERE {condition} AND (outcome IS NULL OR outcome = 'finished')
             ORDER BY id DESC"
        );
        let id = self.connection.query_row(&sql, [value], |row| row.get(0)).optional()?;
        id.map(|id| self.replay(TournamentId(id), now)).transpose()
    }

    fn replay(&self, id: TournamentId, now: Instant) -> Result<StoredTournament> {
        let mut statement = self.connection.prepare_cached(&format!(
            "SELECT t.name, seasons.name, options, seed, item, purpose, item_name, item_season
             FROM tournaments t JOIN seasons ON seasons.id = season {WITH_ITS_ITEM} WHERE t.id = ?"
        ))?;
        let mut rows = statement.query([id.0])?;
        let row = rows.next()?.ok_or_else(|| self.damaged("a tournament has no season"))?;
        let name = title(row, 0)?;
        let mut tournament = Tournament::replay(
            self.settings(row, 2, &name)?,
            Seed::from_text(row.get(3)?),
            &journal::load(&self.connection, id)?,
            self.final_rows(id)?,
            now,
        );
        tournament.set_counts(counting(row)?.counts());
        for &(player, round) in tournament.unplayable() {
            tracing::error!(tournament = %name, account = player.0, round, "a stored move cannot be played");
        }
        Ok(StoredTournament { id, name, season: title(row, 1)?, tournament })
    }

    pub(super) fn settings(&self, row: &Row, column: usize, name: &Title) -> Result<Settings> {
        let settings = settings::read(&row.get::<_, String>(column)?);
        settings.ok_or_else(|| self.damaged(format!("the options of tournament {name}")))
    }
}

pub(super) fn title(row: &Row, column: impl RowIndex) -> rusqlite::Result<Title> {
    Ok(Title::unchecked(row.get_ref(column)?.as_str()?))
}

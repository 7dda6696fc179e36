//! Reading the course: its items and sittings, and the records that a question needs.

use std::collections::HashMap;

use rusqlite::types::FromSqlError;
use rusqlite::{Result, Row, RowIndex, ToSql};

use super::tournaments::title;
use super::{Database, StoreError, attempts, rulings, settings};
use crate::coursework::{
    Counting, Course, Homework, HomeworkId, Item, ItemId, Person, Plan, Records, SittingId,
    SittingResult, Stage, TournamentSitting,
};
use crate::model::{Accuracies, Millionths, PlayerId, Section, Timestamp, Title, TournamentId};

/// Which records to read. A question about one student must not cost more in a larger class.
#[derive(Clone, Debug)]
pub(crate) enum Scope {
    /// All that is on record about one student, in each way that it can be about them.
    OneStudent(Vec<Person>),
    /// The whole class's, for the sittings and items with these names.
    Work(Vec<Title>),
    /// The whole class's.
    Season(Title),
}

/// Joins a row with `item` and `purpose` to what [`counting`] reads. If this had a join inside it,
/// SQLite would copy every item to a temporary table first.
pub(super) const WITH_ITS_ITEM: &str = "LEFT JOIN (
    SELECT items.id AS item, items.name AS item_name,
        (SELECT seasons.name FROM seasons WHERE seasons.id = items.season) AS item_season
    FROM items) USING (item)";

pub(super) fn counting(row: &Row) -> Result<Counting> {
    counting_in(row, ["item", "purpose", "item_name", "item_season"])
}

/// For reading many rows, since a column is found much sooner by its number.
pub(super) fn counting_in(row: &Row, columns: [impl RowIndex; 4]) -> Result<Counting> {
    let [item, purpose, name, season] = columns;
    let purpose = row.get_ref(purpose)?.as_str()?.parse().map_err(|_| FromSqlError::InvalidType)?;
    let last_item = match row.get(item)? {
        Some(id) => {
            Some(Item { id: ItemId(id), season: title(row, season)?, name: title(row, name)? })
        }
        None => None,
    };
    Ok(Counting { purpose, last_item })
}

pub(super) fn time(row: &Row, column: &str) -> Result<Option<Timestamp>> {
    Ok(row.get::<_, Option<i64>>(column)?.map(Timestamp::from_micros))
}

impl Database {
    pub(crate) fn course(&self, scope: &Scope) -> Result<Course, StoreError> {
        let last = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'homework'";
        let mut course = Course {
            items: self.all(
                "SELECT items.id, seasons.name, items.name FROM items JOIN seasons ON seasons.id = season",
                &[],
                |row| Ok(Item { id: ItemId(row.get(0)?), season: title(row, 1)?, name: title(row, 2)? }),
            )?,
            tournaments: self.tournament_sittings()?,
            homework: self.all_homework()?,
            last_homework: HomeworkId(self.connection.query_row(last, [], |row| row.get(0))?),
            records: Records::default(),
        };
        course.records = match scope {
            Scope::OneStudent(persons) => self.records_about(persons)?,
            Scope::Work(names) => self.records_of(&course.related_to(names))?,
            Scope::Season(season) => {
                let marked = course
                    .sittings()
                    .filter(|one| one.season() == season && one.counting().item().is_some());
                self.records_of(&marked.map(|sitting| sitting.id()).collect::<Vec<_>>())?
            }
        };
        Ok(course)
    }

    /// Of every season, oldest first.
    pub(crate) fn all_homework(&self) -> Result<Vec<Homework>> {
        let sql = format!(
            "SELECT h.*, seasons.name AS season_name, item_name, item_season FROM homework h
             JOIN seasons ON seasons.id = season {WITH_ITS_ITEM} ORDER BY h.id"
        );
        self.all(&sql, &[], |row| {
            let games = row.get_ref("games")?.as_str()?.split(',').map(str::parse);
            let games = games.collect::<Result<_, _>>().map_err(|_| FromSqlError::InvalidType)?;
            Ok(Homework {
                id: HomeworkId(row.get("id")?),
                name: title(row, "name")?,
                season: title(row, "season_name")?,
                counting: counting(row)?,
                section: row.get_ref("section")?.as_str_or_null()?.and_then(Section::parse),
                plan: Plan {
                    games,
                    rounds: row.get("rounds")?,
                    scoring: row
                        .get_ref("scoring")?
                        .as_str()?
                        .parse()
                        .map_err(|_| FromSqlError::InvalidType)?,
                },
                needs_source: row.get("needs_source")?,
                attempts: row.get("attempts")?,
                due: Timestamp::from_micros(row.get("due")?),
                falls_due: time(row, "falls_due")?,
            })
        })
    }

    fn tournament_sittings(&self) -> Result<Vec<TournamentSitting>> {
        let sql = format!(
            "SELECT t.id, t.name, seasons.name, latest_options, has_started, rounds_closed, entrants,
                began, item, purpose, item_name, item_season
             FROM tournaments t JOIN seasons ON seasons.id = season {WITH_ITS_ITEM}
             WHERE outcome IS NOT 'cancelled' ORDER BY t.id"
        );
        // A teacher uses the same options week after week, so each set is parsed once.
        let mut parsed = HashMap::new();
        self.all(&sql, &[], |row| {
            let options = parsed
                .entry(row.get::<_, String>(3)?)
                .or_insert_with_key(|text| settings::read(text));
            let options = options.as_ref().ok_or(FromSqlError::InvalidType)?;
            let has_entrants = row.get::<_, Option<u32>>(6)?.is_some_and(|entrants| entrants > 0);
            let stage = match row.get::<_, Option<u32>>(5)? {
                None if row.get(4)? => Stage::Running,
                None => Stage::Waiting,
                Some(closed) if has_entrants && options.has_a_decision_within(closed) => {
                    Stage::Finished
                }
                Some(_) => Stage::Void,
            };
            Ok(TournamentSitting {
                id: TournamentId(row.get(0)?),
                name: title(row, 1)?,
                season: title(row, 2)?,
                counting: counting(row)?,
                section: options.section.clone(),
                stage,
                began: time(row, "began")?,
            })
        })
    }

    fn records_about(&self, persons: &[Person]) -> Result<Records> {
        let mut records = Records::default();
        for &person in persons {
            let (condition, id) = match person {
                Person::Student(key) => ("student = ?", key.0),
                Person::Account(player) => {
                    self.add_results(&mut records, "account = ?", player.0)?;
                    self.add_attempts(&mut records, "account = ?", player.0)?;
                    ("account = ?", player.0)
                }
            };
            self.add_debts_and_rulings(&mut records, condition, &[&id])?;
        }
        Ok(records)
    }

    fn records_of(&self, sittings: &[SittingId]) -> Result<Records> {
        let mut records = Records::default();
        for &sitting in sittings {
            match sitting {
                SittingId::Tournament(id) => {
                    self.add_results(&mut records, "tournament = ?", id.0)?
                }
                SittingId::Homework(id) => self.add_attempts(&mut records, "homework = ?", id.0)?,
            }
        }
        if !sittings.is_empty() {
            self.add_debts_and_rulings(&mut records, "true", &[])?;
        }
        Ok(records)
    }

    fn add_results(&self, records: &mut Records, condition: &str, id: i64) -> Result<()> {
        let sql = format!(
            "SELECT account, tournament, removed, rounds_played > 0, accuracy, measured
             FROM tournament_results WHERE {condition}"
        );
        records.results.extend(self.all(&sql, &[&id], |row| {
            let accuracies = Accuracies { sum: Millionths(row.get(4)?), games: row.get(5)? };
            let result = SittingResult {
                is_removed: row.get(2)?,
                has_begun: row.get(3)?,
                accuracy: accuracies.mean(),
            };
            Ok(((PlayerId(row.get(0)?), TournamentId(row.get(1)?)), result))
        })?);
        Ok(())
    }

    fn add_attempts(&self, records: &mut Records, condition: &str, id: i64) -> Result<()> {
        for attempt in self.all(&attempts::select_where(condition), &[&id], attempts::record)? {
            records.attempts.entry(attempt.key.player).or_default().push(attempt);
        }
        Ok(())
    }

    fn add_debts_and_rulings(
        &self,
        records: &mut Records,
        condition: &str,
        values: &[&dyn ToSql],
    ) -> Result<()> {
        let sql = format!("SELECT * FROM debts WHERE {condition}");
        records.debts.extend(self.all(&sql, values, rulings::debt)?);
        let sql = format!("SELECT * FROM rulings WHERE {condition} ORDER BY id");
        for ruling in self.all(&sql, values, rulings::ruling)? {
            records.rulings.entry(ruling.about).or_default().push(ruling);
        }
        Ok(())
    }

    pub(super) fn all<T>(
        &self,
        sql: &str,
        values: &[&dyn ToSql],
        read: impl FnMut(&Row) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.connection.prepare_cached(sql)?.query_map(values, read)?.collect()
    }
}

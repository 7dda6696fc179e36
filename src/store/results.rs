//! The final standings of tournaments, which are written once.

use rusqlite::{Connection, Result, Row, params};

use super::{Database, StoreError, settings};
use crate::model::{Accuracies, Millionths, Money, PlayerId, Title, TournamentId};
use crate::tournament::{Ending, FinalRow, Score};

/// Where a player came in one tournament.
#[derive(Clone, Debug)]
pub(crate) struct Placing {
    pub tournament: Title,
    pub place: usize,
    pub entrants: usize,
    pub is_marked: bool,
}

pub(super) fn save(db: &Connection, tournament: TournamentId, ending: &Ending) -> Result<()> {
    let outcome = if ending.is_cancelled { "cancelled" } else { "finished" };
    db.execute(
        "UPDATE tournaments SET (outcome, latest_options, rounds_closed, entrants) = (?, ?, ?, ?)
         WHERE id = ?",
        params![
            outcome,
            settings::write(&ending.settings),
            ending.closed,
            ending.rows.len(),
            tournament.0
        ],
    )?;
    let mut statement = db.prepare_cached(
        "INSERT INTO tournament_results (tournament, account, place, removed, rounds, rounds_played,
            wins, given_away, millis, moves, accuracy, measured, chips, out_in_round, slot, draws)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
    )?;
    for row in &ending.rows {
        statement.execute(params![
            tournament.0,
            row.player.0,
            row.place,
            row.removed,
            row.score.rounds,
            row.played,
            row.score.wins,
            row.score.given_away.0,
            row.score.millis,
            row.score.moves,
            row.score.accuracies.sum.0,
            row.score.accuracies.games,
            row.chips.map(Money::cents),
            row.out_in,
            row.slot,
            row.score.draws,
        ])?;
    }
    Ok(())
}

impl Database {
    /// Empty unless the tournament has finished.
    pub(crate) fn final_rows(&self, tournament: TournamentId) -> Result<Vec<FinalRow>, StoreError> {
        let mut statement = self.connection.prepare_cached(
            "SELECT account, place, removed, rounds_played, rounds, wins, given_away, millis, moves,
                accuracy, measured, chips, out_in_round, slot, erased, draws
             FROM tournament_results WHERE tournament = ?",
        )?;
        Ok(statement.query_map([tournament.0], final_row)?.collect::<Result<_>>()?)
    }

    /// Oldest first. A tournament that ended before any round had closed gives no place.
    pub(crate) fn placings(&self, player: PlayerId) -> Result<Vec<Placing>, StoreError> {
        let mut statement = self.connection.prepare(
            "SELECT name, place, entrants, purpose <> 'practice' FROM tournament_results
             JOIN tournaments ON id = tournament
             WHERE account = ? AND rounds_closed > 0 ORDER BY id",
        )?;
        let placings = statement.query_map([player.0], |row| {
            let tournament = Title::unchecked(row.get_ref(0)?.as_str()?);
            Ok(Placing {
                tournament,
                place: row.get(1)?,
                entrants: row.get(2)?,
                is_marked: row.get(3)?,
            })
        })?;
        Ok(placings.collect::<Result<_>>()?)
    }
}

/// By position, in the order of `final_rows`: by name, a gradebook would be several times slower.
fn final_row(row: &Row) -> Result<FinalRow> {
    Ok(FinalRow {
        player: PlayerId(row.get(0)?),
        place: row.get(1)?,
        removed: row.get(2)?,
        played: row.get(3)?,
        score: Score {
            rounds: row.get(4)?,
            wins: row.get(5)?,
            draws: row.get(15)?,
            given_away: Millionths(row.get(6)?),
            millis: row.get(7)?,
            moves: row.get(8)?,
            accuracies: Accuracies { sum: Millionths(row.get(9)?), games: row.get(10)? },
        },
        chips: row.get::<_, Option<i64>>(11)?.map(Money::from_cents),
        out_in: row.get(12)?,
        slot: row.get(13)?,
        is_erased: row.get(14)?,
    })
}

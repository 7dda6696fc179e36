//! Each student's score in a piece of homework and, in JSON, every move of every attempt.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fault::Fault;
use super::people::{Listing, People};
use super::spreadsheet::{Column, table};
use super::{ExportError, FORMAT_VERSION};
use crate::games::{Game, Move};
use crate::model::Title;
use crate::store::{Database, Season};
use crate::tournament::{Act, Attempt, PastRound, PlayResult, Seed, Settings};

/// A file may come from anyone, so this bounds the sums of a replay.
const MOST_ROUNDS_VERIFIED: u32 = 1000;

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    format_version: u32,
    homework: String,
    games: Vec<String>,
    rounds: u32,
    due: String,
    rows: Vec<Row>,
    #[serde(skip)]
    has_listings: bool,
}

#[derive(Serialize, Deserialize)]
struct Row {
    name: Option<String>,
    attempts: usize,
    accuracy: Option<u64>,
    #[serde(flatten, skip_deserializing)]
    listing: Listing,
    history: Vec<AttemptRow>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct AttemptRow {
    accuracy: u64,
    fairness_hash: String,
    /// `None` while the attempt is under way.
    seed: Option<String>,
    rounds: Vec<RoundRow>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct RoundRow {
    round: u32,
    game: String,
    dealt: Option<Vec<u16>>,
    moves: Vec<String>,
    outcome: String,
    accuracy: Option<u64>,
}

pub(super) fn read(
    database: &Database,
    people: &People,
    season: &Season,
    title: &Title,
    with_moves: bool,
) -> Result<Document, ExportError> {
    let homework = database.all_homework()?.into_iter().find(|one| one.name == *title);
    let homework = homework.ok_or(ExportError::UnknownHomework)?;
    if homework.terms.settings.counts.is_marked() && !people.reader().is_admin() {
        return Err(ExportError::IsMarked);
    }
    let sitting = database.homework_sitting(&homework)?;
    let attempts = database.attempts_at(homework.id)?;

    let mut rows = Vec::new();
    for (who, student) in people.class(database, season)? {
        let own: Vec<_> =
            attempts.iter().filter(|one| Some(one.key.player) == who.account).collect();
        let mut history = Vec::new();
        for summary in own.iter().filter(|_| with_moves) {
            let is_over = summary.is_over || homework.due_for(summary.key.player).has_passed();
            history.push(AttemptRow::new(&database.attempt(&homework, summary.key)?, is_over));
        }
        rows.push(Row {
            name: people.name_of(who),
            attempts: own.len(),
            accuracy: sitting
                .outcome_of(who)
                .and_then(|outcome| outcome.accuracy)
                .map(|best| best.0),
            listing: Listing::of(student.filter(|_| people.shows_listings())),
            history,
        });
    }
    let settings = &homework.terms.settings;
    Ok(Document {
        format_version: FORMAT_VERSION,
        homework: homework.name.to_string(),
        games: settings.games.iter().map(ToString::to_string).collect(),
        rounds: settings.rounds,
        due: homework.terms.due.rfc_3339(),
        rows,
        has_listings: people.shows_listings(),
    })
}

impl AttemptRow {
    fn new(attempt: &Attempt, is_over: bool) -> Self {
        let round = |past: PastRound| RoundRow {
            round: past.number,
            game: past.kind.to_string(),
            dealt: past.game.as_ref().map(Game::dealt),
            moves: past.game.iter().flat_map(Game::moves).map(Move::to_string).collect(),
            outcome: <&str>::from(past.result).to_owned(),
            accuracy: past.accuracy.map(|accuracy| accuracy.0),
        };
        Self {
            accuracy: attempt.score().0,
            fairness_hash: attempt.seed().fairness_hash().to_string(),
            seed: is_over.then(|| attempt.seed().reveal().to_owned()),
            rounds: attempt.past_rounds().into_iter().map(round).collect(),
        }
    }

    /// The row that these moves give on this seed. `None` if they cannot be played.
    fn replayed(&self, settings: &Arc<Settings>, seed: &str) -> Option<Self> {
        let mut attempt = Attempt::new(settings.clone(), Seed::from_text(seed.to_owned()));
        for round in &self.rounds {
            for typed in &round.moves {
                attempt.keep(attempt.try_act(Act::Move(Move::read(typed)?)).ok()?);
            }
            if round.outcome == <&str>::from(PlayResult::Forfeited) {
                attempt.keep(attempt.try_act(Act::Forfeit).ok()?);
            }
        }
        Some(Self::new(&attempt, true))
    }
}

impl Document {
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        let mut columns = vec![
            Column::text("name", |row: &Row| row.name.as_deref()),
            Column::plain("attempts", |row: &Row| row.attempts),
            Column::optional("accuracy_millionths", |row: &Row| row.accuracy),
        ];
        if self.has_listings {
            columns.extend(Listing::columns(|row: &Row| Some(&row.listing)));
        }
        table(&columns, &self.rows)
    }

    /// Returns how many attempts were replayed, and how many are under way and so have no seed.
    pub(super) fn verify(&self) -> Result<(usize, usize), Fault> {
        let games: Option<Vec<_>> = self.games.iter().map(|word| word.parse().ok()).collect();
        let games = games
            .filter(|games| !games.is_empty() && (1..=MOST_ROUNDS_VERIFIED).contains(&self.rounds));
        let settings = Arc::new(Settings {
            games: games.ok_or(Fault::Options)?,
            rounds: self.rounds,
            ..Settings::default()
        });

        let (mut replayed, mut under_way) = (0, 0);
        for row in &self.rows {
            let name = || row.name.clone().unwrap_or_default();
            for (number, claimed) in (1..).zip(&row.history) {
                match &claimed.seed {
                    None => under_way += 1,
                    Some(seed) if claimed.replayed(&settings, seed).as_ref() == Some(claimed) => {
                        replayed += 1
                    }
                    Some(_) => return Err(Fault::Attempt { name: name(), number }),
                }
            }
            let best = row.history.iter().map(|attempt| attempt.accuracy).max();
            if (row.attempts, row.accuracy) != (row.history.len(), best) {
                return Err(Fault::BestAttempt(name()));
            }
        }
        Ok((replayed, under_way))
    }
}

//! Each student's score in a piece of homework and, in JSON, every move of every attempt.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use super::fault::Fault;
use super::people::{Listing, People};
use super::scripts::{self, ScriptRow};
use super::spreadsheet::{Column, table};
use super::{ExportError, FORMAT_VERSION, FileFormat, Request};
use crate::coursework::{Attempt, AttemptRecord, Plan, Scoring};
use crate::games::{Game, Move};
use crate::model::{Accuracies, LocalTime, Millionths, Timestamp, Title};
use crate::store::{Database, Scope};
use crate::tournament::{PastRound, PlayResult, Seed};

/// A file may come from anyone, so this bounds the sums of a replay.
const MOST_ROUNDS_VERIFIED: u32 = 1000;

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    format_version: u32,
    homework: String,
    games: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scripts: Vec<ScriptRow>,
    rounds: u32,
    /// An older export has neither this nor any `score`, and was scored by accuracy.
    scoring: Option<String>,
    due: String,
    /// An older export has neither this nor the other times.
    exported: Option<String>,
    rows: Vec<Row>,
    #[serde(skip)]
    has_listings: bool,
}

#[derive(Serialize, Deserialize)]
struct Row {
    name: Option<String>,
    attempts: usize,
    accuracy: Option<u64>,
    score: Option<u64>,
    /// Of the attempt that counts.
    method: Option<String>,
    #[serde(flatten, skip_deserializing)]
    listing: Listing,
    /// Their own deadline.
    due: Option<String>,
    /// The times of the attempt that counts.
    began: Option<String>,
    ended: Option<String>,
    history: Vec<TimedAttempt>,
}

#[derive(Serialize, Deserialize)]
struct TimedAttempt {
    began: Option<String>,
    ended: Option<String>,
    score: Option<u64>,
    #[serde(flatten)]
    played: AttemptRow,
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
    dealt: Option<Vec<i32>>,
    moves: Vec<String>,
    outcome: String,
    accuracy: Option<u64>,
}

pub(super) fn read(
    database: &Database,
    people: &People,
    name: &Title,
    request: &Request,
) -> Result<Document, ExportError> {
    let course = database.course(&Scope::Work(vec![name.clone()]))?;
    let homework = course.homework_named(name).map_err(|_| ExportError::UnknownHomework)?;
    if homework.counting.item().is_some() && !people.reader().is_admin() {
        return Err(ExportError::IsMarked);
    }
    let now = request.now;
    let mut rows = Vec::new();
    for (member, student) in people.class() {
        let due = course.standing(homework, member.account, now).due;
        let mut attempts = course.records.attempts_by(member.account).to_vec();
        attempts.retain(|attempt| attempt.key.homework == homework.id);
        let mut history = Vec::new();
        for record in attempts.iter().filter(|_| request.format == FileFormat::Json) {
            history.push(TimedAttempt {
                score: Some(record.score.0),
                began: record.began.map(written),
                ended: record.end(due, now).map(written),
                played: AttemptRow::new(
                    &database.attempt(homework, record.key)?,
                    record.is_over(due, now),
                ),
            });
        }
        let best = AttemptRecord::best(&attempts);
        rows.push(Row {
            name: people.name_of(&member),
            attempts: attempts.len(),
            accuracy: attempts.iter().map(|attempt| attempt.accuracy.0).max(),
            score: best.map(|best| best.score.0),
            method: best.and_then(|best| best.method).map(|method| <&str>::from(method).to_owned()),
            listing: Listing::of(student.filter(|_| people.shows_listings())),
            // Who has been given more time is for the teacher alone.
            due: people.reader().is_admin().then(|| written(due)),
            began: best.and_then(|best| best.began).map(written),
            ended: best.and_then(|best| best.end(due, now)).map(written),
            history,
        });
    }
    Ok(Document {
        format_version: FORMAT_VERSION,
        homework: homework.name.to_string(),
        games: homework.plan.games.iter().map(ToString::to_string).collect(),
        scripts: scripts::rows(&homework.plan.games),
        rounds: homework.plan.rounds,
        scoring: Some(<&str>::from(homework.plan.scoring).to_owned()),
        due: written(homework.due),
        exported: Some(written(now)),
        rows,
        has_listings: people.shows_listings(),
    })
}

fn written(time: Timestamp) -> String {
    LocalTime::new(time, &jiff::tz::TimeZone::UTC).rfc_3339()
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
            accuracy: attempt.totals().accuracy(attempt.plan()).0,
            fairness_hash: attempt.seed().fairness_hash().to_string(),
            seed: is_over.then(|| attempt.seed().reveal().to_owned()),
            rounds: attempt.past_rounds().into_iter().map(round).collect(),
        }
    }

    /// The row and the score that these moves give on this seed. `None` if they cannot be played.
    fn replayed(&self, plan: &Plan, seed: &str) -> Option<(Self, u64)> {
        let mut attempt = Attempt::new(plan.clone(), Seed::from_text(seed.to_owned()));
        for round in &self.rounds {
            for typed in &round.moves {
                attempt.play_and_solve(Some(typed))?;
            }
            if round.outcome == <&str>::from(PlayResult::Forfeited) {
                attempt.play_and_solve(None)?;
            }
        }
        Some((Self::new(&attempt, true), attempt.score().0))
    }

    /// With no seed there is nothing to replay, but the sums must still be those of unfinished work.
    fn could_be_under_way(&self, plan: &Plan, score: u64) -> bool {
        let accuracies = self.rounds.iter().map(|round| round.accuracy.unwrap_or(0));
        let is_possible = self.rounds.len() < plan.rounds as usize
            && accuracies.clone().all(|accuracy| accuracy <= Millionths::WHOLE.0);
        let mean =
            || Accuracies { sum: Millionths(accuracies.sum()), games: plan.rounds.into() }.mean();
        let score_fits =
            score == self.accuracy || plan.scoring == Scoring::Flawless && score < self.accuracy;
        is_possible && score_fits && mean() == Some(Millionths(self.accuracy))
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
        columns.push(Column::optional("began", |row: &Row| row.began.clone()));
        columns.push(Column::optional("ended", |row: &Row| row.ended.clone()));
        columns.push(Column::optional("due", |row: &Row| row.due.clone()));
        columns.push(Column::optional("score_millionths", |row: &Row| row.score));
        columns.push(Column::optional("method", |row: &Row| row.method.clone()));
        table(&columns, &self.rows)
    }

    /// Returns how many attempts were replayed, and how many are under way and so have no seed.
    pub(super) fn verify(&self, now: Timestamp) -> Result<(usize, usize), Fault> {
        let games = scripts::games(&self.games, &self.scripts)
            .filter(|games| !games.is_empty() && (1..=MOST_ROUNDS_VERIFIED).contains(&self.rounds));
        let scoring = self
            .scoring
            .as_deref()
            .map_or(Ok(Scoring::Accuracy), str::parse)
            .map_err(|_| Fault::Options)?;
        let plan = Plan { games: games.ok_or(Fault::Options)?, rounds: self.rounds, scoring };
        let time = |text: &str| {
            text.parse::<jiff::Timestamp>().map(Timestamp::from).map_err(|_| Fault::Options)
        };
        let exported = self.exported.as_deref().map_or(Ok(now), time)?;

        let (mut replayed, mut under_way) = (0, 0);
        let mut hashes = HashSet::new();
        for row in &self.rows {
            let name = || row.name.clone().unwrap_or_default();
            let had_time_left = exported < time(row.due.as_deref().unwrap_or(&self.due))?;
            for (number, TimedAttempt { played: claimed, ended, score, .. }) in
                (1..).zip(&row.history)
            {
                let score = score.unwrap_or(claimed.accuracy);
                let may_be_open =
                    had_time_left && ended.is_none() && number as usize == row.history.len();
                match &claimed.seed {
                    _ if !hashes.insert(&claimed.fairness_hash) => {
                        return Err(Fault::Copied { name: name(), number });
                    }
                    None if may_be_open && claimed.could_be_under_way(&plan, score) => {
                        under_way += 1
                    }
                    None => return Err(Fault::NotUnderWay { name: name(), number }),
                    Some(seed)
                        if claimed
                            .replayed(&plan, seed)
                            .is_some_and(|(row, earned)| (&row, earned) == (claimed, score)) =>
                    {
                        replayed += 1
                    }
                    Some(_) => return Err(Fault::Attempt { name: name(), number }),
                }
            }
            let best = row.history.iter().map(|attempt| attempt.played.accuracy).max();
            let best_score = row
                .history
                .iter()
                .map(|attempt| attempt.score.unwrap_or(attempt.played.accuracy))
                .max();
            if (row.attempts, row.accuracy, row.score.or(row.accuracy))
                != (row.history.len(), best, best_score)
            {
                return Err(Fault::BestAttempt(name()));
            }
        }
        Ok((replayed, under_way))
    }
}

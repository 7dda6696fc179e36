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
    let (now, is_for_an_admin) = (request.now, people.reader().is_admin());
    // A student's times would show who has been given longer, which is for the teacher alone.
    let private_time = |time: Option<Timestamp>| time.filter(|_| is_for_an_admin).map(written);
    let mut rows = Vec::new();
    for (member, student) in people.class() {
        let due = course.standing(homework, member.account, now).due;
        let mut attempts = course.records.attempts_by(member.account).to_vec();
        attempts.retain(|attempt| attempt.key.homework == homework.id);
        if !is_for_an_admin {
            attempts.retain(|attempt| attempt.is_over(due, now));
        }
        let mut history = Vec::new();
        for record in attempts.iter().filter(|_| request.format == FileFormat::Json) {
            history.push(TimedAttempt {
                score: Some(record.score.0),
                began: private_time(record.began),
                ended: private_time(record.end(due, now)),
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
            accuracy: best.map(|best| best.accuracy.0),
            score: best.map(|best| best.score.0),
            method: best.and_then(|best| best.method).map(|method| <&str>::from(method).to_owned()),
            listing: Listing::of(student.filter(|_| people.shows_listings())),
            due: private_time(Some(due)),
            began: private_time(best.and_then(|best| best.began)),
            ended: private_time(best.and_then(|best| best.end(due, now))),
            history,
        });
    }
    if !is_for_an_admin {
        // In the order of the class list, the rows would say who is behind each account.
        rows.retain(|row| row.name.is_some());
        rows.sort_by(|one, other| one.name.cmp(&other.name));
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
    pub(super) fn verify(&self) -> Result<(usize, usize), Fault> {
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
        let exported = self.exported.as_deref().map(time).transpose()?;

        let (mut replayed, mut under_way) = (0, 0);
        let mut hashes = HashSet::new();
        for row in &self.rows {
            let name = || row.name.clone().unwrap_or_default();
            let due = time(row.due.as_deref().unwrap_or(&self.due))?;
            let had_time_left = exported.is_none_or(|exported| exported < due);
            for (number, attempt) in (1..).zip(&row.history) {
                let (claimed, score) = (&attempt.played, attempt.score());
                if !hashes.insert(&claimed.fairness_hash) {
                    return Err(Fault::Copied { name: name(), number });
                }
                if let Some(seed) = &claimed.seed {
                    let replay = claimed.replayed(&plan, seed);
                    if replay.is_none_or(|(row, earned)| row != *claimed || earned != score) {
                        return Err(Fault::Attempt { name: name(), number });
                    }
                    replayed += 1;
                } else {
                    let is_the_last = number as usize == row.history.len();
                    let may_be_open = had_time_left && attempt.ended.is_none() && is_the_last;
                    if !(may_be_open && claimed.could_be_under_way(&plan, score)) {
                        return Err(Fault::NotUnderWay { name: name(), number });
                    }
                    under_way += 1;
                }
            }
            if !row.follows_from_its_history() {
                return Err(Fault::BestAttempt(name()));
            }
        }
        Ok((replayed, under_way))
    }
}

impl TimedAttempt {
    fn score(&self) -> u64 {
        self.score.unwrap_or(self.played.accuracy)
    }
}

impl Row {
    fn follows_from_its_history(&self) -> bool {
        let best_score = self.history.iter().map(TimedAttempt::score).max();
        let mut best = self.history.iter().filter(|attempt| Some(attempt.score()) == best_score);
        // An older export has the highest accuracy of any attempt.
        let highest_accuracy = self.history.iter().map(|attempt| attempt.played.accuracy).max();
        let accuracy_fits = self.accuracy == highest_accuracy
            || best.any(|attempt| Some(attempt.played.accuracy) == self.accuracy);
        self.attempts == self.history.len()
            && self.score.or(self.accuracy) == best_score
            && accuracy_fits
    }
}

//! The gradebook as one web page that needs no server: who is stuck, and on what.

use std::collections::{BTreeSet, HashMap};
use std::time::Instant;

use askama::Template;
use jiff::tz::TimeZone;

use super::ExportError;
use super::people::People;
use crate::coursework::{AttemptRecord, Course, ItemStatus, MarkedItem, Member, Method, Sitting};
use crate::games::{Decision, Game};
use crate::model::{LocalTime, Millionths, Student, Timestamp, Title};
use crate::store::Database;

const BANDS: usize = 10;
const QUESTIONS_SHOWN: usize = 3;
/// A replay of a script's attempt takes a moment, and this many show what goes wrong.
const MOST_ATTEMPTS_REPLAYED: usize = 30;

#[derive(Template)]
#[template(path = "gradebook.html")]
struct Page<'a> {
    season: &'a Title,
    made: LocalTime,
    sections: BTreeSet<String>,
    items: Vec<Item>,
    rows: Vec<Row>,
}

struct Item {
    name: Title,
    /// For each tenth of the scores: how many students, and the height of its bar in hundredths.
    spread: Vec<(usize, usize)>,
    hardest: Vec<HardQuestion>,
}

struct HardQuestion {
    decision: Decision,
    times: usize,
}

struct Row {
    account: String,
    full_name: String,
    sections: Vec<String>,
    mark: String,
    cells: Vec<Cell>,
}

struct Cell {
    status: String,
    /// What counts or, while the item is open, the best so far.
    score: Option<Millionths>,
    /// Someone who was absent has a score too, but it says nothing about the work.
    has_tried: bool,
    details: Vec<String>,
}

/// A student, with their mark and their status in each item.
pub(super) struct Marked<'a> {
    pub member: &'a Member,
    pub student: Option<&'a Student>,
    pub mark: Option<Millionths>,
    pub statuses: Vec<ItemStatus>,
}

/// What the gradebook has read.
pub(super) struct Class<'a> {
    pub database: &'a Database,
    pub people: &'a People,
    pub course: &'a Course,
    pub items: &'a [MarkedItem<'a>],
    pub students: Vec<Marked<'a>>,
    pub now: Timestamp,
    pub zone: &'a TimeZone,
}

impl Cell {
    fn class(&self) -> &str {
        match self.score {
            Some(Millionths::WHOLE) => "solved",
            Some(_) if self.has_tried => "stuck",
            _ => "other",
        }
    }
}

impl Class<'_> {
    pub(super) fn to_html(&self, season: &Title) -> Result<String, ExportError> {
        let mut rows = Vec::new();
        for Marked { member, student, mark, statuses } in &self.students {
            rows.push(Row {
                account: self.people.name_of(member).unwrap_or_default(),
                full_name: student.map(|student| student.reveal().full_name).unwrap_or_default(),
                sections: student
                    .iter()
                    .flat_map(|student| student.sections().each())
                    .map(ToString::to_string)
                    .collect(),
                mark: mark.map(Millionths::out_of_100).unwrap_or_default(),
                cells: self
                    .items
                    .iter()
                    .zip(statuses)
                    .map(|(item, status)| self.cell(item, member, status))
                    .collect(),
            });
        }
        let mut items = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            let scores = rows
                .iter()
                .map(|row| &row.cells[index])
                .filter(|cell| cell.has_tried)
                .filter_map(|cell| cell.score);
            items.push(Item {
                name: item.item.name.clone(),
                spread: spread(scores),
                hardest: hardest(self.games_in(item)?),
            });
        }
        let sections = rows.iter().flat_map(|row| row.sections.clone()).collect();
        Ok(Page { season, made: LocalTime::new(self.now, self.zone), sections, items, rows }
            .to_string())
    }

    fn attempts(&self, item: &MarkedItem, member: &Member) -> Vec<AttemptRecord> {
        let is_in_it = |attempt: &&AttemptRecord| {
            item.sittings.iter().any(|sitting| matches!(sitting, Sitting::Homework(one) if one.id == attempt.key.homework))
        };
        self.course.records.attempts_by(member.account).iter().filter(is_in_it).copied().collect()
    }

    fn cell(&self, item: &MarkedItem, member: &Member, status: &ItemStatus) -> Cell {
        let attempts = self.attempts(item, member);
        let best = AttemptRecord::best(&attempts);
        let mut details = Vec::new();
        if let Some(best) = best {
            let method = best.method.map(|method| match method {
                Method::Hand => ", by hand",
                Method::Program => ", by a program",
                Method::Source => ", from source",
            });
            details.push(format!(
                "{} attempt{}{}",
                attempts.len(),
                if attempts.len() == 1 { "" } else { "s" },
                method.unwrap_or_default()
            ));
            let time = self.end_of(best).or(best.began);
            details.extend(time.map(|time| LocalTime::new(time, self.zone).to_string()));
        }
        let best_so_far = if let ItemStatus::Open(so_far) = *status { so_far } else { None };
        Cell {
            status: <&str>::from(status).replace('_', " "),
            score: status.score().or(best_so_far),
            has_tried: best_so_far.is_some() || matches!(status, ItemStatus::Played(_)),
            details,
        }
    }

    /// `None` while it is under way.
    fn end_of(&self, attempt: &AttemptRecord) -> Option<Timestamp> {
        let homework = self.course.homework.iter().find(|one| one.id == attempt.key.homework)?;
        let due = self.course.standing(homework, Some(attempt.key.player), self.now).due;
        attempt.end(due, self.now)
    }

    /// Those of some of the students who have not solved it.
    fn games_in(&self, item: &MarkedItem) -> Result<Vec<Game>, ExportError> {
        let mut games = Vec::new();
        for sitting in &item.sittings {
            match sitting {
                Sitting::Homework(homework) => {
                    let best = self.students.iter().filter_map(|Marked { member, .. }| {
                        AttemptRecord::best(&self.attempts(item, member)).copied()
                    });
                    for record in best
                        .filter(|best| {
                            best.key.homework == homework.id && best.score < Millionths::WHOLE
                        })
                        .take(MOST_ATTEMPTS_REPLAYED)
                    {
                        games.extend(
                            self.database
                                .attempt(homework, record.key)?
                                .past_rounds()
                                .into_iter()
                                .filter_map(|round| round.game),
                        );
                    }
                }
                Sitting::Tournament(sitting) => {
                    let Some(stored) = self.database.tournament(sitting.id, Instant::now())? else {
                        continue;
                    };
                    let rounds = self
                        .students
                        .iter()
                        .filter_map(|one| stored.tournament.past_rounds(one.member.account?));
                    games.extend(rounds.flatten().filter_map(|round| round.game));
                }
            }
        }
        Ok(games)
    }
}

fn spread(scores: impl Iterator<Item = Millionths>) -> Vec<(usize, usize)> {
    let mut counts = [0; BANDS];
    for score in scores {
        counts[(score.0 as usize * BANDS / Millionths::WHOLE.0 as usize).min(BANDS - 1)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    counts.into_iter().map(|count| (count, 100 * count / tallest)).collect()
}

/// Those that were answered wrongly most often, and then those where it cost the most.
fn hardest(games: Vec<Game>) -> Vec<HardQuestion> {
    let mut by_line: HashMap<String, HardQuestion> = HashMap::new();
    for decision in games.iter().flat_map(Game::decisions).filter(Decision::is_a_mistake) {
        by_line.entry(decision.turn.line()).or_insert(HardQuestion { decision, times: 0 }).times +=
            1;
    }
    let mut questions: Vec<HardQuestion> = by_line.into_values().collect();
    questions.sort_by_cached_key(|one| {
        let line = one.decision.turn.line();
        (std::cmp::Reverse(one.times), one.decision.kept().millionths(), line.len(), line)
    });
    questions.truncate(QUESTIONS_SHOWN);
    questions
}

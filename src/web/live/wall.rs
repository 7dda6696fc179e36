//! A tournament as its wall shows it.

use axum::extract::Path;
use axum::response::Response;
use serde::Serialize;

use super::bracket::{self, StageShape};
use crate::hall::{Contest, now};
use crate::model::{Money, Reader};
use crate::render;
use crate::render::json::{GameInPlayShape, SectionsShape, SpectatorRowShape, SummaryShape, Word};
use crate::tournament::{ClassResult, Measure, Rank, Row, Scoreboard, Settings};
use crate::web::{Problem, State};

const LINES_ON_THE_CHART: usize = 6;
const TABLES_SHOWN: usize = 6;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Wall {
    #[serde(flatten)]
    summary: SummaryShape,
    game: &'static str,
    rule: String,
    measure: Word<Measure>,
    round_ms: u64,
    pause_reason: Option<&'static str>,
    takes_entries: bool,
    fairness_hash: String,
    seed: Option<String>,
    /// Of those who have a game in the open round.
    finished: usize,
    to_finish: usize,
    /// `null` unless it is marked and over, and enough played.
    class_result: Option<ClassResultShape>,
    /// This and all the rest is empty if it is marked.
    rows: Vec<WallRow>,
    /// The top tables of the open round, in a game for two.
    tables: Vec<GameInPlayShape>,
    stages: Vec<StageShape>,
    /// The chips of each of the first rows, at the start and after each round.
    chart: Vec<Vec<i64>>,
    /// `null` unless there are two or more, and a round has closed.
    sections: Option<SectionsShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ClassResultShape {
    played: usize,
    mean: u64,
    /// How many there were in each tenth of the range of accuracy, from the lowest.
    spread: Vec<usize>,
}

impl From<ClassResult> for ClassResultShape {
    fn from(ClassResult { played, mean, spread }: ClassResult) -> Self {
        Self { played, mean: mean.0, spread: spread.to_vec() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WallRow {
    #[serde(flatten)]
    row: SpectatorRowShape,
    /// In a knockout.
    stages_reached: usize,
}

pub(super) async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name).await?;
    Ok(site.cache.wall(&contest, wall).await)
}

fn wall(contest: &Contest) -> Wall {
    let mut summary = contest.summary();
    contest.read(|tournament| {
        // A round may have closed since the summary was made, and the two must agree.
        summary.progress = tournament.progress(now());
        let settings = tournament.settings();
        summary.settings = settings.clone();
        let scoreboard = tournament.scoreboard_for(Reader::Public);
        let round_count = tournament.round_count();
        let class_result = if scoreboard.is_none() { tournament.class_result() } else { None };
        Wall {
            summary: SummaryShape::from(&summary),
            game: render::games::title(settings.game_of(summary.progress.round())),
            rule: settings.ranking_rule(),
            measure: measure(settings).into(),
            round_ms: summary.progress.round_length.as_millis() as u64,
            pause_reason: summary.progress.pause.map(render::pause_reason),
            takes_entries: tournament.takes_entries(),
            fairness_hash: tournament.fairness_hash().to_string(),
            seed: tournament.revealed_seed().map(str::to_owned),
            finished: round_count.finished,
            to_finish: round_count.to_finish,
            class_result: class_result.map(Into::into),
            rows: scoreboard.map(rows).unwrap_or_default(),
            tables: tournament.tables(TABLES_SHOWN).iter().map(Into::into).collect(),
            stages: scoreboard.map(bracket::stages).unwrap_or_default(),
            chart: scoreboard.map(chart).unwrap_or_default(),
            sections: scoreboard.and_then(sections),
        }
    })
}

/// The figure that is shown beside each name, or beside each side of a match.
fn measure(settings: &Settings) -> Measure {
    match settings.rank {
        _ if settings.format.facts().uses_chips => Measure::Chips,
        Rank::Wins => Measure::Wins,
        Rank::Skill => Measure::Accuracy,
    }
}

/// `None` until there is something to rank them by.
fn sections(tournament: Scoreboard) -> Option<SectionsShape> {
    if tournament.closed_rounds() == 0 {
        return None;
    }
    tournament.section_standings().as_ref().map(SectionsShape::new)
}

fn rows(tournament: Scoreboard) -> Vec<WallRow> {
    let shape = |row: &Row| WallRow {
        row: SpectatorRowShape::new(tournament, row),
        stages_reached: row.standing.run.bouts.len(),
    };
    tournament.rows(0..usize::MAX).iter().map(shape).collect()
}

/// Empty in a format with no chips.
fn chart(tournament: Scoreboard) -> Vec<Vec<i64>> {
    let leaders = tournament.standings().rows.iter().take(LINES_ON_THE_CHART);
    let histories = leaders.map(|row| &row.run.chips).filter(|chips| !chips.is_empty());
    histories.map(|chips| chips.iter().copied().map(Money::cents).collect()).collect()
}

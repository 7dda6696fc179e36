//! A tournament as its wall shows it.

use axum::extract::Path;
use axum::response::Response;
use serde::Serialize;

use super::Word;
use super::bracket::{self, StageShape};
use crate::hall::{Contest, now};
use crate::model::Money;
use crate::render;
use crate::render::json::SummaryShape;
use crate::tournament::{
    Exit, Measure, Phase, Rank, RoundState, Row, Settings, Standing, Tournament,
};
use crate::web::{Problem, State};

const LINES_ON_THE_CHART: usize = 6;
const STEPS_ON_THE_PODIUM: usize = 3;

#[derive(Serialize)]
struct Wall {
    #[serde(flatten)]
    summary: SummaryShape,
    game: &'static str,
    rule: String,
    measure: Word,
    round_ms: u64,
    pause_reason: Option<&'static str>,
    takes_entries: bool,
    fairness_hash: String,
    seed: Option<String>,
    rows: Vec<RowShape>,
    stages: Vec<StageShape>,
    /// The chips of each of the first rows, at the start and after each round.
    chart: Vec<Vec<i64>>,
    sections: Option<SectionsShape>,
}

#[derive(Serialize)]
struct RowShape {
    place: usize,
    name: String,
    wins: u32,
    accuracy: Option<u64>,
    given_away: u64,
    time_ms: u64,
    ms_per_move: u64,
    chips: Option<i64>,
    bot: bool,
    out: Option<Word>,
    state: Option<Word>,
    stages_reached: usize,
    on_podium: bool,
}

#[derive(Serialize)]
struct SectionsShape {
    measure: Word,
    rows: Vec<SectionShape>,
}

#[derive(Serialize)]
struct SectionShape {
    place: usize,
    name: String,
    members: u64,
    mean: f64,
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
            rows: rows(tournament),
            stages: bracket::stages(tournament),
            chart: chart(tournament),
            sections: sections(tournament),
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
fn sections(tournament: &Tournament) -> Option<SectionsShape> {
    if tournament.closed_rounds() == 0 {
        return None;
    }
    let standings = tournament.section_standings()?;
    let rows = standings.rows.iter().map(|row| SectionShape {
        place: row.place,
        name: row.section.to_string(),
        members: row.members,
        mean: row.mean(),
    });
    Some(SectionsShape { measure: standings.measure.into(), rows: rows.collect() })
}

fn rows(tournament: &Tournament) -> Vec<RowShape> {
    let standings = &tournament.standings().rows;
    let has_podium = has_podium(tournament);
    let shape = |(row, standing): (Row, &Standing)| RowShape {
        place: row.place,
        name: row.name.to_string(),
        wins: row.score.wins,
        accuracy: row.score.accuracy().map(|accuracy| accuracy.0),
        given_away: row.score.given_away.0,
        time_ms: row.score.millis,
        ms_per_move: row.score.millis_per_move(),
        chips: row.chips.map(Money::cents),
        bot: row.is_bot,
        out: row.exit.map(Into::into),
        state: tournament.round_state(row.player).map(RoundState::into),
        stages_reached: standing.run.bouts.len(),
        on_podium: has_podium
            && row.place <= STEPS_ON_THE_PODIUM
            && standing.played > 0
            && row.exit != Some(Exit::Removed),
    };
    tournament.rows(0..standings.len()).into_iter().zip(standings).map(shape).collect()
}

/// A knockout that is ended early leaves all who are still in sharing first place, unearned.
fn has_podium(tournament: &Tournament) -> bool {
    let last_stage = tournament.bracket().last();
    let awaits_a_match = last_stage.into_iter().flatten().any(|one| one.winner.is_none());
    tournament.phase() == Phase::Finished && !awaits_a_match
}

/// Empty in a format with no chips.
fn chart(tournament: &Tournament) -> Vec<Vec<i64>> {
    let leaders = tournament.standings().rows.iter().take(LINES_ON_THE_CHART);
    let histories = leaders.map(|row| &row.run.chips).filter(|chips| !chips.is_empty());
    histories.map(|chips| chips.iter().copied().map(Money::cents).collect()).collect()
}

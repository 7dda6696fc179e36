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
use crate::tournament::{Exit, Phase, RoundState, Row, Standing, Tournament};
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
    counts_time: bool,
    pause_reason: Option<&'static str>,
    takes_entries: bool,
    fairness_hash: String,
    seed: Option<String>,
    rows: Vec<RowShape>,
    stages: Vec<StageShape>,
    /// The chips of each of the first rows, at the start and after each round.
    chart: Vec<Vec<i64>>,
    sections: Vec<SectionShape>,
}

#[derive(Serialize)]
struct RowShape {
    place: usize,
    name: String,
    wins: u32,
    accuracy: Option<u64>,
    given_away: u64,
    time_ms: u64,
    chips: Option<i64>,
    bot: bool,
    out: Option<Word>,
    state: Option<Word>,
    stages_reached: usize,
    on_podium: bool,
}

#[derive(Serialize)]
struct SectionShape {
    place: usize,
    name: String,
    members: usize,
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
            game: settings.game_of(summary.progress.round()).title(),
            rule: settings.ranking_rule(),
            measure: if settings.format.facts().uses_chips { "chips" } else { "wins" },
            counts_time: true,
            pause_reason: summary.progress.pause.map(render::pause_reason),
            takes_entries: tournament.takes_entries(),
            fairness_hash: tournament.fairness_hash().to_string(),
            seed: tournament.revealed_seed().map(str::to_owned),
            rows: rows(tournament),
            stages: bracket::stages(tournament),
            chart: chart(tournament),
            sections: Vec::new(),
        }
    })
}

fn rows(tournament: &Tournament) -> Vec<RowShape> {
    let standings = &tournament.standings().rows;
    let has_podium = has_podium(tournament);
    let shape = |(row, standing): (Row, &Standing)| RowShape {
        place: row.place,
        name: row.name.to_string(),
        wins: row.score.wins,
        accuracy: None,
        given_away: row.score.given_away.0,
        time_ms: row.score.millis,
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

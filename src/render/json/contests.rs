//! The JSON objects about tournaments and duels, which events and the web API share.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{PageShape, Word, millis};
use crate::hall::Summary;
use crate::model::GameName;
use crate::model::{Money, Reader};
use crate::session::{Label, Table};
use crate::tournament::{
    Exit, Format, Match, MatchScore, Measure, Pause, Phase, Progress, Rank, RoundState, Row,
    Scoreboard, SectionStandings, Settings, Standing, Tournament,
};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ContestShape {
    name: String,
    duel: bool,
}

impl From<&Label> for ContestShape {
    fn from(label: &Label) -> Self {
        Self { name: label.title.to_string(), duel: label.is_duel }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ProgressShape {
    format: Word<Format>,
    #[cfg_attr(test, ts(type = r#""open" | "running" | "finished" | "cancelled""#))]
    state: &'static str,
    paused: Option<Word<Pause>>,
    entrants: usize,
    round: Option<u32>,
    round_open: bool,
    rounds_closed: u32,
    rounds: u32,
    remaining_ms: Option<u64>,
}

impl From<&Progress> for ProgressShape {
    fn from(progress: &Progress) -> Self {
        let is_running = progress.phase.is_running();
        Self {
            format: progress.format.into(),
            state: progress.phase.state(),
            paused: progress.pause.map(Into::into),
            entrants: progress.entrants,
            round: is_running.then(|| progress.round()),
            round_open: progress.phase == Phase::Round,
            rounds_closed: progress.closed,
            rounds: progress.total_rounds,
            remaining_ms: is_running.then(|| millis(progress.remaining)),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SummaryShape {
    name: String,
    #[serde(flatten)]
    progress: ProgressShape,
    games: Vec<GameName>,
    /// Each script among them, as `NAME@VERSION`.
    scripts: Vec<String>,
    clock_ms: u64,
    break_ms: u64,
    #[serde(flatten)]
    ranking: RankingShape,
    section: Option<String>,
    season: String,
    item: Option<String>,
    makeup: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RankingShape {
    rank: Word<Rank>,
    speed: bool,
    for_two: bool,
}

impl RankingShape {
    fn new(settings: &Settings) -> Self {
        Self {
            rank: settings.rank.into(),
            speed: settings.speed_counts,
            for_two: settings.is_for_two(),
        }
    }
}

impl From<&Summary> for SummaryShape {
    fn from(summary: &Summary) -> Self {
        // The format and the rounds are part of the progress.
        let Settings {
            format: _,
            rounds: _,
            games,
            clock,
            break_time,
            rank: _,
            speed_counts: _,
            section,
            counts,
            edition: _,
        } = &*summary.settings;
        Self {
            name: summary.title.to_string(),
            progress: (&summary.progress).into(),
            games: games.iter().map(Into::into).collect(),
            scripts: super::script_ids(games),
            clock_ms: millis(*clock),
            break_ms: millis(*break_time),
            ranking: RankingShape::new(&summary.settings),
            section: section.as_ref().map(ToString::to_string),
            season: summary.season.to_string(),
            item: counts.item().map(ToString::to_string),
            makeup: counts.is_a_make_up(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TournamentList<'a> {
    #[cfg_attr(test, ts(as = "Vec<SummaryShape>"))]
    tournaments: Vec<&'a RawValue>,
}

impl<'a> TournamentList<'a> {
    pub(crate) fn new(summaries: &'a [Summary]) -> Self {
        let worded = |summary: &'a Summary| -> &'a RawValue {
            summary
                .as_json
                .get_or_init(|| to_raw_value(&SummaryShape::from(summary)).unwrap_or_default())
        };
        Self { tournaments: summaries.iter().map(worded).collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SectionsShape {
    measure: Word<Measure>,
    rows: Vec<SectionRowShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SectionRowShape {
    place: usize,
    section: String,
    entrants: u64,
    mean: f64,
}

impl SectionsShape {
    pub(crate) fn new(sections: &SectionStandings) -> Self {
        let rows = sections.rows.iter().map(|row| SectionRowShape {
            place: row.place,
            section: row.section.to_string(),
            entrants: row.members,
            mean: row.mean(),
        });
        Self { measure: sections.measure.into(), rows: rows.collect() }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct RowShape {
    place: usize,
    name: String,
    wins: u32,
    draws: u32,
    given_away: u64,
    time_ms: u64,
    chips: Option<i64>,
    bot: bool,
    out: Option<Word<Exit>>,
    accuracy: Option<u64>,
    time_per_move_ms: u64,
    /// Finer, since programs often differ by less than a millisecond.
    time_per_move_us: u64,
    /// Whether someone else has the same place.
    joint: bool,
    on_podium: bool,
    /// They have had games to play, and begun none.
    absent: bool,
    out_in_round: Option<u32>,
    /// These two are `null` unless it is a points tournament of games for two.
    points: Option<f64>,
    opponent_points: Option<f64>,
}

impl RowShape {
    fn new(row: &Row) -> Self {
        let Standing { place, name, score, run, .. } = &*row.standing;
        Self {
            place: *place,
            name: name.to_string(),
            wins: score.wins,
            draws: score.draws,
            given_away: score.given_away.0,
            time_ms: score.millis,
            chips: run.chips_held().map(Money::cents),
            bot: row.is_bot,
            out: row.exit.map(Into::into),
            accuracy: score.accuracy().map(|accuracy| accuracy.0),
            time_per_move_ms: score.millis_per_move(),
            time_per_move_us: (1000 * score.millis).checked_div(score.moves).unwrap_or(0),
            joint: row.is_joint,
            on_podium: row.is_on_podium,
            absent: row.is_absent,
            out_in_round: run.out_in,
            points: run.swiss.map(|score| f64::from(score.own) / 2.0),
            opponent_points: run.swiss.map(|score| f64::from(score.opponents) / 2.0),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct TableShape {
    #[serde(flatten)]
    contest: ContestShape,
    #[serde(flatten)]
    progress: ProgressShape,
    #[serde(flatten)]
    page: PageShape<RowShape>,
    place: Option<usize>,
    seed: Option<String>,
    #[serde(flatten)]
    ranking: RankingShape,
    /// If so, a student's `rows` hold only their own.
    marked: bool,
    fairness_hash: String,
}

impl TableShape {
    pub(crate) fn new(table: &Table) -> Self {
        Self {
            contest: (&table.contest).into(),
            progress: (&table.progress).into(),
            page: PageShape::new(&table.page, RowShape::new),
            place: table.own_row().map(|row| row.standing.place),
            seed: table.seed.clone(),
            ranking: RankingShape::new(&table.settings),
            marked: table.settings.counts.is_marked(),
            fairness_hash: table.fairness_hash.to_string(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct MatchShape {
    opponent: String,
    wins: u32,
    their_wins: u32,
    won: Option<bool>,
    accuracy: Option<u64>,
    their_accuracy: Option<u64>,
    /// The tie-break that decided it, if one did.
    tie_break: Option<&'static str>,
}

impl MatchShape {
    pub(crate) fn new(score: &MatchScore) -> Self {
        Self {
            opponent: score.opponent.to_string(),
            wins: score.wins,
            their_wins: score.their_wins,
            won: score.won,
            tie_break: (score.decider == crate::tournament::Decider::TieBreaks)
                .then_some(score.tie_break),
            accuracy: score.accuracy.map(|accuracy| accuracy.0),
            their_accuracy: score.their_accuracy.map(|accuracy| accuracy.0),
        }
    }
}

/// What a spectator may see of a tournament.
#[derive(Serialize)]
pub(crate) struct ResultsShape {
    fairness_hash: String,
    seed: Option<String>,
    standings: Vec<SpectatorRowShape>,
    bracket: Vec<Vec<PairingShape>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct SpectatorRowShape {
    #[serde(flatten)]
    row: RowShape,
    /// `null` between rounds, and for an entrant who has no part in this one.
    this_round: Option<Word<RoundState>>,
}

impl SpectatorRowShape {
    pub(crate) fn new(scoreboard: Scoreboard, row: &Row) -> Self {
        let this_round = scoreboard.round_state(row.standing.player).map(Into::into);
        Self { row: RowShape::new(row), this_round }
    }
}

#[derive(Serialize)]
struct PairingShape {
    first: Option<String>,
    second: Option<String>,
    winner: Option<String>,
}

impl ResultsShape {
    pub(crate) fn new(tournament: &Tournament) -> Self {
        let mut results = Self {
            fairness_hash: tournament.fairness_hash().to_string(),
            seed: tournament.revealed_seed().map(str::to_owned),
            standings: Vec::new(),
            bracket: Vec::new(),
        };
        let Some(scoreboard) = tournament.scoreboard_for(Reader::Public) else { return results };
        let row = |row: &Row| SpectatorRowShape::new(scoreboard, row);
        let name = |player| tournament.entrant(player).map(|entrant| entrant.name.to_string());
        let pairing = |one: &Match| PairingShape {
            first: name(one.first),
            second: one.second.and_then(name),
            winner: one.winner.and_then(name),
        };
        let stages = scoreboard.bracket().iter();
        results.standings = scoreboard.rows(0..usize::MAX).iter().map(row).collect();
        results.bracket = stages.map(|stage| stage.iter().map(pairing).collect()).collect();
        results
    }
}

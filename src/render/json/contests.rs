//! The JSON objects about tournaments and duels, which events and the web API share.

use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::{PageShape, Word, millis};
use crate::hall::Summary;
use crate::model::Money;
use crate::session::{Label, Table};
use crate::tournament::{
    Match, MatchScore, Phase, Progress, Row, SectionStandings, Settings, Tournament,
};

#[derive(Serialize)]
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
pub(crate) struct ProgressShape {
    format: Word,
    state: Word,
    paused: Option<Word>,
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
pub(crate) struct SummaryShape {
    name: String,
    #[serde(flatten)]
    progress: ProgressShape,
    games: Vec<Word>,
    clock_ms: u64,
    break_ms: u64,
    #[serde(flatten)]
    ranking: RankingShape,
    section: Option<String>,
    season: String,
}

#[derive(Serialize)]
struct RankingShape {
    rank: Word,
    speed: bool,
}

impl RankingShape {
    fn new(settings: &Settings) -> Self {
        Self { rank: settings.rank.into(), speed: settings.speed_counts }
    }
}

impl From<&Summary> for SummaryShape {
    fn from(summary: &Summary) -> Self {
        Self {
            name: summary.title.to_string(),
            progress: (&summary.progress).into(),
            games: summary.settings.games.iter().map(Into::into).collect(),
            clock_ms: millis(summary.settings.clock),
            break_ms: millis(summary.settings.break_time),
            ranking: RankingShape::new(&summary.settings),
            section: summary.settings.section.as_ref().map(ToString::to_string),
            season: summary.season.to_string(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct TournamentList<'a> {
    /// Each is a [`SummaryShape`].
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
pub(crate) struct SectionsShape {
    measure: Word,
    rows: Vec<SectionRowShape>,
}

#[derive(Serialize)]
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
struct RowShape {
    place: usize,
    name: String,
    wins: u32,
    given_away: u64,
    time_ms: u64,
    chips: Option<i64>,
    bot: bool,
    out: Option<Word>,
    accuracy: Option<u64>,
    time_per_move_ms: u64,
}

impl RowShape {
    fn new(row: &Row) -> Self {
        Self {
            place: row.place,
            name: row.name.to_string(),
            wins: row.score.wins,
            given_away: row.score.given_away.0,
            time_ms: row.score.millis,
            chips: row.chips.map(Money::cents),
            bot: row.is_bot,
            out: row.exit.map(Into::into),
            accuracy: row.score.accuracy().map(|accuracy| accuracy.0),
            time_per_move_ms: row.score.millis_per_move(),
        }
    }
}

#[derive(Serialize)]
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
}

impl TableShape {
    pub(super) fn new(table: &Table) -> Self {
        Self {
            contest: (&table.contest).into(),
            progress: (&table.progress).into(),
            page: PageShape::new(&table.page, RowShape::new),
            place: table.own_row().map(|row| row.place),
            seed: table.seed.clone(),
            ranking: RankingShape::new(&table.settings),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct MatchShape {
    opponent: String,
    wins: u32,
    their_wins: u32,
    won: Option<bool>,
    accuracy: Option<u64>,
    their_accuracy: Option<u64>,
}

impl MatchShape {
    pub(super) fn new(score: &MatchScore) -> Self {
        Self {
            opponent: score.opponent.to_string(),
            wins: score.wins,
            their_wins: score.their_wins,
            won: score.won,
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
struct SpectatorRowShape {
    #[serde(flatten)]
    row: RowShape,
    this_round: Option<Word>,
}

#[derive(Serialize)]
struct PairingShape {
    first: Option<String>,
    second: Option<String>,
    winner: Option<String>,
}

impl ResultsShape {
    /// The first `most_rows` standings, and the stages that have at most `most_matches`.
    pub(crate) fn new(tournament: &Tournament, most_rows: usize, most_matches: usize) -> Self {
        let row = |row: &Row| SpectatorRowShape {
            row: RowShape::new(row),
            this_round: tournament.round_state(row.player).map(Into::into),
        };
        let name = |player| tournament.entrant(player).map(|entrant| entrant.name.to_string());
        let pairing = |one: &Match| PairingShape {
            first: name(one.first),
            second: one.second.and_then(name),
            winner: one.winner.and_then(name),
        };
        let stages = tournament.bracket().iter().filter(|stage| stage.len() <= most_matches);
        Self {
            fairness_hash: tournament.fairness_hash().to_string(),
            seed: tournament.revealed_seed().map(str::to_owned),
            standings: tournament.rows(0..most_rows).iter().map(row).collect(),
            bracket: stages.map(|stage| stage.iter().map(pairing).collect()).collect(),
        }
    }
}

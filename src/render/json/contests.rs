//! The JSON objects about tournaments and duels, which events and the web API share.

use serde::Serialize;

use super::{PageShape, Word, millis};
use crate::hall::Summary;
use crate::model::Money;
use crate::session::{Label, Table};
use crate::tournament::{Match, MatchScore, Phase, Progress, Row, Tournament};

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
}

impl From<&Summary> for SummaryShape {
    fn from(summary: &Summary) -> Self {
        Self {
            name: summary.title.to_string(),
            progress: (&summary.progress).into(),
            games: summary.settings.games.iter().map(Into::into).collect(),
            clock_ms: millis(summary.settings.clock),
            break_ms: millis(summary.settings.break_time),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct TournamentList {
    tournaments: Vec<SummaryShape>,
}

impl TournamentList {
    pub(crate) fn new(summaries: &[Summary]) -> Self {
        Self { tournaments: summaries.iter().map(Into::into).collect() }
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
}

impl TableShape {
    pub(super) fn new(table: &Table) -> Self {
        Self {
            contest: (&table.contest).into(),
            progress: (&table.progress).into(),
            page: PageShape::new(&table.page, RowShape::new),
            place: table.own_row().map(|row| row.place),
            seed: table.seed.clone(),
        }
    }
}

#[derive(Serialize)]
pub(crate) struct MatchShape {
    opponent: String,
    wins: u32,
    their_wins: u32,
    won: Option<bool>,
}

impl MatchShape {
    pub(super) fn new(score: &MatchScore) -> Self {
        Self {
            opponent: score.opponent.to_string(),
            wins: score.wins,
            their_wins: score.their_wins,
            won: score.won,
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

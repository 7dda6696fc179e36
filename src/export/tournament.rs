//! A tournament's standings and, in JSON, every move of its closed rounds.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::people::{Listing, People};
use super::scripts::{self, ScriptRow};
use super::spreadsheet::{Column, table};
use super::tables::{self, TableRow};
use super::{ExportError, FORMAT_VERSION};
use crate::games::{Game, Move};
use crate::model::{Counts, Money, Section, Title};
use crate::store::Database;
use crate::tournament::{Edition, Entrant, EntrantStatus, Field, Rank, Settings, Standing};

// A file may come from anyone, so these bound the work and the sums of a replay. They are far past
// the limits of `tournament create`, which can then change without failing an older export.
const MOST_ROUNDS_VERIFIED: u32 = 1000;
const LONGEST_CLOCK_VERIFIED_MS: u64 = 24 * 60 * 60 * 1000;

#[derive(Serialize, Deserialize)]
pub(super) struct Document {
    pub format_version: u32,
    /// The edition of the rules. A file without it is from the first, and lacks what is marked
    /// `default` here.
    #[serde(default)]
    pub rules: Option<u32>,
    pub name: String,
    pub state: String,
    pub options: Options,
    pub rounds_closed: u32,
    /// The clock that each closed round had, after any `set` or `extend`.
    #[serde(default)]
    round_clocks_ms: Vec<u64>,
    pub fairness_hash: String,
    /// `None` until the tournament has finished.
    pub seed: Option<String>,
    pub entrants: Vec<EntrantRow>,
    /// Only in a game for two.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tables: Vec<TableRow>,
    /// The stored moves that the rules refused when the journal was replayed. Only damage leaves any.
    #[serde(default)]
    pub unplayable_moves: Vec<UnplayableMove>,
    #[serde(skip)]
    has_listings: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) struct UnplayableMove {
    /// `None` if the journal names no entrant.
    pub name: Option<String>,
    pub round: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Options {
    format: String,
    games: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    scripts: Vec<ScriptRow>,
    rounds: u32,
    clock_ms: u64,
    break_ms: u64,
    #[serde(default)]
    rank: Option<String>,
    #[serde(default)]
    speed: Option<bool>,
    #[serde(default)]
    section: Option<String>,
}

/// The games come first, so that `verify` names a changed game before the totals that it changes.
#[derive(Serialize, Deserialize)]
pub(super) struct EntrantRow {
    pub name: String,
    pub signup_answer: Option<String>,
    pub status: String,
    pub removed_after_round: Option<u32>,
    pub bot: bool,
    pub rounds: Vec<RoundRow>,
    rounds_played: u32,
    wins: u32,
    given_away: u64,
    time_ms: u64,
    chips: Option<i64>,
    pub out_in_round: Option<u32>,
    pub place: usize,
    #[serde(default)]
    accuracy: Option<u64>,
    #[serde(default)]
    time_per_move_ms: u64,
    /// `None` for an erased entrant.
    #[serde(default)]
    pub deal_name: Option<String>,
    #[serde(default)]
    pub slot: Option<usize>,
    #[serde(default)]
    pub erased: bool,
    /// These two are only in a points tournament of games for two.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    opponent_points: Option<f64>,
    #[serde(flatten, skip_deserializing)]
    listing: Option<Listing>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct RoundRow {
    pub round: u32,
    game: String,
    /// `None` if the round was never begun.
    pub dealt: Option<Vec<i32>>,
    pub wager: Option<i64>,
    /// As a player would type them.
    pub moves: Vec<String>,
    pub outcome: String,
    given_away: u64,
    pub time_ms: u64,
    #[serde(default)]
    accuracy: Option<u64>,
    /// Whether the entrant had left when the round closed.
    #[serde(default)]
    pub left: bool,
}

pub(super) fn read(
    database: &Database,
    people: &People,
    title: &Title,
) -> Result<Document, ExportError> {
    let stored = database.tournament_named(title, Instant::now())?;
    let stored = stored.ok_or(ExportError::UnknownTournament)?;
    let tournament =
        stored.tournament.scoreboard_for(people.reader()).ok_or(ExportError::IsMarked)?;
    let field = tournament.field();
    let (mut entrants, mut listed) = (Vec::new(), Vec::new());
    for standing in &tournament.standings().rows {
        let Some(entrant) = tournament.entrant(standing.player) else { continue };
        let mut row = EntrantRow::new(&field, entrant, standing);
        row.signup_answer = people.signup_answer(entrant.player);
        row.listing = people.listing(entrant.player);
        // Until the start, each new entrant changes the draw, which follows from the secret seed.
        row.slot = row.slot.filter(|_| !tournament.bracket().is_empty());
        entrants.push(row);
        listed.push(entrant);
    }
    let unplayable = tournament.unplayable().iter().map(|&(player, round)| UnplayableMove {
        name: tournament.entrant(player).map(|entrant| entrant.name.to_string()),
        round,
    });
    let closed_clocks = field.clocks.iter().take(field.closed as usize);
    Ok(Document {
        format_version: FORMAT_VERSION,
        rules: Some(tournament.settings().edition.number()),
        round_clocks_ms: closed_clocks.map(|clock| clock.as_millis() as u64).collect(),
        has_listings: people.shows_listings(),
        name: stored.name.to_string(),
        state: tournament.phase().state().to_owned(),
        options: Options::new(tournament.settings()),
        rounds_closed: tournament.closed_rounds(),
        fairness_hash: tournament.fairness_hash().to_string(),
        seed: tournament.revealed_seed().map(str::to_owned),
        entrants,
        tables: tables::rows(&field, &listed),
        unplayable_moves: unplayable.collect(),
    })
}

impl Options {
    fn new(settings: &Settings) -> Self {
        let Settings {
            format,
            games,
            rounds,
            clock,
            break_time,
            rank,
            speed_counts,
            section,
            counts: _,
            edition: _,
        } = settings;
        Self {
            format: format.to_string(),
            games: games.iter().map(ToString::to_string).collect(),
            scripts: scripts::rows(games),
            rounds: *rounds,
            clock_ms: clock.as_millis() as u64,
            break_ms: break_time.as_millis() as u64,
            rank: Some(rank.to_string()),
            speed: Some(*speed_counts),
            section: section.as_ref().map(Section::to_string),
        }
    }

    /// `None` if no tournament could have had these options.
    pub(super) fn settings(&self, edition: Edition) -> Option<Settings> {
        let is_playable = !self.games.is_empty()
            && (1..=MOST_ROUNDS_VERIFIED).contains(&self.rounds)
            && self.clock_ms <= LONGEST_CLOCK_VERIFIED_MS;
        if !is_playable {
            return None;
        }
        Some(Settings {
            format: self.format.parse().ok()?,
            games: scripts::games(&self.games, &self.scripts)?,
            rounds: self.rounds,
            clock: Duration::from_millis(self.clock_ms),
            break_time: Duration::from_millis(self.break_ms),
            rank: self.rank.as_ref().map_or(Some(Rank::Wins), |word| word.parse().ok())?,
            speed_counts: self.speed.unwrap_or(true),
            section: self.section.as_deref().and_then(Section::parse),
            counts: Counts::default(),
            edition,
        })
    }
}

impl EntrantRow {
    pub(super) fn new(field: &Field, entrant: &Entrant, standing: &Standing) -> Self {
        let (status, removed_after_round) = match entrant.status {
            EntrantStatus::In => ("entered", None),
            EntrantStatus::Left => ("left", None),
            EntrantStatus::Removed { after_round } => ("removed", Some(after_round)),
        };
        Self {
            name: entrant.name.to_string(),
            signup_answer: None,
            status: status.to_owned(),
            removed_after_round,
            bot: entrant.is_bot,
            rounds: standing.run.rounds.iter().map(|&n| RoundRow::new(field, entrant, n)).collect(),
            rounds_played: standing.played,
            wins: standing.score.wins,
            given_away: standing.score.given_away.0,
            time_ms: standing.score.millis,
            chips: standing.run.chips_held().map(Money::cents),
            out_in_round: standing.run.out_in,
            place: standing.place,
            accuracy: standing.score.accuracy().map(|accuracy| accuracy.0),
            time_per_move_ms: standing.score.millis_per_move(),
            deal_name: entrant.erased.is_none().then(|| entrant.deal_name.to_string()),
            slot: standing.run.slot,
            erased: entrant.erased.is_some(),
            points: standing.run.swiss.map(|score| f64::from(score.own) / 2.0),
            opponent_points: standing.run.swiss.map(|score| f64::from(score.opponents) / 2.0),
            listing: None,
        }
    }
}

impl RoundRow {
    fn new(field: &Field, entrant: &Entrant, round: u32) -> Self {
        let score = field.score(entrant, [round]);
        Self {
            round,
            game: field.settings.game_of(round).to_string(),
            dealt: entrant.game(round).map(Game::dealt),
            wager: entrant.plays.get(&round).and_then(|play| play.wager).map(Money::cents),
            moves: entrant.moves(round).iter().map(Move::to_string).collect(),
            outcome: <&str>::from(entrant.result(round)).to_owned(),
            given_away: score.given_away.0,
            time_ms: score.millis,
            accuracy: score.accuracy().map(|accuracy| accuracy.0),
            left: entrant.closed_while_away.contains(&round),
        }
    }
}

impl Document {
    /// `None` if no tournament could have had these.
    pub(super) fn clocks(&self) -> Option<Vec<Duration>> {
        let clock =
            |&millis| (millis <= LONGEST_CLOCK_VERIFIED_MS).then(|| Duration::from_millis(millis));
        self.round_clocks_ms.iter().map(clock).collect()
    }
    pub(super) fn to_csv(&self) -> Result<String, ExportError> {
        let mut columns = vec![
            Column::plain("place", |row: &EntrantRow| row.place),
            Column::text("name", |row: &EntrantRow| Some(&row.name)),
            Column::text("signup_answer", |row: &EntrantRow| row.signup_answer.as_deref()),
            Column::plain("status", |row: &EntrantRow| row.status.clone()),
            Column::plain("bot", |row: &EntrantRow| row.bot),
            Column::plain("wins", |row: &EntrantRow| row.wins),
            Column::plain("given_away_millionths", |row: &EntrantRow| row.given_away),
            Column::plain("time_ms", |row: &EntrantRow| row.time_ms),
            Column::optional("chips", |row: &EntrantRow| {
                row.chips.map(|cents| Money::from_cents(cents).decimal())
            }),
            Column::optional("out_in_round", |row: &EntrantRow| row.out_in_round),
            Column::plain("rounds_played", |row: &EntrantRow| row.rounds_played),
            Column::optional("accuracy_millionths", |row: &EntrantRow| row.accuracy),
        ];
        if self.has_listings {
            columns.extend(Listing::columns(|row: &EntrantRow| row.listing.as_ref()));
        }
        if self.entrants.iter().any(|row| row.points.is_some()) {
            columns.push(Column::optional("points", |row: &EntrantRow| row.points));
            columns
                .push(Column::optional("opponent_points", |row: &EntrantRow| row.opponent_points));
        }
        table(&columns, &self.entrants)
    }
}

//! What the pages poll for. These routes serve the built-in scripts only, and may change.

use axum::extract::Path;
use axum::response::Response;
use serde::Serialize;

use super::{Problem, State};
use crate::hall::{Hall, now};
use crate::model::{Board, Money, PageRequest};
use crate::render;
use crate::render::json::{LeaderboardShape, ResultsShape, SummaryShape};
use crate::tournament::{RoundState, Tournament};

/// As much as can be read from the back of a room.
const ROWS_ON_THE_WALL: usize = 8;
const MATCHES_ON_THE_WALL: usize = 8;
const LINES_ON_THE_CHART: usize = 6;
const NAMES_ON_THE_WALL: usize = 600;
const PAGES_OF_PLAYERS: usize = 2;
const TOURNAMENTS_LISTED: usize = 8;

#[derive(Serialize)]
struct Home {
    season: String,
    online: usize,
    /// Each is a name, and what that player is doing.
    players: Vec<(String, String)>,
    boards: Vec<HomeBoard>,
    tournaments: Vec<SummaryShape>,
}

#[derive(Serialize)]
struct HomeBoard {
    #[serde(flatten)]
    top: LeaderboardShape,
    rule: String,
}

#[derive(Serialize)]
struct Wall {
    #[serde(flatten)]
    summary: SummaryShape,
    #[serde(flatten)]
    results: ResultsShape,
    #[serde(flatten)]
    attendance: Attendance,
    game: &'static str,
    rule: String,
    pause_reason: Option<&'static str>,
    takes_entries: bool,
    /// How many share first, second and third place.
    sharing_places: [usize; 3],
    chart: Option<Vec<ChartLine>>,
}

/// Who is still in, and how far they have got with the open round.
#[derive(Default, Serialize)]
struct Attendance {
    still_in: usize,
    names: Vec<(String, Option<&'static str>)>,
    playing: usize,
    finished: usize,
}

#[derive(Serialize)]
struct ChartLine {
    name: String,
    chips: Vec<i64>,
}

pub(super) async fn hall(site: State) -> Response {
    let hall = site.services.hall.clone();
    site.cache
        .hall(move || {
            let hall = &hall;
            let tournaments = hall.contests.summaries();
            Home {
                season: hall.players.season().name.to_string(),
                online: hall.room.online(),
                players: players(hall),
                boards: Board::all().iter().filter_map(|&one| board(hall, one)).collect(),
                tournaments: tournaments.iter().take(TOURNAMENTS_LISTED).map(Into::into).collect(),
            }
        })
        .await
}

pub(super) async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name).await?;
    Ok(site
        .cache
        .wall(&contest, |contest| {
            let summary = SummaryShape::from(&contest.summary());
            contest.read(|tournament| wall(summary, tournament))
        })
        .await)
}

fn board(hall: &Hall, board: Board) -> Option<HomeBoard> {
    let top = hall.players.leaderboard(board, PageRequest::Number(1), None).ok()?;
    Some(HomeBoard { top: LeaderboardShape::new(board, &top), rule: render::tie_rule(board) })
}

fn players(hall: &Hall) -> Vec<(String, String)> {
    let page = |number| hall.who(PageRequest::Number(number), None).ok();
    let online = (1..=PAGES_OF_PLAYERS).map_while(page).flat_map(|page| page.rows);
    online.map(|one| (one.name.to_string(), render::activity(&one.activity))).collect()
}

fn wall(summary: SummaryShape, tournament: &Tournament) -> Wall {
    let progress = tournament.progress(now());
    let settings = tournament.settings();
    let sharing =
        |place| tournament.standings().rows.iter().filter(|row| row.place == place).count();
    Wall {
        summary,
        results: ResultsShape::new(tournament, ROWS_ON_THE_WALL, MATCHES_ON_THE_WALL),
        attendance: attendance(tournament),
        game: settings.game_of(progress.round()).title(),
        rule: settings.ranking_rule(),
        pause_reason: progress.pause.map(render::pause_reason),
        takes_entries: tournament.takes_entries(),
        sharing_places: [sharing(1), sharing(2), sharing(3)],
        chart: settings.format.facts().uses_chips.then(|| chart(tournament)),
    }
}

fn attendance(tournament: &Tournament) -> Attendance {
    let mut attendance = Attendance::default();
    for player in tournament.players() {
        let state = tournament.round_state(player);
        if state.is_some_and(|state| state != RoundState::Bye) {
            attendance.playing += 1;
        }
        if matches!(state, Some(RoundState::Won | RoundState::Lost)) {
            attendance.finished += 1;
        }
        if tournament.has_rounds_left(player)
            && let Some(entrant) = tournament.entrant(player)
        {
            attendance.still_in += 1;
            if attendance.names.len() < NAMES_ON_THE_WALL {
                attendance.names.push((entrant.name.to_string(), state.map(Into::into)));
            }
        }
    }
    attendance
}

fn chart(tournament: &Tournament) -> Vec<ChartLine> {
    let leaders = tournament.standings().rows.iter().take(LINES_ON_THE_CHART);
    let lines = leaders.map(|row| ChartLine {
        name: row.name.to_string(),
        chips: row.run.chips.iter().copied().map(Money::cents).collect(),
    });
    lines.collect()
}

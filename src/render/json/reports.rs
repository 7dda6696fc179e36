//! The JSON objects that commands answer with: boards, records, reviews, help and status.

use serde::Serialize;

use super::{PageShape, SummaryShape, TallyShape, Word, millis};
use crate::games::{BestMove, Call, Decision};
use crate::hall::{Activity, BoardRow, PlayedIn, PlayerStats, Presence, Review, Status};
use crate::metrics::Limit;
use crate::model::{
    Board, Figure, GameKind, GameName, GameRecord, Page, PuzzleScore, Tallies, as_object,
};
use crate::render::games::wording;
use crate::session::Command;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct LeaderboardShape {
    board: String,
    #[serde(flatten)]
    page: PageShape<BoardRowShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BoardRowShape {
    rank: usize,
    name: String,
    #[serde(flatten)]
    figure: FigureShape,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum FigureShape {
    Games(TallyShape),
    Profit { profit: i64 },
    Rating { rating: i64, games: u64 },
    Skill { accuracy: u64, games: u64 },
    Puzzles { sum: u64, puzzles: Vec<PuzzleScoreShape> },
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PuzzleScoreShape {
    game: String,
    accuracy: u64,
    solved: bool,
}

impl From<&PuzzleScore> for PuzzleScoreShape {
    fn from(score: &PuzzleScore) -> Self {
        Self { game: score.game.to_string(), accuracy: score.mean.0, solved: score.is_solved }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PuzzleShape {
    #[serde(flatten)]
    score: PuzzleScoreShape,
    games: u64,
    perfect_run: u32,
}

impl PuzzleShape {
    pub(super) fn new((_, record): &(GameKind, GameRecord)) -> Self {
        Self {
            score: (&record.puzzle_score()).into(),
            games: record.games(),
            perfect_run: record.perfect_run(),
        }
    }
}

impl LeaderboardShape {
    pub(crate) fn new(board: Board, page: &Page<BoardRow>) -> Self {
        let row = |row: &BoardRow| BoardRowShape {
            rank: row.rank,
            name: row.name.to_string(),
            figure: match row.figure {
                Figure::Games(tally) => FigureShape::Games(tally.into()),
                Figure::Skill { accuracy, games } => {
                    FigureShape::Skill { accuracy: accuracy.0, games }
                }
                Figure::Puzzles(ref scores) => FigureShape::Puzzles {
                    sum: PuzzleScore::sum(scores).0,
                    puzzles: scores.iter().map(Into::into).collect(),
                },
                Figure::Rating { rating, games } => FigureShape::Rating { rating, games },
                Figure::Profit(profit) => FigureShape::Profit { profit: profit.cents() },
            },
        };
        Self { board: board.to_string(), page: PageShape::new(page, row) }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StatsShape {
    name: String,
    season: String,
    wins: u64,
    losses: u64,
    #[cfg_attr(test, ts(as = "std::collections::HashMap<String, TallyShape>"))]
    #[serde(serialize_with = "as_object")]
    games: [(GameName, TallyShape); 4],
    bank: i64,
    profit: i64,
    #[serde(serialize_with = "as_object")]
    #[cfg_attr(test, ts(type = "Record<string, number>"))]
    ranks: Vec<(String, usize)>,
    tournaments: Vec<PlaceShape>,
    signup_answer: Option<String>,
    skill: Option<u64>,
    #[cfg_attr(test, ts(type = "Record<string, number | null>"))]
    #[serde(serialize_with = "as_object")]
    accuracy: [(GameName, Option<u64>); 4],
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct PlaceShape {
    name: String,
    place: usize,
    entrants: usize,
}

impl StatsShape {
    pub(super) fn new(stats: &PlayerStats) -> Self {
        let record = &stats.record;
        let games = GameKind::WORKSHEET.map(|game| record.of(game.name()));
        let places = stats.places.iter().map(|placing| PlaceShape {
            name: placing.tournament.to_string(),
            place: placing.place,
            entrants: placing.entrants,
        });
        Self {
            name: stats.name.to_string(),
            season: stats.season.to_string(),
            wins: record.played().wins,
            losses: record.played().losses,
            games: games.each_ref().map(|one| (one.game, one.played.into())),
            bank: record.bank.cents(),
            profit: record.profit().cents(),
            ranks: stats.ranks.iter().map(|&(board, rank)| (board.to_string(), rank)).collect(),
            tournaments: places.collect(),
            signup_answer: stats.signup_answer.as_ref().map(ToString::to_string),
            skill: record.skill().map(|skill| skill.0),
            accuracy: games.map(|one| (one.game, one.accuracy.mean().map(|mean| mean.0))),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct PresenceShape {
    name: String,
    activity: &'static str,
}

impl PresenceShape {
    pub(super) fn new(presence: &Presence) -> Self {
        let activity = match presence.activity {
            Activity::Menu => "menu",
            Activity::Playing(game) => game.word(),
            Activity::Tournament(_) => "tournament",
            Activity::Duel => "duel",
            Activity::Homework => "homework",
        };
        Self { name: presence.name.to_string(), activity }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct ReviewShape {
    game: GameName,
    outcome: &'static str,
    given_away: u64,
    moves: Vec<DecisionShape>,
    accuracy: Option<u64>,
    /// These two are empty unless it is a game for two. The chances are the player's, at the start and after each move.
    both_sides: Vec<SideMoveShape>,
    chances: Vec<u64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SideMoveShape {
    yours: bool,
    #[serde(rename = "move")]
    made: String,
    best_answer: String,
    kept: u64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct DecisionShape {
    #[serde(rename = "move")]
    made: String,
    best: BestMoveShape,
    chance: u64,
    best_chance: u64,
    given_away: u64,
    kept: u64,
    why: String,
    ruled_out: bool,
    /// Whether this is the one move whose `why` is worth showing.
    explained: bool,
    /// The line that a program is asked, the same with its parts named, and what it could print.
    question: String,
    facing: String,
    best_answer: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
enum BestMoveShape {
    AnyNumber { low: u16, high: u16 },
    Call { call: Word<Call> },
    Word { word: String },
}

impl ReviewShape {
    pub(super) fn new(review: &Review) -> Self {
        let Review { game, played_in } = review;
        let for_two = Some(game).filter(|game| game.kind().is_for_two());
        let side_move = |ply: &crate::games::script::Ply| SideMoveShape {
            yours: ply.side == game.side(),
            made: ply.judged.made.to_string(),
            best_answer: ply.decision().first_best_move().to_string(),
            kept: ply.decision().kept().millionths().0,
        };
        let cut_short =
            if *played_in == PlayedIn::RoundThatClosed { "unfinished" } else { "forfeited" };
        let decisions = game.decisions();
        let to_explain = Decision::index_to_explain(&decisions);
        Self {
            game: game.kind().into(),
            outcome: review.outcome().map_or(cut_short, Into::into),
            given_away: game.given_away().0,
            moves: decisions
                .iter()
                .enumerate()
                .map(|(at, one)| DecisionShape::new(one, Some(at) == to_explain))
                .collect(),
            accuracy: review.accuracy().map(|accuracy| accuracy.0),
            both_sides: for_two.iter().flat_map(|game| game.plies()).map(side_move).collect(),
            chances: for_two
                .iter()
                .flat_map(|game| game.chances())
                .map(|chance| chance.millionths().0)
                .collect(),
        }
    }
}

impl DecisionShape {
    fn new(decision: &Decision, explained: bool) -> Self {
        Self {
            explained,
            question: decision.turn.line(),
            facing: decision.turn.with_names(),
            best_answer: decision.first_best_move().briefly(),
            ruled_out: decision.was_ruled_out(),
            made: decision.made.to_string(),
            best: match decision.best() {
                BestMove::AnyNumber(any) => {
                    BestMoveShape::AnyNumber { low: *any.start(), high: *any.end() }
                }
                BestMove::Word(word) => BestMoveShape::Word { word: word.to_string() },
                BestMove::Call(call) => BestMoveShape::Call { call: call.into() },
            },
            chance: decision.chance_after_made.millionths().0,
            best_chance: decision.chance_after_best.millionths().0,
            given_away: decision.given_away().0,
            kept: decision.kept().millionths().0,
            why: wording(&decision.turn).why_best().unwrap_or_default(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct OddsShape {
    game: GameName,
    best_play: u64,
    wins: u64,
    losses: u64,
}

impl OddsShape {
    pub(super) fn for_each_game(seen: &Tallies) -> Vec<Self> {
        let shape = |&(game, tally): &(GameKind, crate::model::Tally)| {
            Some(Self {
                game: game.into(),
                best_play: game.best_odds()?.millionths().0,
                wins: tally.wins,
                losses: tally.losses,
            })
        };
        seen.iter().filter_map(shape).collect()
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct CommandShape {
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
}

impl CommandShape {
    pub(super) fn new(command: &Command) -> Self {
        Self { name: command.name(), usage: command.usage, summary: command.summary }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct StatusShape {
    saving: bool,
    uptime_ms: u64,
    season: String,
    games: u64,
    accounts: usize,
    online: usize,
    connections: i64,
    chat: bool,
    tournaments: Vec<SummaryShape>,
    limits: Vec<LimitShape>,
    faults: u64,
    script_faults: Vec<ScriptFaultShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ScriptFaultShape {
    game: GameName,
    times: u64,
    latest: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct LimitShape {
    limit: Word<Limit>,
    address: String,
    name: Option<String>,
    times: u64,
    ago_ms: u64,
}

impl StatusShape {
    pub(super) fn new(status: &Status) -> Self {
        let limits = status.limits.iter().map(|(hit, ago)| LimitShape {
            limit: hit.limit.into(),
            address: hit.address.to_string(),
            name: hit.name.as_ref().map(ToString::to_string),
            times: hit.times,
            ago_ms: millis(*ago),
        });
        Self {
            saving: status.can_save,
            uptime_ms: millis(status.uptime),
            season: status.season.to_string(),
            games: status.games,
            accounts: status.accounts,
            online: status.online,
            connections: status.connections,
            chat: status.chat_is_on,
            tournaments: status.tournaments.iter().map(Into::into).collect(),
            limits: limits.collect(),
            faults: status.faults,
            script_faults: status
                .script_troubles
                .iter()
                .map(|one| ScriptFaultShape {
                    game: one.game,
                    times: one.times,
                    latest: one.latest.to_string(),
                })
                .collect(),
        }
    }
}

//! The session's scene, as the page receives it.

use serde::Serialize;

use crate::coursework::Totals;
use crate::games::Game;
use crate::hall::Assignment;
use crate::model::{GameName, Money, Outcome};
use crate::render::games::texts;
use crate::render::json::{
    AssignmentShape, GameInPlayShape, MatchShape, TableOverShape, TableShape, WireEvent, Word,
};
use crate::session::{Scene, ShownContest, ShownGame};
use crate::tournament::{Exit, Part, PlayResult, TableView};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct SceneShape {
    game: Option<ShownGameShape>,
    contest: Option<ShownContestShape>,
    table: Option<OwnTableShape>,
    watched: Option<GameInPlayShape>,
    attempt: Option<AttemptShape>,
    attempt_result: Option<AttemptShape>,
    waiting_for: Option<GameName>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownGameShape {
    kind: GameName,
    /// Those of the version that is being played.
    title: &'static str,
    rules: &'static str,
    round: Option<u32>,
    steps: Vec<WireEvent<'static>>,
    /// What a script shows of the position.
    position: Option<String>,
    /// What follows the name in the command that plays it again.
    opponent: &'static str,
    outcome: Option<Word<Outcome>>,
    secret: Option<u16>,
    accuracy: Option<u64>,
    balance: Option<i64>,
    wager: Option<i64>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ShownContestShape {
    /// With its name and its progress.
    standings: TableShape,
    /// Of the round, or of the break.
    clock_ms: u64,
    opponent: Option<String>,
    bye: bool,
    exit: Option<Word<Exit>>,
    /// These two are of the latest round that has closed.
    result: Option<Word<PlayResult>>,
    #[serde(rename = "match")]
    match_score: Option<MatchShape>,
    uncounted_round: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OwnTableShape {
    game: GameName,
    opponent: String,
    you_start: bool,
    opponent_has_begun: bool,
    opponent_has_dropped: bool,
    /// The chances are in here, so a player sees them only afterwards.
    over: Option<TableOverShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct AttemptShape {
    homework: AssignmentShape,
    is_closed: bool,
    games_over: u32,
    flawless: u32,
    score: u64,
    /// The outcome and the accuracy of the latest game that is over.
    latest: Option<(Word<Outcome>, u64)>,
}

impl SceneShape {
    pub(super) fn new(scene: &Scene) -> Self {
        Self {
            game: scene.game.as_ref().map(game),
            contest: scene.contest.as_ref().map(contest),
            table: scene.table.as_ref().map(|(table, is_duel)| own_table(table, *is_duel)),
            watched: scene.watched.as_ref().map(Into::into),
            attempt: scene
                .attempt
                .as_ref()
                .map(|(assignment, totals)| attempt(assignment, *totals)),
            attempt_result: scene
                .attempt_result
                .as_ref()
                .map(|result| attempt(&result.assignment, result.totals)),
            waiting_for: scene.waiting_for.map(Into::into),
        }
    }
}

fn game(shown: &ShownGame) -> ShownGameShape {
    let (game, texts) = (shown.game.as_ref(), texts(shown.kind));
    let once_over = game.filter(|_| shown.outcome.is_some());
    ShownGameShape {
        kind: shown.kind.name(),
        title: texts.title,
        rules: super::page::rules_without_the_title(shown.kind),
        round: shown.round,
        steps: game
            .iter()
            .flat_map(|game| game.steps())
            .map(|step| WireEvent::from(&step))
            .collect(),
        position: game.and_then(|game| {
            Some(
                game.position()
                    .map(|(_, now)| now)
                    .or(game.plies().last().map(|ply| &ply.from))?
                    .picture()
                    .to_owned(),
            )
        }),
        opponent: match game.filter(|game| game.kind().is_for_two()).map(Game::opponent) {
            Some(crate::games::Opponent::House) => "house",
            Some(crate::games::Opponent::Easy) => "easy",
            _ => "",
        },
        outcome: shown.outcome.map(Into::into),
        secret: once_over.and_then(Game::secret),
        accuracy: once_over.and_then(Game::accuracy).map(|accuracy| accuracy.0),
        balance: shown.balance.map(Money::cents),
        wager: shown.wager.map(Money::cents),
    }
}

fn contest(ShownContest { view, standings, uncounted_round }: &ShownContest) -> ShownContestShape {
    let is_in_a_round = view.progress.phase == crate::tournament::Phase::Round;
    let opponent = if standings.contest.is_duel { &view.only_rival } else { &view.opponent };
    ShownContestShape {
        standings: TableShape::new(standings),
        clock_ms: if is_in_a_round { view.progress.round_length } else { view.settings.break_time }
            .as_millis() as u64,
        opponent: opponent.as_ref().map(ToString::to_string),
        bye: view.part == Part::Bye,
        exit: view.exit().map(Into::into),
        result: view.last_result.map(Into::into),
        match_score: view.match_score.as_ref().map(MatchShape::new),
        uncounted_round: *uncounted_round,
    }
}

fn own_table(table: &TableView, is_duel: bool) -> OwnTableShape {
    OwnTableShape {
        game: table.game.kind().name(),
        opponent: table.names[1].to_string(),
        you_start: table.game.side() == crate::games::Side::First,
        opponent_has_begun: table.has_begun[1],
        opponent_has_dropped: table.has_opponent_dropped,
        over: table.result.as_ref().map(|result| TableOverShape::new(table, result, is_duel)),
    }
}

fn attempt(assignment: &Assignment, totals: Totals) -> AttemptShape {
    AttemptShape {
        homework: assignment.into(),
        is_closed: assignment.standing.is_closed,
        games_over: totals.games,
        flawless: totals.flawless,
        score: totals.score(&assignment.plan).0,
        latest: totals.latest.map(|(outcome, accuracy)| (outcome.into(), accuracy.0)),
    }
}

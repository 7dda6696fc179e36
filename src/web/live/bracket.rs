//! A knockout's stages and matches, as its wall shows them.

use serde::Serialize;

use crate::model::PlayerId;
use crate::tournament::{Bout, Decider, Match, Scoreboard};

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct StageShape {
    name: String,
    /// Empty until the stage before it is decided.
    matches: Vec<BracketMatch>,
}

/// Entrants are given by the index of their row in the standings.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct BracketMatch {
    /// A bye has one side.
    sides: Vec<SideShape>,
    has_score: bool,
    winner: Option<usize>,
    /// Said only when the score does not explain the result.
    decided_by: Option<String>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct SideShape {
    row: usize,
    wins: u32,
    accuracy: Option<u64>,
}

/// Every stage up to the final. Empty before the start, and in the other formats.
pub(super) fn stages(tournament: Scoreboard) -> Vec<StageShape> {
    let bracket = tournament.bracket();
    let Some(first_stage) = bracket.first() else { return Vec::new() };
    let stage_count = first_stage.len().ilog2() as usize + 1;
    let stage = |index: usize| {
        let matches = bracket.get(index).into_iter().flatten();
        StageShape {
            name: stage_name(index, first_stage.len() >> index),
            matches: matches.map(|one| match_shape(tournament, index, one)).collect(),
        }
    };
    (0..stage_count).map(stage).collect()
}

fn stage_name(index: usize, matches: usize) -> String {
    match matches {
        1 => "Final".into(),
        2 => "Semi-finals".into(),
        4 => "Quarter-finals".into(),
        // Byes can leave the first stage short of a power of two.
        _ if index == 0 => "First stage".into(),
        _ => format!("Last {}", 2 * matches),
    }
}

fn match_shape(tournament: Scoreboard, stage: usize, played: &Match) -> BracketMatch {
    let standings = tournament.standings();
    let bout = |player| standings.of(player)?.run.bouts.get(stage)?.as_ref();
    let side = |player: PlayerId| {
        Some(SideShape {
            row: standings.position(player)?,
            wins: bout(player).map_or(0, |bout| bout.wins),
            accuracy: bout(player).and_then(|bout| bout.accuracy).map(|accuracy| accuracy.0),
        })
    };
    let players = || [Some(played.first), played.second].into_iter().flatten();
    // An erased entrant's games are gone, so all that is known of their match is who won it.
    let is_erased = |player| tournament.entrant(player).is_some_and(|one| one.erased.is_some());
    let rounds_before = stage as u32 * tournament.settings().rounds;
    let has_score = tournament.closed_rounds() > rounds_before && !players().any(is_erased);
    let deciding_bout = played.winner.filter(|_| has_score).and_then(bout);
    BracketMatch {
        sides: players().filter_map(side).collect(),
        has_score,
        winner: played.winner.and_then(|winner| standings.position(winner)),
        decided_by: deciding_bout.and_then(explain),
    }
}

fn explain(bout: &Bout) -> Option<String> {
    match bout.decider {
        Decider::Score => None,
        Decider::Removal | Decider::Absence | Decider::Leaving => Some("walkover".into()),
        Decider::TieBreaks => Some(format!("on {}", bout.tie_break)),
        Decider::EarlierStages => Some("on earlier stages".into()),
        Decider::Slot => Some("by the draw".into()),
    }
}

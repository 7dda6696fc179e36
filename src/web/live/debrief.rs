//! What a finished tournament's debrief shows. It holds no name.

use axum::extract::Path;
use axum::response::Response;
use serde::Serialize;

use super::luck::{BandShape, LuckShape};
use crate::games::{Answers, BestMove, opening_chances};
use crate::hall::Contest;
use crate::model::Money;
use crate::render::games::{situation, title, wording};
use crate::render::range;
use crate::tournament::{Debrief, Mistake, Phase};
use crate::web::{Problem, State};

const MISTAKES_SHOWN: usize = 3;

#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct DebriefShape {
    /// Until it is, all the rest is empty.
    is_finished: bool,
    /// So is all the rest, if the tournament is marked and too few played.
    is_withheld: bool,
    /// One for each number that can be guessed.
    openings: Vec<OpeningShape>,
    /// Each is an entrant's accuracy in millionths, and their wins.
    entrants: Vec<(u64, u32)>,
    flawless: Option<BandShape>,
    mistakes: Vec<MistakeShape>,
    totals: Vec<TotalShape>,
    /// At the start, and after each round. Empty if nothing was wagered.
    wagers: Vec<WagersShape>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct OpeningShape {
    guess: u16,
    chance: f64,
    times: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct MistakeShape {
    game: &'static str,
    situation: String,
    made: String,
    best: String,
    chance: f64,
    best_chance: f64,
    why: String,
    times: usize,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct TotalShape {
    #[serde(flatten)]
    luck: LuckShape,
    wins_given_away: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct WagersShape {
    wagered: i64,
    profit: i64,
    expected_profit: f64,
    margin: f64,
}

pub(super) async fn tournament(site: State, Path(name): Path<String>) -> Result<Response, Problem> {
    let contest = site.tournament(&name).await?;
    Ok(site.cache.debrief(&contest, debrief).await)
}

fn debrief(contest: &Contest) -> DebriefShape {
    // Going through every move takes a while, so it is done on a copy, with the lock free.
    let copy = contest.read(|one| (one.phase() == Phase::Finished).then(|| one.clone()));
    let Some(tournament) = copy else { return DebriefShape::default() };
    let Some(debrief) = Debrief::of(&tournament) else {
        return DebriefShape { is_finished: true, is_withheld: true, ..DebriefShape::default() };
    };
    let entrants = debrief.accuracy_and_wins().into_iter();
    let totals = debrief.game_totals().into_iter().map(|total| TotalShape {
        luck: LuckShape::new(total.game, total.tally, total.chance),
        wins_given_away: total.wins_given_away,
    });
    DebriefShape {
        is_finished: true,
        is_withheld: false,
        openings: openings(&debrief),
        entrants: entrants.map(|(accuracy, wins)| (accuracy.0, wins)).collect(),
        flawless: debrief.flawless_luck().as_ref().map(BandShape::from),
        mistakes: debrief.costliest_moves(MISTAKES_SHOWN).iter().map(mistake).collect(),
        totals: totals.collect(),
        wagers: wagers(&debrief),
    }
}

fn openings(debrief: &Debrief) -> Vec<OpeningShape> {
    let counts = debrief.openings();
    let shapes = (1..).zip(opening_chances()).map(|(guess, chance)| OpeningShape {
        guess,
        chance: chance.0,
        times: counts.get(&guess).copied().unwrap_or(0),
    });
    shapes.collect()
}

fn mistake(Mistake { game, decision, times }: &Mistake) -> MistakeShape {
    let wording = wording(&decision.turn);
    let verb = match decision.turn.answers() {
        Answers::Listed(_) => "Played",
        Answers::Calls => "Called",
        Answers::Guesses { .. } => "Guessed",
        Answers::Points => "Picked",
        Answers::Wagers { .. } => "Wagered",
    };
    MistakeShape {
        game: title(*game),
        situation: situation(&decision.turn),
        made: format!("{verb} {}", decision.made),
        best: match decision.best() {
            BestMove::AnyNumber(any) => format!("Best: {}", range(*any.start(), *any.end())),
            call => format!("Best: {call}"),
        },
        chance: decision.chance_after_made.0,
        best_chance: decision.chance_after_best.0,
        why: wording.why_best().unwrap_or_default(),
        times: *times,
    }
}

fn wagers(debrief: &Debrief) -> Vec<WagersShape> {
    let rounds = debrief.wagers();
    if rounds.iter().all(|round| round.wagered == Money::ZERO) {
        return Vec::new();
    }
    let shapes = rounds.iter().map(|round| WagersShape {
        wagered: round.wagered.cents(),
        profit: round.profit.cents(),
        expected_profit: round.expected_profit(),
        margin: round.margin(),
    });
    shapes.collect()
}

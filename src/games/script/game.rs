//! One game of a script, with the moves of both sides.

use std::sync::Arc;

use super::engine::Engine;
use super::meter::Trust;
use super::reading::{Branch, Destination};
use super::solver::{Solution, best_of};
use super::{Fault, Judged, Opening, Position, cache};
use crate::games::{Decision, Draws, FormulaDraws, Move, Probability, Turn};
use crate::model::{Outcome, PlainText, Script};

const MOST_DEALS: usize = 100;
/// A deal that fails may have taken seconds to do so.
const MOST_FAULTY_DEALS: usize = 5;
/// Two orders of the same sums can differ in their last digits.
const TOLERANCE: f64 = 1e-9;
/// With two players a chance is 1 less another, so one that is truly 0 can come out as this.
const ROUNDING_NEAR_ZERO: f64 = 1e-14;

/// A solo game has only the first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    First,
    Second,
}

/// Who plays the second side, if the game has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Opponent {
    /// It takes the first best move, so that a replay can repeat it.
    House,
    /// Half of its moves are made at random.
    Easy,
    Person,
}

/// One side's move, and what came of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ply {
    pub side: Side,
    pub from: Arc<Position>,
    best_chance: Probability,
    pub judged: Judged,
    pub said: Option<Arc<PlainText>>,
    /// The first side's, once the outcome was known.
    chance_afterwards: Probability,
}

#[derive(Clone, Debug)]
pub(in crate::games) struct ScriptGame {
    pub first: Arc<Position>,
    pub opening: Opening,
    pub opponent: Opponent,
    pub plies: Vec<Ply>,
    pub stage: Stage,
    pub draws: FormulaDraws,
}

#[derive(Clone, Debug)]
pub(in crate::games) enum Stage {
    Asking {
        mover: Side,
        position: Arc<Position>,
        chance: Probability,
    },
    /// For the first side.
    Over(Outcome),
}

impl Side {
    pub(crate) fn other(self) -> Self {
        if self == Self::First { Self::Second } else { Self::First }
    }

    /// Turns the first side's chance into this side's, or back.
    fn share_of(self, Probability(chance): Probability) -> Probability {
        Probability(if self == Self::First { chance } else { 1.0 - chance })
    }

    /// The same for an outcome.
    fn view_of(self, outcome: Outcome) -> Outcome {
        if self == Self::First { outcome } else { outcome.for_the_opponent() }
    }
}

impl Ply {
    pub(crate) fn chance_afterwards(&self, side: Side) -> Probability {
        side.share_of(self.chance_afterwards)
    }

    pub(crate) fn decision(&self) -> Decision {
        let Judged { made, mistake, .. } = self.judged;
        Decision {
            turn: Turn::Script(self.from.clone()),
            made,
            chance_after_made: mistake.map_or(self.best_chance, |(chance, _)| chance),
            chance_after_best: self.best_chance,
            stored_best: Some(mistake.map_or(made, |(_, best)| best)),
        }
    }
}

impl ScriptGame {
    /// Deals and solves. A deal on which the script fails is added to `faults` and dealt again, and so
    /// is one that cannot be won, unless it is for two people.
    pub(in crate::games) fn deal(
        script: &'static Script,
        mut draws: FormulaDraws,
        opponent: Opponent,
        faults: &mut Vec<Fault>,
    ) -> Option<Self> {
        let mut hopeless = None;
        for _ in 0..MOST_DEALS {
            match Self::deal_once(script, &mut draws, opponent) {
                Ok(game)
                    if game.opening.chance.0 > 0.0
                        || opponent == Opponent::Person && script.is_for_two =>
                {
                    return Some(game);
                }
                Ok(game) => hopeless = Some(game),
                Err(fault) => faults.push(fault),
            }
            if faults.len() == MOST_FAULTY_DEALS {
                break;
            }
        }
        hopeless
    }

    fn deal_once(
        script: &'static Script,
        draws: &mut FormulaDraws,
        opponent: Opponent,
    ) -> Result<Self, Fault> {
        let first_draw = draws.drawn;
        let dealt = Engine::with(script, |engine| engine.deal(draws, Trust::New))?;
        let solution = cache::find_or_solve(script, &dealt)?;
        let first = cache::position(script, &dealt)?;
        let chance = best_chance(&solution, &first)?;
        Ok(Self::new(first, Opening { first_draw, chance }, opponent, draws.clone()))
    }

    /// Deals as before, and solves nothing.
    pub(in crate::games) fn deal_again(
        script: &'static Script,
        mut draws: FormulaDraws,
        opponent: Opponent,
        opening: Opening,
    ) -> Result<Self, Fault> {
        draws.drawn = opening.first_draw;
        let dealt = Engine::with(script, |engine| engine.deal(&mut draws, Trust::Proven))?;
        Ok(Self::new(cache::position(script, &dealt)?, opening, opponent, draws))
    }

    fn new(
        first: Arc<Position>,
        opening: Opening,
        opponent: Opponent,
        draws: FormulaDraws,
    ) -> Self {
        let stage =
            Stage::Asking { mover: Side::First, position: first.clone(), chance: opening.chance };
        Self { first, opening, opponent, plies: Vec::new(), stage, draws }
    }

    pub(in crate::games) fn dealt(&self) -> &[i32] {
        &self.first.numbers
    }

    pub(in crate::games) fn is_solved(&self) -> bool {
        cache::find(self.first.script, &self.first.numbers).is_some()
    }

    /// Whose move it is, and where. `None` once it is over.
    pub(in crate::games) fn asking(&self) -> Option<(Side, &Arc<Position>)> {
        match &self.stage {
            Stage::Asking { mover, position, .. } => Some((*mover, position)),
            Stage::Over(_) => None,
        }
    }

    pub(in crate::games) fn outcome(&self, side: Side) -> Option<Outcome> {
        if let Stage::Over(outcome) = self.stage { Some(side.view_of(outcome)) } else { None }
    }

    /// With best play by both from here on.
    pub(in crate::games) fn chance(&self, side: Side) -> Probability {
        match self.stage {
            Stage::Asking { mover, chance, .. } if mover == side => chance,
            Stage::Asking { chance, .. } => Probability(1.0 - chance.0),
            Stage::Over(outcome) => Probability(side.view_of(outcome).worth()),
        }
    }

    /// Makes a legal move, and then the house's replies. It solves the deal if that has been forgotten.
    pub(in crate::games) fn play(&mut self, made: Move) -> Result<(), Fault> {
        let solution = cache::find_or_solve(self.first.script, &self.first.numbers)?;
        self.judge_and_advance(made, &solution)?;
        while let Some((Side::Second, position)) = self.asking()
            && self.opponent != Opponent::Person
        {
            let reply = if self.opponent == Opponent::Easy
                && let mut whims = self.draws.aside()
                && whims.draw(2) == 0
            {
                position.moves[whims.draw(position.moves.len() as u64) as usize]
            } else {
                first_best_move(&solution, position)?
            };
            self.judge_and_advance(reply, &solution)?;
        }
        Ok(())
    }

    /// Makes one stored move, of either side.
    pub(in crate::games) fn replay(&mut self, judged: Judged) -> Result<(), Fault> {
        self.advance(judged.made, judged.mistake, |_| Ok(judged.next))
    }

    /// It solves the deal if that has been forgotten.
    pub(in crate::games) fn best_move(&self) -> Option<Move> {
        let solution = cache::find_or_solve(self.first.script, &self.first.numbers).ok()?;
        first_best_move(&solution, self.asking()?.1).ok()
    }

    fn judge_and_advance(&mut self, made: Move, solution: &Solution) -> Result<(), Fault> {
        let (_, position) = self.asking().ok_or_else(out_of_step)?;
        let chances = solution.chances(&position.numbers).ok_or_else(out_of_step)?;
        let (_, &chance) = position
            .moves
            .iter()
            .zip(chances)
            .find(|&(&legal, _)| legal == made)
            .ok_or_else(out_of_step)?;
        let is_a_mistake = !is_as_good(position.script, chance, best_of(chances));
        let mistake = is_a_mistake
            .then(|| first_best_move(solution, position))
            .transpose()?
            .map(|best| (Probability(chance), best));
        self.advance(made, mistake, |next| best_chance(solution, next))
    }

    fn advance(
        &mut self,
        made: Move,
        mistake: Option<(Probability, Move)>,
        chance_at: impl FnOnce(&Position) -> Result<Probability, Fault>,
    ) -> Result<(), Fault> {
        let Stage::Asking { mover, position: from, chance: best_chance } = self.stage.clone()
        else {
            return Err(out_of_step());
        };
        if !from.moves.contains(&made) {
            return Err(out_of_step());
        }
        let branches = cache::outcomes(&from, made)?;
        let branch = draw_one(&branches, &mut self.draws).ok_or_else(out_of_step)?;
        let stage = match &branch.to {
            Destination::End(outcome) => Stage::Over(mover.view_of(*outcome)),
            Destination::Position(numbers) => {
                let position = cache::position(from.script, numbers)?;
                let mover = if branch.passes_the_turn(from.script) { mover.other() } else { mover };
                Stage::Asking { mover, chance: chance_at(&position)?, position }
            }
        };
        let said = branch.say.clone();
        let next = if let Stage::Asking { chance, .. } = stage { chance } else { Probability(0.0) };
        self.stage = stage;
        let (judged, chance_afterwards) =
            (Judged { made, next, mistake }, self.chance(Side::First));
        self.plies.push(Ply { side: mover, from, best_chance, judged, said, chance_afterwards });
        Ok(())
    }
}

/// One draw over the total weight, in the order of the list.
fn draw_one<'a>(branches: &'a [Branch], draws: &mut FormulaDraws) -> Option<&'a Branch> {
    let drawn = draws.draw(branches.iter().map(|branch| branch.weight).sum());
    let mut weight_so_far = 0;
    branches.iter().find(|branch| {
        weight_so_far += branch.weight;
        drawn < weight_so_far
    })
}

fn is_as_good(script: &Script, chance: f64, best: f64) -> bool {
    best - chance <= TOLERANCE * best + if script.is_for_two { ROUNDING_NEAR_ZERO } else { 0.0 }
}

fn best_chance(solution: &Solution, position: &Position) -> Result<Probability, Fault> {
    Ok(Probability(best_of(solution.chances(&position.numbers).ok_or_else(out_of_step)?)))
}

fn first_best_move(solution: &Solution, position: &Position) -> Result<Move, Fault> {
    let chances = solution.chances(&position.numbers).ok_or_else(out_of_step)?;
    let best = best_of(chances);
    let mut moves = position.moves.iter().zip(chances);
    moves
        .find(|&(_, &chance)| is_as_good(position.script, chance, best))
        .map(|(&made, _)| made)
        .ok_or_else(out_of_step)
}

fn out_of_step() -> Fault {
    Fault::new("that move cannot be made in this game")
}

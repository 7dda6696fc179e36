//! Tries a script on many deals, to find its faults and to see whether it makes a good exercise.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::engine::Engine;
use super::meter::Trust;
use super::position::Numbers;
use super::reading::Destination;
use super::solver::{Solution, best_of};
use super::{Fault, Opponent, cache};
use crate::games::{Draws, FormulaDraws, Game, Move, Probability, Turn};
use crate::model::{Accuracies, GameKind, Name, Script};

const MOST_DEALS: u32 = 300;
const FEWEST_DEALS: u32 = 10;
/// A large game is tried on fewer deals.
const MOST_INSTRUCTIONS: u64 = 1_000_000_000;

#[derive(Default)]
pub(crate) struct Check {
    pub deals: u32,
    /// The positions and the time of each different deal, solved from nothing.
    pub solves: Vec<(usize, Duration)>,
    /// How many of `deals` best play could not win, so that they were dealt again.
    pub hopeless: u32,
    pub chances: Vec<Probability>,
    pub at_random: Showing,
    pub first_move: Showing,
    /// For each game of best play, whether every question in it had come up in an earlier one.
    pub was_all_seen: Vec<bool>,
}

/// How a way of playing has done.
#[derive(Default)]
pub(crate) struct Showing {
    pub accuracies: Accuracies,
    pub flawless: u64,
}

impl Showing {
    fn count(&mut self, game: &Game) {
        self.accuracies.count(game.accuracy().unwrap_or_default());
        self.flawless += u64::from(game.is_flawless());
    }
}

/// The first fault on any deal ends it. A game for two is played against the house.
pub(crate) fn check(script: &'static Script) -> Result<Check, Fault> {
    let mut check = Check::default();
    let (mut solved, mut seen, mut work) = (HashSet::<Numbers>::new(), HashSet::new(), 0);
    while check.deals < MOST_DEALS && (check.deals < FEWEST_DEALS || work < MOST_INSTRUCTIONS) {
        check.deals += 1;
        let draws = seeded(check.deals);
        let first = Engine::with(script, |engine| engine.deal(&mut draws.clone(), Trust::New))?;
        if solved.insert(first.clone()) {
            let began = Instant::now();
            let solution = Solution::of(script, &first)?;
            check.solves.push((solution.positions(), began.elapsed()));
            work += solution.work;
            cache::keep(script, &first, Arc::new(solution));
        }
        check.hopeless += u32::from(
            cache::find_or_solve(script, &first)?.chances(&first).map(best_of) == Some(0.0),
        );

        let mut faults = Vec::new();
        let dealt =
            Game::open(GameKind::Script(script), draws.clone(), Opponent::House, &mut faults);
        let never_won = || Fault::new("best play cannot win any of 100 deals");
        let game = match (faults.into_iter().next(), dealt) {
            (Some(fault), _) => return Err(fault),
            (None, dealt) => {
                dealt.filter(|game| game.opening_chance().0 > 0.0).ok_or_else(never_won)?
            }
        };
        check.chances.push(game.opening_chance());
        let mut whims = draws.aside();
        check
            .at_random
            .count(&play(&game, |_, moves| moves[whims.draw(moves.len() as u64) as usize])?);
        check.first_move.count(&play(&game, |_, moves| moves[0])?);
        let best = play(&game, |game, moves| game.best_move().unwrap_or(moves[0]))?;
        let new_questions =
            best.decisions().iter().filter(|one| seen.insert(one.turn.line())).count();
        check.was_all_seen.push(new_questions == 0);
    }
    Ok(check)
}

fn play(dealt: &Game, mut choose: impl FnMut(&Game, &[Move]) -> Move) -> Result<Game, Fault> {
    let mut game = dealt.clone();
    while let Some(Turn::Script(position)) = game.turn() {
        position.try_to_show()?;
        let made = choose(&game, &position.moves);
        game.play(made).map_err(|_| Fault::new("it does not give the same answer twice"))?;
    }
    Ok(game)
}

/// The moves that come up in some games at random, with the one that is most often legal first.
/// It solves nothing.
pub(crate) fn usual_moves(script: &'static Script) -> Result<Vec<Move>, Fault> {
    let mut counts: Vec<(Move, u32)> = Vec::new();
    Engine::with(script, |engine| {
        for mut draws in (1..=FEWEST_DEALS).map(seeded) {
            let mut next = Destination::Position(engine.deal(&mut draws, Trust::New)?);
            for _ in 0..super::limits::MOVES_IN_A_GAME {
                let Destination::Position(numbers) = next else { break };
                let moves = engine.moves(&numbers, Trust::New)?;
                for &made in &moves {
                    match counts.iter_mut().find(|(counted, _)| *counted == made) {
                        Some((_, count)) => *count += 1,
                        None => counts.push((made, 1)),
                    }
                }
                let made = moves[draws.draw(moves.len() as u64) as usize];
                next = engine.outcomes(&numbers, made, Trust::New)?.swap_remove(0).to;
            }
        }
        Ok(())
    })?;
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    Ok(counts.into_iter().map(|(made, _)| made).collect())
}

fn seeded(deal: u32) -> FormulaDraws {
    FormulaDraws::new("check", deal.into(), &Name::unchecked("check"))
}

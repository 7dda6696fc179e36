//! A game of any kind, as one player sees it: its deal, the moves so far, and how good they were.

use std::sync::Arc;

use super::rules::{Rules, Stage};
use super::script::{Fault, Judged, Opening, Opponent, Ply, Position, ScriptGame, Side};
use super::{Decision, Draws, FormulaDraws, Move, Probability, Step, Turn};
use crate::model::{GameKind, Millionths, Outcome, Refusal};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    kind: GameKind,
    deal: Deal,
    /// The player's own. Each was legal when it was made.
    moves: Vec<Move>,
}

#[derive(Clone, Debug)]
enum Deal {
    Compiled(Arc<dyn Rules>),
    /// With the player's side.
    Scripted(Arc<ScriptGame>, Side),
}

/// Dealing and playing.
impl Game {
    /// `None` for a script, which draws as it goes and has to be solved: see [`Game::open`].
    pub(crate) fn deal(kind: GameKind, draws: &mut impl Draws) -> Option<Self> {
        Some(Self { kind, deal: Deal::Compiled((kind.facts()?.deal)(draws)), moves: Vec::new() })
    }

    /// Deals any game, for the first side. For a script this may block for seconds, and gives `None`
    /// if it failed on every deal that was tried. Each failure is added to `faults`.
    pub(crate) fn open(
        kind: GameKind,
        mut draws: FormulaDraws,
        opponent: Opponent,
        faults: &mut Vec<Fault>,
    ) -> Option<Self> {
        let GameKind::Script(script) = kind else { return Self::deal(kind, &mut draws) };
        Some(Self::of_a_script(
            Arc::new(ScriptGame::deal(script, draws, opponent, faults)?),
            Side::First,
        ))
    }

    /// What [`Game::open`] gave, with no solving.
    pub(crate) fn reopen(
        kind: GameKind,
        draws: FormulaDraws,
        opponent: Opponent,
        opening: Opening,
    ) -> Option<Self> {
        let game = ScriptGame::deal_again(kind.script()?, draws, opponent, opening).ok()?;
        Some(Self::of_a_script(Arc::new(game), Side::First))
    }

    fn of_a_script(game: Arc<ScriptGame>, side: Side) -> Self {
        let moves =
            game.plies.iter().filter(|ply| ply.side == side).map(|ply| ply.judged.made).collect();
        Self { kind: GameKind::Script(game.first.script), deal: Deal::Scripted(game, side), moves }
    }

    /// Whether [`Game::play`] would block, because the deal's solution has been forgotten.
    pub(crate) fn needs_solving(&self) -> bool {
        self.script_game().is_some_and(|game| !game.is_solved())
    }

    /// A refused move changes nothing.
    pub(crate) fn play(&mut self, made: Move) -> Result<(), Refusal> {
        self.turn().ok_or(Refusal::NoGame)?.answers().check(made)?;
        if self.script_game().is_some() {
            return self.change_script_game(|game| game.play(made));
        }
        self.moves.push(made);
        Ok(())
    }

    /// Makes one stored move of a script's game, for whichever side is to move.
    pub(crate) fn replay(&mut self, judged: Judged) -> Result<(), Refusal> {
        self.change_script_game(|game| game.replay(judged))
    }

    fn change_script_game(
        &mut self,
        change: impl FnOnce(&mut ScriptGame) -> Result<(), Fault>,
    ) -> Result<(), Refusal> {
        let mut game = self.script_game().ok_or(Refusal::NoGame)?.clone();
        change(&mut game).map_err(|_| Refusal::ScriptFailed)?;
        *self = Self::of_a_script(Arc::new(game), self.side());
        Ok(())
    }

    /// The first of the best moves. Like [`Game::play`], it may have to solve.
    pub(crate) fn best_move(&self) -> Option<Move> {
        match self.script_game() {
            Some(game) => game.best_move(),
            None => self.turn()?.solver()?.best_moves().first().copied(),
        }
    }
}

/// How it stands.
impl Game {
    pub(crate) fn kind(&self) -> GameKind {
        self.kind
    }

    /// `None` once the game has an outcome, and while it is the opponent's move.
    pub(crate) fn turn(&self) -> Option<Turn> {
        match &self.deal {
            Deal::Compiled(rules) => turn_after(&**rules, &self.moves),
            Deal::Scripted(game, side) => game
                .asking()
                .filter(|(mover, _)| mover == side)
                .map(|(_, position)| Turn::Script(position.clone())),
        }
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        match &self.deal {
            Deal::Compiled(rules) => match rules.after(&self.moves) {
                Stage::Asking(_) => None,
                Stage::Over(outcome) => Some(outcome),
            },
            Deal::Scripted(game, side) => game.outcome(*side),
        }
    }

    pub(crate) fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// All that the player has been shown so far.
    pub(crate) fn steps(&self) -> Vec<Step> {
        match &self.deal {
            Deal::Compiled(rules) => rules.steps(&self.moves),
            Deal::Scripted(game, side) => steps_of(&game.plies, *side),
        }
    }

    /// What the player's latest move revealed or, before any move, what the deal did.
    pub(crate) fn latest_steps(&self) -> Vec<Step> {
        if let Deal::Scripted(game, side) = &self.deal {
            let own_last = game.plies.iter().rposition(|ply| ply.side == *side);
            return steps_of(&game.plies[own_last.unwrap_or(0)..], *side);
        }
        let mut steps = self.steps();
        steps.drain(..self.moves.len().saturating_sub(1));
        steps
    }

    /// For a script, the numbers of the first question.
    pub(crate) fn dealt(&self) -> Vec<i32> {
        match &self.deal {
            Deal::Compiled(rules) => rules.dealt().into_iter().map(i32::from).collect(),
            Deal::Scripted(game, _) => game.dealt().to_vec(),
        }
    }

    pub(crate) fn secret(&self) -> Option<u16> {
        if let Deal::Compiled(rules) = &self.deal { rules.secret() } else { None }
    }
}

/// What only a script's game has.
impl Game {
    fn script_game(&self) -> Option<&ScriptGame> {
        if let Deal::Scripted(game, _) = &self.deal { Some(game) } else { None }
    }

    pub(crate) fn side(&self) -> Side {
        if let Deal::Scripted(_, side) = self.deal { side } else { Side::First }
    }

    pub(crate) fn opening(&self) -> Option<Opening> {
        Some(self.script_game()?.opening)
    }

    pub(crate) fn opponent(&self) -> Opponent {
        self.script_game().map_or(Opponent::House, |game| game.opponent)
    }

    /// The moves of both sides.
    pub(crate) fn plies(&self) -> &[Ply] {
        self.script_game().map_or(&[], |game| &game.plies)
    }

    /// Whose move it is, and where. `None` once it is over.
    pub(crate) fn position(&self) -> Option<(Side, &Arc<Position>)> {
        self.script_game()?.asking()
    }

    /// The player's chance at the start and after each move of either side, with best play from there.
    pub(crate) fn chances(&self) -> Vec<Probability> {
        let later = self.plies().iter().map(|ply| ply.chance_afterwards(self.side()));
        [self.opening_chance()].into_iter().chain(later).collect()
    }

    /// The same game, as the other player sees it.
    pub(crate) fn for_the_opponent(&self) -> Self {
        match &self.deal {
            Deal::Scripted(game, side) => Self::of_a_script(game.clone(), side.other()),
            Deal::Compiled(_) => self.clone(),
        }
    }

    /// The same first position, with other luck to come.
    pub(crate) fn with_draws(mut self, draws: FormulaDraws) -> Self {
        if let Deal::Scripted(game, _) = &mut self.deal {
            Arc::make_mut(game).draws = draws;
        }
        self
    }
}

/// How well it was played.
impl Game {
    /// The moves that could change the odds, each beside the best chance that there was.
    pub(crate) fn decisions(&self) -> Vec<Decision> {
        match &self.deal {
            _ if !self.kind.has_decisions() => Vec::new(),
            Deal::Compiled(rules) => {
                let decision = |(index, &made)| {
                    Decision::new(turn_after(&**rules, &self.moves[..index])?, made)
                };
                self.moves.iter().enumerate().filter_map(decision).collect()
            }
            Deal::Scripted(game, side) => {
                game.plies.iter().filter(|ply| ply.side == *side).map(Ply::decision).collect()
            }
        }
    }

    /// Whether it is finished, and every move was a best one.
    pub(crate) fn is_flawless(&self) -> bool {
        self.outcome().is_some() && !self.decisions().iter().any(Decision::is_a_mistake)
    }

    /// How much of best play's chance the moves kept: the product of what each one kept.
    ///
    /// Best play scores 100%, win or lose, and a game that stops unfinished scores 0%. `None` for a
    /// game with no decisions.
    pub(crate) fn accuracy(&self) -> Option<Millionths> {
        if !self.kind.has_decisions() {
            return None;
        }
        Some(if self.outcome().is_some() { self.accuracy_so_far() } else { Millionths(0) })
    }

    /// What the accuracy will be if every move from here on is a best one.
    pub(crate) fn accuracy_so_far(&self) -> Millionths {
        let kept = self.decisions().iter().map(|decision| decision.kept().0).product();
        // A script's mistake can be smaller than a millionth, and must not be rounded away.
        let is_flawed = self.script_game().is_some() && kept < 1.0;
        Probability(kept).millionths().min(Millionths(Millionths::WHOLE.0 - u64::from(is_flawed)))
    }

    /// What best play had before the first move. A worksheet's game is charged the same for every
    /// deal, and any other game the chance of its own deal.
    pub(crate) fn opening_chance(&self) -> Probability {
        match &self.deal {
            Deal::Compiled(rules) => {
                self.kind.best_odds().unwrap_or_else(|| best_chance_after(&**rules, &[]))
            }
            Deal::Scripted(game, Side::First) => game.opening.chance,
            Deal::Scripted(game, Side::Second) => Probability(1.0 - game.opening.chance.0),
        }
    }

    /// The chance lost by bad moves or by stopping. It is at most the opening chance, so no game
    /// costs more than not playing it would.
    pub(crate) fn given_away(&self) -> Millionths {
        self.given_away_uncapped().min(self.opening_chance().millionths())
    }

    /// The chance lost to each bad move and, if the game stops unfinished, all that it had left.
    /// Lucky hints raise the chance again, so the sum can pass 100%.
    pub(crate) fn given_away_uncapped(&self) -> Millionths {
        let by_moves: Millionths = self.decisions().iter().map(Decision::given_away).sum();
        by_moves + self.chance_left()
    }

    /// The chance that best play would still have. A game that has ended has none.
    pub(crate) fn chance_left(&self) -> Millionths {
        match &self.deal {
            Deal::Compiled(rules) => best_chance_after(&**rules, &self.moves).millionths(),
            Deal::Scripted(game, side) if game.asking().is_some() => {
                game.chance(*side).millionths()
            }
            Deal::Scripted(..) => Millionths(0),
        }
    }
}

fn steps_of(plies: &[Ply], reader: Side) -> Vec<Step> {
    plies.iter().map(|ply| Step::of_a_script(ply, reader)).collect()
}

fn turn_after(rules: &dyn Rules, moves: &[Move]) -> Option<Turn> {
    match rules.after(moves) {
        Stage::Asking(turn) => Some(turn),
        Stage::Over(_) => None,
    }
}

fn best_chance_after(rules: &dyn Rules, moves: &[Move]) -> Probability {
    turn_after(rules, moves)
        .and_then(|turn| Some(turn.solver()?.best_chance()))
        .unwrap_or(Probability(0.0))
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
            && self.moves == other.moves
            && self.plies() == other.plies()
            && self.dealt() == other.dealt()
    }
}

//! An attempt at homework as it is played: one game after another, from a seed of its own.
//!
//! Its journal has a word for each move, and `x` for a forfeit. In a script's game the moves carry
//! their chances, the house's are there too, and the first comes after `+` and the game's opening.

use super::{Plan, Scoring};
use crate::games::{FormulaDraws, Game, Move, Opponent};
use crate::model::{Accuracies, GameKind, Millionths, Name, Outcome, Refusal};
use crate::tournament::{PastRound, PlayResult, Seed};

/// The deal formula needs a name. With a seed for each attempt, one does for everyone, and no
/// attempt has a name in it to rename or erase.
const DEAL_NAME: &str = "homework";
const FORFEIT: &str = "x";
const OPENING: char = '+';

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    plan: Plan,
    seed: Seed,
    /// One that has no outcome was forfeited.
    played: Vec<Game>,
    totals: Totals,
    /// `None` after the last, and while a script's game has yet to be dealt.
    open_game: Option<Game>,
}

/// Over the games that are over.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Totals {
    pub games: u32,
    pub wins: u32,
    pub flawless: u32,
    accuracy: Millionths,
    /// The latest game's outcome and accuracy.
    pub latest: Option<(Outcome, Millionths)>,
}

/// A move or a forfeit that is allowed, to be stored and then kept.
pub(crate) struct CheckedMove {
    /// What the journal gains: words, each with a space after it.
    pub written: String,
    /// The attempt's, once this is kept.
    pub totals: Totals,
    pub ends_the_game: bool,
    pub ends_the_attempt: bool,
    /// As this leaves it.
    pub game: Game,
}

impl Totals {
    fn with(self, game: &Game) -> Self {
        Self {
            games: self.games + 1,
            latest: Some((
                game.outcome().unwrap_or(Outcome::Lost),
                game.accuracy().unwrap_or_default(),
            )),
            wins: self.wins + u32::from(game.outcome() == Some(Outcome::Won)),
            flawless: self.flawless + u32::from(game.is_flawless()),
            accuracy: self.accuracy + game.accuracy().unwrap_or_default(),
        }
    }

    /// The mean, with games that are not over counted as 0.
    pub(crate) fn accuracy(self, plan: &Plan) -> Millionths {
        Accuracies { sum: self.accuracy, games: plan.rounds.into() }.mean().unwrap_or_default()
    }

    pub(crate) fn score(self, plan: &Plan) -> Millionths {
        let sum = match plan.scoring {
            Scoring::Flawless => Millionths(u64::from(self.flawless) * Millionths::WHOLE.0),
            Scoring::Accuracy => self.accuracy,
        };
        Accuracies { sum, games: plan.rounds.into() }.mean().unwrap_or_default()
    }
}

impl Attempt {
    pub(crate) fn new(plan: Plan, seed: Seed) -> Self {
        let mut attempt =
            Self { plan, seed, played: Vec::new(), totals: Totals::default(), open_game: None };
        attempt.deal_unless_a_script();
        attempt
    }

    /// `None` if the journal cannot be played on these deals. It solves nothing.
    pub(crate) fn replay(plan: Plan, seed: Seed, journal: &str) -> Option<Self> {
        let mut attempt = Self::new(plan, seed);
        for word in journal.split_whitespace() {
            if let Some(opening) = word.strip_prefix(OPENING) {
                let (kind, draws) = attempt.next_deal()?;
                attempt.begin_game(Game::reopen(
                    kind,
                    draws,
                    Opponent::House,
                    opening.parse().ok()?,
                )?);
                continue;
            }
            let mut game = attempt.open_game.clone()?;
            match word {
                FORFEIT => {}
                _ if game.kind().script().is_some() => game.replay(word.parse().ok()?).ok()?,
                _ => game.play(Move::read(word)?).ok()?,
            }
            attempt.keep(&attempt.check(game, word == FORFEIT).ok()?);
        }
        Some(attempt)
    }

    /// Plays a move as it was typed or, with none, forfeits. For a script it solves, and so may block.
    pub(crate) fn play_and_solve(&mut self, typed: Option<&str>) -> Option<()> {
        if let Some((kind, draws)) = self.next_deal() {
            self.begin_game(Game::open(kind, draws, Opponent::House, &mut Vec::new())?);
        }
        let mut game = self.open_game.clone()?;
        if let Some(typed) = typed {
            game.play(game.turn()?.answers().read(typed).ok()?).ok()?;
        }
        self.keep(&self.check(game, typed.is_none()).ok()?);
        Some(())
    }

    /// Past the last once every game has been played.
    pub(crate) fn round(&self) -> u32 {
        self.totals.games + 1
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.plan
    }

    pub(crate) fn seed(&self) -> &Seed {
        &self.seed
    }

    pub(crate) fn totals(&self) -> Totals {
        self.totals
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.totals.games >= self.plan.rounds
    }

    /// The game that is waiting for a move.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.open_game.as_ref()
    }

    /// What has to be dealt, and given to [`Attempt::begin_game`], before play can go on.
    pub(crate) fn next_deal(&self) -> Option<(GameKind, FormulaDraws)> {
        let round = self.round();
        let is_due = self.open_game.is_none() && !self.is_finished();
        is_due.then(|| {
            (self.plan.game_of(round), self.seed.draws(round, &Name::unchecked(DEAL_NAME)))
        })
    }

    pub(crate) fn begin_game(&mut self, game: Game) {
        self.open_game = Some(game);
    }

    /// `game` is the open one: after a move or, for a forfeit, as it stands.
    pub(crate) fn check(&self, game: Game, is_a_forfeit: bool) -> Result<CheckedMove, Refusal> {
        let before = self.open_game.as_ref().ok_or(Refusal::NoAttempt)?;
        let mut words = Vec::new();
        match game.opening() {
            Some(opening) => {
                words.extend(before.plies().is_empty().then(|| format!("{OPENING}{opening}")));
                words.extend(
                    game.plies()
                        .iter()
                        .skip(before.plies().len())
                        .map(|ply| ply.judged.to_string()),
                );
            }
            None => words
                .extend(game.moves().iter().skip(before.moves().len()).map(|made| made.briefly())),
        }
        words.extend(is_a_forfeit.then(|| FORFEIT.to_owned()));
        let ends_the_game = is_a_forfeit || game.outcome().is_some();
        Ok(CheckedMove {
            written: words.join(" ") + " ",
            totals: if ends_the_game { self.totals.with(&game) } else { self.totals },
            ends_the_game,
            ends_the_attempt: ends_the_game && self.round() == self.plan.rounds,
            game,
        })
    }

    pub(crate) fn keep(&mut self, checked: &CheckedMove) {
        self.totals = checked.totals;
        self.open_game = Some(checked.game.clone());
        if checked.ends_the_game {
            self.played.extend(self.open_game.take());
            self.deal_unless_a_script();
        }
    }

    /// For an attempt that is being played, where they would only fill memory.
    pub(crate) fn forget_past_rounds(&mut self) {
        self.played = Vec::new();
    }

    pub(crate) fn score(&self) -> Millionths {
        self.totals.score(&self.plan)
    }

    /// The score if every move still to come were a best one.
    pub(crate) fn most_possible(&self) -> Millionths {
        let Some(later_games) = self.plan.rounds.checked_sub(self.round()) else {
            return self.score();
        };
        let open_game = self.game().map_or(Millionths::WHOLE, Game::accuracy_so_far);
        let is_flawed =
            self.game().is_some_and(|game| game.decisions().iter().any(|one| one.is_a_mistake()));
        let best = Totals {
            flawless: self.totals.flawless + u32::from(!is_flawed) + later_games,
            accuracy: self.totals.accuracy
                + open_game
                + Millionths(u64::from(later_games) * Millionths::WHOLE.0),
            ..self.totals
        };
        best.score(&self.plan)
    }

    /// The games that are over. The open one is left out, since its deal is still a secret.
    pub(crate) fn past_rounds(&self) -> Vec<PastRound> {
        let round = |(number, game): (u32, &Game)| PastRound {
            number,
            kind: game.kind(),
            result: game.outcome().map_or(PlayResult::Forfeited, PlayResult::from),
            accuracy: game.accuracy(),
            game: Some(game.clone()),
        };
        (1..).zip(&self.played).map(round).collect()
    }

    fn deal_unless_a_script(&mut self) {
        self.open_game =
            self.next_deal().and_then(|(kind, mut draws)| Game::deal(kind, &mut draws));
    }
}

//! An attempt at homework: a contest of one, with a seed of its own and no clock.

use std::sync::Arc;

use super::entrant::Play;
use super::{Act, Applicant, Entrant, Field, PastRound, Seed, Settings};
use crate::games::{Call, Game, Move};
use crate::model::{Accuracies, Millionths, Name, Outcome, PlayerId, Refusal};

/// The deal formula needs a name. With a seed for each attempt, one does for everyone, and no
/// attempt has a name in it to rename or erase.
const DEAL_NAME: &str = "homework";
const FORFEIT: &str = "x";

#[derive(Clone, Debug)]
pub(crate) struct Attempt {
    settings: Arc<Settings>,
    seed: Seed,
    entrant: Entrant,
    /// Past the last once every game has been played.
    round: u32,
    /// The sum of the accuracies of the games that are over.
    earned: Millionths,
}

/// An act that has been checked, to be stored and then kept.
pub(crate) struct Turned {
    /// What the journal gains: a word and a space.
    pub written: String,
    pub score: Millionths,
    pub is_the_last: bool,
    play: Play,
}

impl Attempt {
    pub(crate) fn new(settings: Arc<Settings>, seed: Seed) -> Self {
        let entrant = Entrant::new(Applicant::new(PlayerId(0), Name::unchecked(DEAL_NAME)));
        let mut attempt = Self { settings, seed, entrant, round: 0, earned: Millionths(0) };
        attempt.begin_next_round();
        attempt
    }

    /// `None` if the journal cannot be played on these deals.
    pub(crate) fn replay(settings: Arc<Settings>, seed: Seed, journal: &str) -> Option<Self> {
        let mut attempt = Self::new(settings, seed);
        for word in journal.split_whitespace() {
            let act = if word == FORFEIT { Act::Forfeit } else { Act::Move(Move::read(word)?) };
            attempt.keep(attempt.try_act(act).ok()?);
        }
        Some(attempt)
    }

    pub(crate) fn round(&self) -> u32 {
        self.round
    }

    pub(crate) fn seed(&self) -> &Seed {
        &self.seed
    }

    /// The game that is waiting for a move. `None` after the last.
    pub(crate) fn game(&self) -> Option<&Game> {
        self.entrant.game(self.round)
    }

    pub(crate) fn try_act(&self, act: Act) -> Result<Turned, Refusal> {
        self.game().ok_or(Refusal::NoAttempt)?;
        let play = self.entrant.try_act(&self.settings, &self.seed, self.round, act, 0)?;
        let written = match act {
            Act::Move(Move::Number(number)) => format!("{number} "),
            Act::Move(Move::Call(Call::Higher)) => "h ".to_owned(),
            Act::Move(Move::Call(Call::Lower)) => "l ".to_owned(),
            Act::Forfeit | Act::Begin | Act::Wager(_) => format!("{FORFEIT} "),
        };
        Ok(Turned {
            written,
            score: self.mean_of(self.earned + accuracy_of(&play)),
            is_the_last: play.is_over() && self.round == self.settings.rounds,
            play,
        })
    }

    /// Returns the game as the act left it.
    pub(crate) fn keep(&mut self, Turned { play, .. }: Turned) -> Option<Game> {
        let (game, is_over) = (play.game.clone(), play.is_over());
        self.earned = self.earned + accuracy_of(&play);
        self.entrant.plays.insert(self.round, play);
        if is_over {
            self.begin_next_round();
        }
        game
    }

    /// The mean accuracy, with games that are not over counted as 0.
    pub(crate) fn score(&self) -> Millionths {
        self.mean_of(self.earned)
    }

    /// The score if every move still to come were a best one.
    pub(crate) fn most_possible(&self) -> Millionths {
        let open_game = self.game().map(Game::accuracy_so_far).unwrap_or_default();
        let later_games = u64::from(self.settings.rounds.saturating_sub(self.round));
        self.mean_of(self.earned + open_game + Millionths(later_games * Millionths::WHOLE.0))
    }

    pub(crate) fn wins(&self) -> usize {
        self.entrant.plays.values().filter(|play| play.outcome() == Some(Outcome::Won)).count()
    }

    /// The games that are over. The open one is left out, since its deal is still a secret.
    pub(crate) fn past_rounds(&self) -> Vec<PastRound> {
        let field = Field {
            settings: &self.settings,
            seed: &self.seed,
            entrants: vec![&self.entrant],
            closed: self.round - 1,
            clocks: &[],
        };
        field.past_rounds(&self.entrant, 1..self.round)
    }

    fn begin_next_round(&mut self) {
        self.round += 1;
        if self.round <= self.settings.rounds
            && let Ok(play) =
                self.entrant.try_act(&self.settings, &self.seed, self.round, Act::Begin, 0)
        {
            self.entrant.plays.insert(self.round, play);
        }
    }

    fn mean_of(&self, sum: Millionths) -> Millionths {
        Accuracies { sum, games: self.settings.rounds.into() }.mean().unwrap_or_default()
    }
}

/// 0 until the game has been played to its end.
fn accuracy_of(play: &Play) -> Millionths {
    play.outcome().and_then(|_| play.game.as_ref()?.accuracy()).unwrap_or_default()
}

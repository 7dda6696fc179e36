//! A round of a game for two: who sits with whom, and what one player's act does to both.
//!
//! Each of the two has a [`Play`] of their own, with the game as they see it. Scores and standings
//! then need know nothing of tables.

use super::entrant::Play;
use super::{Act, Entrant, Seed, Settings};
use crate::games::script::Opening;
use crate::games::{FormulaDraws, Game, Opponent};
use crate::model::{Name, Outcome, PlayerId, Refusal};

/// One line of a round's pairing. Tables are numbered from 1, in the order of these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Seating {
    pub first: PlayerId,
    /// With the table's deal. `None` is a bye.
    pub second: Option<(PlayerId, Opening)>,
}

#[derive(Clone, Debug)]
pub(crate) struct Seat {
    pub opponent: PlayerId,
    pub table: u32,
    /// What the player's game will be once they have begun.
    pub start: Game,
}

impl Seed {
    /// The two games of a knockout match have the deal of the first.
    pub(crate) fn table_draws(&self, settings: &Settings, round: u32, table: u32) -> FormulaDraws {
        self.draws(settings.first_round_of_match(round), &table_name(table))
    }

    /// Gives the game that was dealt from [`Seed::table_draws`] the luck of its own round.
    pub(crate) fn for_its_round(
        &self,
        dealt: Game,
        settings: &Settings,
        round: u32,
        table: u32,
    ) -> Game {
        if settings.first_round_of_match(round) == round {
            dealt
        } else {
            dealt.with_draws(self.draws(round, &table_name(table)))
        }
    }

    pub(super) fn reopen_table(
        &self,
        settings: &Settings,
        round: u32,
        table: u32,
        opening: Opening,
    ) -> Option<Game> {
        let dealt = Game::reopen(
            settings.game_of(round),
            self.table_draws(settings, round, table),
            Opponent::Person,
            opening,
        )?;
        Some(self.for_its_round(dealt, settings, round, table))
    }
}

/// What the deal formula takes for a name.
fn table_name(table: u32) -> Name {
    Name::unchecked(&format!("table-{table}"))
}

/// Both plays at a table. An act is by the owner of the first.
#[derive(Clone)]
pub(crate) struct Plays(pub [Play; 2]);

impl Plays {
    /// `start` is as the first of the players sees it.
    pub(crate) fn seated([first, second]: [PlayerId; 2], table: u32, start: Game) -> Self {
        let play = |opponent, start| Play {
            seat: Some(Seat { opponent, table, start }),
            ..Play::default()
        };
        Self([play(second, start.clone()), play(first, start.for_the_opponent())])
    }

    pub(crate) fn swapped(self) -> Self {
        let [own, theirs] = self.0;
        Self([theirs, own])
    }

    pub(crate) fn after(self, act: Act, millis: u64) -> Result<Self, Refusal> {
        let [mut own, mut theirs] = self.0;
        if own.is_over() {
            return Err(Refusal::NoRound);
        }
        own.latest_millis = millis;
        match (act, &mut own.game) {
            (Act::Forfeit | Act::TimeOut, _) => {
                (own.forfeited, own.timed_out) = (true, act == Act::TimeOut)
            }
            (Act::Begin, None) => own.game = own.seat.as_ref().map(|seat| seat.start.clone()),
            (_, Some(game)) if game.turn().is_none() || theirs.game.is_none() => {
                return Err(Refusal::NotYourTurn);
            }
            (Act::Move(made), Some(game)) => game.play(made)?,
            (Act::Judged(judged), Some(game)) => game.replay(judged)?,
            _ => return Err(Refusal::NoRound),
        }
        if let Act::Move(_) | Act::Judged(_) = act {
            theirs.game = own.game.as_ref().map(Game::for_the_opponent);
        }
        award_a_walkover(&mut own, &theirs);
        award_a_walkover(&mut theirs, &own);
        Ok(Self([own, theirs]))
    }

    /// A game that is under way when its round closes is drawn.
    pub(crate) fn at_the_close(self) -> Self {
        let mut plays = self.0;
        let outcome = if plays.iter().all(|play| play.game.is_some()) {
            Outcome::Drawn
        } else {
            Outcome::Won
        };
        for play in plays.iter_mut().filter(|play| play.game.is_some() && !play.is_over()) {
            play.awarded = Some(outcome);
        }
        Self(plays)
    }
}

/// It has to be claimed by beginning, so that absence never pays.
fn award_a_walkover(own: &mut Play, theirs: &Play) {
    if theirs.forfeited && own.game.is_some() && !own.is_over() {
        own.awarded = Some(Outcome::Won);
    }
}

impl Entrant {
    pub(crate) fn seat(&self, round: u32) -> Option<&Seat> {
        self.plays.get(&round)?.seat.as_ref()
    }
}

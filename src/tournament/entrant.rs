//! One entrant's games, and what they add up to.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use strum::IntoStaticStr;

use super::{Act, Format, Seed, Settings};
use crate::games::{Game, Millionths, Move};
use crate::model::{Money, Name, Outcome, PlayerId, Refusal, WagerFault};

pub(super) const STARTING_CHIPS: Money = Money::from_cents(10_000);
const MINIMUM_WAGER: Money = Money::from_cents(1000);

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub player: PlayerId,
    pub name: Name,
    pub status: Status,
    pub is_bot: bool,
    /// By round. A round with no play was missed.
    pub plays: BTreeMap<u32, Play>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    In,
    Left,
    Removed { after_round: u32 },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Play {
    /// `None` if the round was given up before it was begun.
    pub game: Option<Game>,
    pub wager: Option<Money>,
    pub forfeited: bool,
    began_millis: u64,
    latest_millis: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[cfg_attr(test, derive(strum::VariantNames))]
#[strum(serialize_all = "lowercase")]
pub enum PlayResult {
    Won,
    Lost,
    Forfeited,
    Unfinished,
    Missed,
}

/// What decides a `points` contest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: u32,
    pub given_away: Millionths,
    pub millis: u64,
}

impl Score {
    /// Sorts better scores first.
    pub fn sort_key(self) -> (Reverse<u32>, Millionths, u64) {
        (Reverse(self.wins), self.given_away, self.millis)
    }
}

impl Play {
    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.game.as_ref().and_then(Game::outcome)
    }

    pub(crate) fn is_over(&self) -> bool {
        self.forfeited || self.outcome().is_some()
    }
}

impl Entrant {
    pub(crate) fn new(player: PlayerId, name: Name) -> Self {
        Self { player, name, status: Status::In, is_bot: false, plays: BTreeMap::new() }
    }

    pub(crate) fn is_done_with(&self, round: u32) -> bool {
        self.plays.get(&round).is_some_and(Play::is_over)
    }

    /// The play that would result from `act`, or why it is not allowed.
    pub(crate) fn try_act(
        &self,
        settings: &Settings,
        seed: &Seed,
        round: u32,
        act: Act,
        millis: u64,
    ) -> Result<Play, Refusal> {
        let mut play = self.plays.get(&round).cloned().unwrap_or_default();
        if play.is_over() {
            return Err(Refusal::NoRound);
        }
        let needs_wager = settings.format == Format::Bankroll && play.wager.is_none();
        play.latest_millis = millis;
        match (act, &mut play.game) {
            (Act::Forfeit, _) => play.forfeited = true,
            (Act::Begin, None) => {
                play.game = Some(seed.deal(settings.game_of(round), round, &self.name));
                play.began_millis = millis;
            }
            (Act::Wager(wager), Some(_)) if needs_wager => {
                let allowed = self.wagers_allowed(round);
                if wager > *allowed.end() {
                    return Err(Refusal::BadWager(WagerFault::AboveBalance(*allowed.end())));
                } else if wager < *allowed.start() {
                    return Err(Refusal::BadWager(WagerFault::BelowMinimum(*allowed.start())));
                }
                play.wager = Some(wager);
            }
            (Act::Move(made), Some(game)) if !needs_wager => game.play(made)?,
            _ => return Err(Refusal::NoRound),
        }
        Ok(play)
    }

    pub(crate) fn moves(&self, round: u32) -> Vec<Move> {
        self.game(round).map(Game::moves).unwrap_or_default()
    }

    pub(crate) fn game(&self, round: u32) -> Option<&Game> {
        self.plays.get(&round)?.game.as_ref()
    }

    pub(crate) fn result(&self, round: u32) -> PlayResult {
        match self.plays.get(&round).map(|play| (play.outcome(), play.forfeited)) {
            Some((Some(Outcome::Won), _)) => PlayResult::Won,
            Some((Some(Outcome::Lost), _)) => PlayResult::Lost,
            Some((None, true)) => PlayResult::Forfeited,
            Some((None, false)) => PlayResult::Unfinished,
            None => PlayResult::Missed,
        }
    }

    /// A game that was not played to its end is a loss, charged the full clock.
    pub(crate) fn score(
        &self,
        settings: &Settings,
        rounds: impl IntoIterator<Item = u32>,
    ) -> Score {
        let clock = settings.clock.as_millis() as u64;
        let mut score = Score::default();
        for round in rounds {
            let finished = self.plays.get(&round).filter(|play| play.outcome().is_some());
            let taken = finished.map(|play| play.latest_millis.saturating_sub(play.began_millis));
            let never_begun = || settings.game_of(round).best_odds().millionths();
            score.wins += u32::from(self.result(round) == PlayResult::Won);
            // The fresh clock after a restart can let a game outlast one full clock.
            score.millis += taken.map_or(clock, |taken| taken.min(clock));
            score.given_away =
                score.given_away + self.game(round).map_or_else(never_begun, Game::given_away);
        }
        score
    }

    /// The chips held after each of the first `rounds` rounds of a bankroll.
    pub(crate) fn chips_by_round(&self, rounds: u32) -> impl Iterator<Item = Money> {
        (1..=rounds).scan(STARTING_CHIPS, |chips, round| {
            let rolled = self.plays.get(&round).and_then(|play| play.outcome().zip(play.wager));
            let (outcome, wager) = rolled.unwrap_or((Outcome::Lost, MINIMUM_WAGER.min(*chips)));
            *chips = outcome.pay(*chips, wager);
            Some(*chips)
        })
    }

    pub(crate) fn chips_after(&self, rounds: u32) -> Money {
        self.chips_by_round(rounds).last().unwrap_or(STARTING_CHIPS)
    }

    pub(crate) fn wagers_allowed(&self, round: u32) -> RangeInclusive<Money> {
        let chips = self.chips_after(round.saturating_sub(1));
        MINIMUM_WAGER.min(chips)..=chips
    }
}

//! One entrant's games.

use std::collections::{BTreeMap, BTreeSet};

use strum::{IntoStaticStr, VariantNames};

use super::table::Seat;
use super::{Act, Seed, Settings};
use crate::games::{Game, Move, Opponent};
use crate::model::{
    ExtraTime, Millionths, Money, Name, Outcome, PlayerId, Refusal, Sections, WagerFault,
};

/// A player who asks to enter, as their account stands at that moment.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Applicant {
    pub player: PlayerId,
    pub name: Name,
    pub sections: Sections,
    pub extra_time: ExtraTime,
    /// It decides only whether they are let in, so the journal does not keep it.
    pub role: Role,
}

/// What an account is to the class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Student,
    /// There is a class list, and they are not on it.
    Outsider,
    /// They may try any marked work, and get no mark.
    Staff,
}

impl Applicant {
    pub(crate) fn new(player: PlayerId, name: Name) -> Self {
        Self {
            player,
            name,
            sections: Sections::default(),
            extra_time: ExtraTime::NONE,
            role: Role::Student,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entrant {
    pub player: PlayerId,
    pub name: Name,
    /// The name that they joined with. Their deals follow from it, whatever they are called later.
    pub deal_name: Name,
    pub sections: Sections,
    pub(super) extra_time: ExtraTime,
    pub status: EntrantStatus,
    /// What restoring them puts back, if they have been removed.
    pub(super) status_before_removal: EntrantStatus,
    pub is_bot: bool,
    /// By round. A round with no play was missed.
    pub plays: BTreeMap<u32, Play>,
    /// The rounds that closed while their status was `Left`. Leaving or coming back later must not
    /// change a match that has been decided.
    pub closed_while_away: BTreeSet<u32>,
    /// The rounds of a game for two in which they were the odd one out.
    pub byes: BTreeSet<u32>,
    pub erased: Option<Erased>,
}

/// What has to be taken as given about an entrant whose name and games have been deleted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Erased {
    pub slot: Option<usize>,
    pub out_in: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum EntrantStatus {
    In,
    Left,
    Removed { after_round: u32 },
}

/// What an entrant did in one round.
#[derive(Clone, Debug, Default)]
pub(crate) struct Play {
    /// `None` if the round was given up before it was begun.
    pub game: Option<Game>,
    pub wager: Option<Money>,
    pub forfeited: bool,
    /// It was a removal that forfeited it, so restoring the entrant gives it back.
    pub(super) cut_off_by_removal: bool,
    /// These three are for a game for two. An outcome is awarded when the game has none of its own.
    pub seat: Option<Seat>,
    pub(super) awarded: Option<Outcome>,
    pub timed_out: bool,
    pub(super) extra_time: ExtraTime,
    /// The round's clock at the first act, and at the latest.
    pub(super) began_millis: u64,
    pub(super) latest_millis: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum PlayResult {
    Won,
    Lost,
    Forfeited,
    Unfinished,
    Missed,
    Drawn,
}

impl From<Outcome> for PlayResult {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Won => Self::Won,
            Outcome::Lost => Self::Lost,
            Outcome::Drawn => Self::Drawn,
        }
    }
}

impl Play {
    /// Scaled to an ordinary clock.
    pub(super) fn millis_taken(&self) -> u64 {
        self.extra_time.scale_down(self.latest_millis.saturating_sub(self.began_millis))
    }

    pub(crate) fn outcome(&self) -> Option<Outcome> {
        self.awarded.or_else(|| self.game.as_ref().and_then(Game::outcome))
    }

    /// Whoever is awarded a game keeps the accuracy of the moves that they made, if they made any.
    pub(super) fn accuracy_at_a_table(&self) -> Option<Millionths> {
        match &self.game {
            Some(game) if self.outcome().is_some() => {
                (!game.moves().is_empty()).then(|| game.accuracy_so_far())
            }
            _ => Some(Millionths(0)),
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.forfeited || self.outcome().is_some()
    }
}

impl Entrant {
    pub(crate) fn new(applicant: Applicant) -> Self {
        Self {
            player: applicant.player,
            name: applicant.name.clone(),
            deal_name: applicant.name,
            sections: applicant.sections,
            extra_time: applicant.extra_time,
            status: EntrantStatus::In,
            status_before_removal: EntrantStatus::In,
            is_bot: false,
            plays: BTreeMap::new(),
            closed_while_away: BTreeSet::new(),
            byes: BTreeSet::new(),
            erased: None,
        }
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
        let wagers_allowed = settings.rules().wagers_allowed(self, round);
        let needs_wager = wagers_allowed.is_some() && play.wager.is_none();
        play.latest_millis = millis;
        play.extra_time = self.extra_time;
        match (act, &mut play.game) {
            (Act::Forfeit, _) => play.forfeited = true,
            (Act::Begin, None) => {
                let game = Game::open(
                    settings.game_of(round),
                    seed.draws(round, &self.deal_name),
                    Opponent::House,
                    &mut Vec::new(),
                );
                play.game = Some(game.ok_or(Refusal::ScriptFailed)?);
                play.began_millis = millis;
            }
            (Act::Opened(opening), None) => {
                let game = Game::reopen(
                    settings.game_of(round),
                    seed.draws(round, &self.deal_name),
                    Opponent::House,
                    opening,
                );
                play.game = Some(game.ok_or(Refusal::ScriptFailed)?);
                play.began_millis = millis;
            }
            (Act::Judged(judged), Some(game)) => game.replay(judged)?,
            (Act::Wager(wager), Some(_)) if needs_wager && let Some(allowed) = wagers_allowed => {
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

    pub(crate) fn moves(&self, round: u32) -> &[Move] {
        self.game(round).map(Game::moves).unwrap_or_default()
    }

    pub(crate) fn game(&self, round: u32) -> Option<&Game> {
        self.plays.get(&round)?.game.as_ref()
    }

    pub(crate) fn result(&self, round: u32) -> PlayResult {
        let Some(play) = self.plays.get(&round) else { return PlayResult::Missed };
        match play.outcome() {
            Some(outcome) => outcome.into(),
            None if play.forfeited && !play.timed_out => PlayResult::Forfeited,
            None if play.game.is_none() => PlayResult::Missed,
            None => PlayResult::Unfinished,
        }
    }
}

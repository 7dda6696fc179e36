//! Which round it is, and who has a game to play in it.

use super::formats::Pairing;
use super::{Entrant, EntrantStatus, Exit, Phase, Tournament};
use crate::games::FormulaDraws;
use crate::model::{Name, PlayerId};

impl Tournament {
    pub(crate) fn phase(&self) -> Phase {
        self.schedule().phase()
    }

    pub(crate) fn closed_rounds(&self) -> u32 {
        self.schedule().closed_rounds()
    }

    /// The round that is open or comes next.
    pub(crate) fn round(&self) -> u32 {
        self.closed_rounds() + 1
    }

    pub(super) fn total_rounds(&self) -> u32 {
        self.settings().total_rounds(self.entrants().len())
    }

    pub(crate) fn entrant(&self, player: PlayerId) -> Option<&Entrant> {
        self.entrants().get(player)
    }

    /// The draws of the player's game in the open round. `None` unless they have that still to begin.
    pub(crate) fn draws_to_begin(&self, player: PlayerId, round: u32) -> Option<FormulaDraws> {
        let entrant =
            self.entrant(player).filter(|_| round == self.round() && self.owes_a_game(player))?;
        entrant.game(round).is_none().then(|| self.seed().draws(round, &entrant.deal_name))
    }

    /// The pairing for the next round of a game for two, each table with the draws to deal it from.
    pub(crate) fn next_tables(&self) -> Vec<(PlayerId, Option<PlayerId>, FormulaDraws)> {
        let tables = (1..).zip(self.settings().rules().tables(self));
        tables
            .map(|(table, (first, second))| {
                (first, second, self.seed().table_draws(self.settings(), self.round(), table))
            })
            .collect()
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = PlayerId> {
        self.entrants().iter().map(|entrant| entrant.player)
    }

    /// Whether it was ended before any round with a decision had closed, and so counts for nothing.
    pub(crate) fn is_void(&self) -> bool {
        self.phase().is_over() && !self.settings().has_a_decision_within(self.closed_rounds())
    }

    /// Whether they have begun a game here, or have been removed since the start.
    pub(crate) fn has_been_sat_by(&self, player: PlayerId) -> bool {
        self.entrant(player).is_some_and(|entrant| {
            matches!(entrant.status, EntrantStatus::Removed { .. })
                || entrant.plays.values().any(|play| play.game.is_some())
        })
    }

    /// By the name that is shown. Of a deleted account and a later one of that name, the later.
    pub(crate) fn player_named(&self, name: &Name) -> Option<PlayerId> {
        self.entrants().iter().rfind(|entrant| entrant.name == *name).map(|entrant| entrant.player)
    }

    /// Whether the player is entered and has rounds still to come.
    pub(crate) fn has_rounds_left(&self, player: PlayerId) -> bool {
        let Some(entrant) = self.entrant(player) else { return false };
        entrant.status == EntrantStatus::In
            && !self.phase().is_over()
            && self.elimination(entrant).is_none()
    }

    /// Whether the player has a game to play, or to finish, in the open round.
    pub(super) fn owes_a_game(&self, player: PlayerId) -> bool {
        self.phase() == Phase::Round
            && self.has_rounds_left(player)
            && !self.has_bye(player)
            && (!self.settings().is_for_two() || self.table_of(player).is_some())
            && self.entrant(player).is_some_and(|entrant| !entrant.is_done_with(self.round()))
    }

    /// Those who have begun the open round's game and not finished it.
    pub(crate) fn in_mid_game(&self) -> Vec<Name> {
        let playing = self.entrants().iter().filter(|entrant| {
            self.owes_a_game(entrant.player) && entrant.game(self.round()).is_some()
        });
        playing.map(|entrant| entrant.name.clone()).collect()
    }

    pub(super) fn has_bye(&self, player: PlayerId) -> bool {
        self.pairing(player) == Pairing::Bye
    }

    pub(super) fn pairing(&self, player: PlayerId) -> Pairing {
        self.settings().rules().pairing(self, player)
    }

    /// Whether the entrant has gone broke or been knocked out.
    pub(super) fn elimination(&self, entrant: &Entrant) -> Option<Exit> {
        if self.closed_rounds() == 0 {
            return None;
        }
        self.settings().rules().elimination(self, entrant)
    }
}

//! A game for two as it is shown to a player or a watcher, and whose clock runs in it.

use std::time::{Duration, Instant};

use strum::{IntoStaticStr, VariantNames};

use super::entrant::Play;
use super::table::Plays;
use super::{Act, Entry, Phase, Tournament};
use crate::games::script::Ply;
use crate::games::{Game, Probability, Side};
use crate::model::{Millionths, Name, Outcome, PlayerId};

/// From the side of one of its players, who comes first in each pair.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableView {
    pub round: u32,
    pub names: [Name; 2],
    pub game: Game,
    pub has_begun: [bool; 2],
    /// Never so once the game is over, since a player hears of drops only at their open table.
    pub has_opponent_dropped: bool,
    pub result: Option<TableResult>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TableResult {
    pub outcome: Outcome,
    pub finish: Finish,
    pub accuracies: [Option<Millionths>; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Finish {
    Played,
    Forfeit,
    TimeOut,
    /// One of the two never began.
    Absence,
    /// The round was closed on it.
    Stopped,
}

impl TableView {
    pub(crate) fn name_of(&self, side: Side) -> &Name {
        &self.names[usize::from(side != self.game.side())]
    }

    /// A side's chance at the start, and then after each move.
    pub(crate) fn chances(&self, side: Side) -> Vec<Probability> {
        let seen_by_it =
            if side == self.game.side() { self.game.clone() } else { self.game.for_the_opponent() };
        seen_by_it.chances()
    }

    /// The move that raised the winner's chance the most: its number, itself, and the chance before and after.
    pub(crate) fn turning_point(&self) -> Option<(usize, &Ply, [Probability; 2])> {
        let winner = match self.game.outcome()? {
            Outcome::Won => self.game.side(),
            Outcome::Lost => self.game.side().other(),
            Outcome::Drawn => return None,
        };
        let chances = self.chances(winner);
        let gain = |&index: &usize| chances[index + 1].0 - chances[index].0;
        let index = (0..self.game.plies().len())
            .filter(|index| gain(index) > 0.0)
            .max_by(|a, b| gain(a).total_cmp(&gain(b)))?;
        Some((index + 1, &self.game.plies()[index], [chances[index], chances[index + 1]]))
    }
}

impl Tournament {
    /// The player's own play, and their opponent's.
    fn at_the_table(&self, player: PlayerId, round: u32) -> Option<[&Play; 2]> {
        let own = self.entrant(player)?.plays.get(&round)?;
        Some([own, self.entrant(own.seat.as_ref()?.opponent)?.plays.get(&round)?])
    }

    pub(super) fn plays(&self, player: PlayerId) -> Option<Plays> {
        Some(Plays(self.at_the_table(player, self.round())?.map(Play::clone)))
    }

    /// In the open round: the table's number, and the opponent.
    pub(crate) fn table_of(&self, player: PlayerId) -> Option<(u32, PlayerId)> {
        self.entrant(player)?.seat(self.round()).map(|seat| (seat.table, seat.opponent))
    }

    pub(crate) fn table_view(&self, player: PlayerId, round: u32) -> Option<TableView> {
        let [own, theirs] = self.at_the_table(player, round)?;
        let seat = own.seat.as_ref()?;
        let finish = if own.game.is_none() || theirs.game.is_none() {
            Finish::Absence
        } else if own.timed_out || theirs.timed_out {
            Finish::TimeOut
        } else if own.forfeited || theirs.forfeited {
            Finish::Forfeit
        } else if own.awarded.is_some() {
            Finish::Stopped
        } else {
            Finish::Played
        };
        let result = TableResult {
            outcome: own.outcome().unwrap_or(Outcome::Lost),
            finish,
            accuracies: [own, theirs].map(Play::accuracy_at_a_table),
        };
        let is_over = own.is_over() || round <= self.closed_rounds();
        Some(TableView {
            round,
            names: [self.entrant(player)?.name.clone(), self.entrant(seat.opponent)?.name.clone()],
            game: own.game.clone().unwrap_or_else(|| seat.start.clone()),
            has_begun: [own, theirs].map(|play| play.game.is_some()),
            has_opponent_dropped: !is_over && !self.turnout().is_online(seat.opponent),
            result: is_over.then_some(result),
        })
    }

    /// The open round's, from the first mover's side, with the leaders' first.
    pub(crate) fn tables(&self, most: usize) -> Vec<TableView> {
        let moves_first = |player: &PlayerId| {
            self.phase() == Phase::Round
                && self
                    .entrant(*player)
                    .and_then(|one| one.seat(self.round()))
                    .is_some_and(|seat| seat.start.side() == Side::First)
        };
        let mut players: Vec<PlayerId> = self.players().filter(moves_first).collect();
        players.sort_by_key(|&player| self.table_of(player));
        players
            .into_iter()
            .take(most)
            .filter_map(|player| self.table_view(player, self.round()))
            .collect()
    }

    /// The result for the first player that an entry would bring about, in a game that both have begun.
    pub(crate) fn result_after(&self, entry: &Entry) -> Option<([PlayerId; 2], Outcome)> {
        let (player, act) = match *entry {
            _ if entry.is_a_move_with_more_to_come() => return None,
            Entry::Acted { player, act, .. } => (player, act),
            Entry::Left { player } => (player, Act::Forfeit),
            _ => return None,
        };
        let plays =
            self.plays(player).filter(|plays| plays.0.iter().all(|play| play.game.is_some()))?;
        let [_, theirs] = plays.after(act, 0).ok()?.0;
        Some(([player, self.table_of(player)?.1], theirs.outcome()?.for_the_opponent()))
    }

    /// What is left for the player to begin or to move in. `None` if it is not up to them.
    pub(super) fn move_clock(&self, player: PlayerId, now: Instant) -> Option<Duration> {
        let [own, theirs] = self
            .at_the_table(player, self.round())
            .filter(|[own, _]| self.phase() == Phase::Round && !own.is_over())?;
        let since = match &own.game {
            None => 0,
            Some(game) if game.turn().is_some() && theirs.game.is_some() => {
                own.latest_millis.max(theirs.latest_millis)
            }
            Some(_) => return None,
        };
        let clock = self.schedule().clock();
        // A restart or an extension moves the round's own limit, and a drop gives a grace.
        let ends = (Duration::from_millis(since) + self.round_length()).max(clock.limit())
            + self.extra_for(player);
        let ends =
            ends.max(self.turnout().end_of_grace(player)) + self.turnout().time_waited(player, now);
        Some(ends.saturating_sub(clock.elapsed(now)))
    }
}

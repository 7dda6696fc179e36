//! The tables of a tournament of games for two, in its JSON export, and their replay.

use serde::{Deserialize, Serialize};

use crate::games::{Game, Opponent, Side};
use crate::model::PlayerId;
use crate::tournament::{Act, Entrant, Field, Plays, Seed, Settings};

/// Each pair has the first mover first.
#[derive(Serialize, Deserialize)]
pub(super) struct TableRow {
    pub round: u32,
    /// `None` for a bye.
    table: Option<u32>,
    /// Positions in the list of entrants, from 0. A bye has one.
    pub entrants: Vec<usize>,
    began: [bool; 2],
    gave_up: [bool; 2],
    ran_out_of_time: [bool; 2],
    /// Of both sides, in order.
    moves: Vec<String>,
}

/// `listed` is in the order of the export's entrants.
pub(super) fn rows(field: &Field, listed: &[&Entrant]) -> Vec<TableRow> {
    let mut rows = Vec::new();
    for round in 1..=field.closed {
        for (index, entrant) in listed.iter().enumerate() {
            if entrant.byes.contains(&round) {
                let neither = [false; 2];
                rows.push(TableRow {
                    round,
                    table: None,
                    entrants: vec![index],
                    began: neither,
                    gave_up: neither,
                    ran_out_of_time: neither,
                    moves: Vec::new(),
                });
            }
            rows.extend(table_opened_by(index, round, listed));
        }
    }
    rows.sort_by_key(|row| (row.round, row.table.is_none(), row.table));
    rows
}

fn table_opened_by(first: usize, round: u32, listed: &[&Entrant]) -> Option<TableRow> {
    let seat = listed[first].seat(round).filter(|seat| seat.start.side() == Side::First)?;
    let second = listed.iter().position(|other| other.player == seat.opponent)?;
    let plays = [listed[first].plays.get(&round)?, listed[second].plays.get(&round)?];
    Some(TableRow {
        round,
        table: Some(seat.table),
        entrants: vec![first, second],
        began: plays.map(|play| play.game.is_some()),
        gave_up: plays.map(|play| play.forfeited && !play.timed_out),
        ran_out_of_time: plays.map(|play| play.timed_out),
        moves: plays[0]
            .game
            .iter()
            .flat_map(Game::plies)
            .map(|ply| ply.judged.made.to_string())
            .collect(),
    })
}

impl TableRow {
    /// Deals and solves again, and gives the entrants their plays. Who met whom is taken as given, since
    /// that depended on who was online. `None` if it cannot have happened.
    pub(super) fn replay(
        &self,
        entrants: &mut [Entrant],
        settings: &Settings,
        seed: &Seed,
    ) -> Option<()> {
        let round = self.round;
        let is_free = |&index: &usize| {
            entrants
                .get(index)
                .is_some_and(|one| !one.plays.contains_key(&round) && !one.byes.contains(&round))
        };
        let (table, first, second) = match (self.table, &self.entrants[..]) {
            _ if !self.entrants.iter().all(is_free) => return None,
            (None, &[only]) => return entrants[only].byes.insert(round).then_some(()),
            (Some(table), &[first, second]) if first != second => (table, first, second),
            _ => return None,
        };
        let dealt = Game::open(
            settings.game_of(round),
            seed.table_draws(settings, round, table),
            Opponent::Person,
            &mut Vec::new(),
        )?;
        let players: [PlayerId; 2] = [first, second].map(|index| entrants[index].player);
        let mut plays =
            Plays::seated(players, table, seed.for_its_round(dealt, settings, round, table));
        let by = |side: usize, plays: Plays, act| {
            if side == 0 {
                plays.after(act, 0).ok()
            } else {
                plays.swapped().after(act, 0).ok().map(Plays::swapped)
            }
        };

        for side in (0..2).filter(|&side| self.began[side]) {
            plays = by(side, plays, Act::Begin)?;
        }
        for typed in &self.moves {
            let (side, turn) =
                (0..2).find_map(|side| Some((side, plays.0[side].game.as_ref()?.turn()?)))?;
            plays = by(side, plays, Act::Move(turn.answers().read(typed).ok()?))?;
        }
        // Someone who had begun, and whose opponent then never did, was the first to give up.
        for side in if self.began[0] { [0, 1] } else { [1, 0] } {
            if self.gave_up[side] || self.ran_out_of_time[side] {
                plays =
                    by(side, plays, if self.gave_up[side] { Act::Forfeit } else { Act::TimeOut })?;
            }
        }
        for (index, play) in [first, second].into_iter().zip(plays.at_the_close().0) {
            entrants[index].plays.insert(round, play);
        }
        Some(())
    }
}

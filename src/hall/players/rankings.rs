//! Reading the boards, and keeping them in step with the players' records.

use super::map::Player;
use super::{BoardRow, Gate, Movement, Players};
use crate::hall::{Deed, Visit};
use crate::model::{
    Board, Money, Name, Page, PageRequest, PlayerId, Record, Refusal, Tallies, Tally,
};

/// A search reads the whole board. It releases the lock after this many rows, so games do not wait.
const ROWS_AT_A_TIME: usize = 500;

impl Players {
    pub(crate) fn record(&self, visit: &Visit) -> Result<Record, Refusal> {
        self.map.read(visit.id, |player| player.record.clone())
    }

    /// The wins and losses since the last reset, and the bank.
    pub(crate) fn statistics(&self, visit: &Visit) -> Result<(Tally, Money), Refusal> {
        self.map.read(visit.id, |player| (player.record.statistics(), player.record.bank))
    }

    /// `None` for anyone whom the boards do not show.
    pub(in crate::hall) fn ranked_name(&self, id: PlayerId) -> Option<Name> {
        self.map.read(id, |player| player.ranked_record().map(|_| player.name.clone())).ok()?
    }

    pub(crate) fn leaderboard(
        &self,
        board: Board,
        request: PageRequest,
        reader: Option<&Visit>,
    ) -> Result<Page<BoardRow>, Refusal> {
        let boards = self.boards.read();
        let record = reader.and_then(|visit| self.record(visit).ok());
        let name = reader.map(|visit| &visit.name);
        boards.page(board, request, name.zip(record.as_ref()))
    }

    /// The players with `part` in their name, in the board's order. A player who moves during the
    /// search may be missed or found twice.
    pub(crate) async fn search_board(&self, board: Board, part: &Name) -> Vec<BoardRow> {
        let mut found = Vec::new();
        for start in (0..).step_by(ROWS_AT_A_TIME) {
            let rows = {
                let boards = self.boards.read();
                boards.rows(board, start..boards.len(board).min(start + ROWS_AT_A_TIME))
            };
            if rows.is_empty() {
                break;
            }
            found.extend(rows.into_iter().filter(|row| row.name.contains(part)));
            tokio::task::yield_now().await;
        }
        found
    }

    /// The season's casual games, over all ranked players.
    pub(crate) fn totals(&self) -> Tallies {
        self.boards.read().totals
    }

    /// A player's record, and their rank on each board that lists them.
    pub(in crate::hall) fn record_and_ranks(
        &self,
        id: PlayerId,
    ) -> Result<(Record, Vec<(Board, usize)>), Refusal> {
        let boards = self.boards.read();
        self.map.read(id, |player| {
            let mut ranks = Vec::new();
            // The command `puzzles` shows that board's standing.
            for &board in Board::all().iter().filter(|&&board| board != Board::Puzzles) {
                if let Some(figure) = player.ranked_record().and_then(|one| board.figure(one)) {
                    ranks.push((board, boards.rank(board, figure)));
                }
            }
            (player.record.clone(), ranks)
        })
    }

    /// Changes a player and moves them on the boards to match. If that counted a game on `wins`,
    /// it returns how they moved there.
    pub(super) fn update_ranked(
        &self,
        gate: &Gate<'_>,
        edit: impl FnOnce(&mut Player),
    ) -> Result<Option<Movement>, Refusal> {
        // Taken first, so that whoever reads the boards finds the map in step with them.
        let mut boards = self.boards.write();
        let movement = self.map.update(gate.id, |player| {
            let old = player.ranked_record().cloned();
            edit(player);
            let new = player.ranked_record();
            let ranked_game =
                old.as_ref().zip(new).filter(|(old, new)| old.ranked() != new.ranked());
            let from = ranked_game.and_then(|(old, _)| boards.rank_by_wins(old));
            boards.update(&player.name, old.as_ref(), new);
            ranked_game.map(|(_, new)| boards.movement(from, new))
        })?;
        let leader = boards.take_new_leader();
        drop(boards);
        if let Some(leader) = leader.and_then(|name| self.find(&name).ok()) {
            self.news.report(leader, Deed::FirstPlace);
        }
        Ok(movement)
    }
}

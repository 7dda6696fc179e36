//! Finds players on a board by part of a name.

use super::{BoardRow, Players};
use crate::model::{Board, Name};

/// A search reads the whole board, so it lets go of it this often, and results are not held up.
const ROWS_AT_A_TIME: usize = 500;

impl Players {
    /// In the board's order. A player who moves during the search may be missed or found twice.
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
}

//! The boards of records, which the players keep, together with those of ratings, which the contests keep.

use super::{BoardRow, Hall, Visit};
use crate::model::{Board, Figure, GameName, Name, Page, PageRequest, Refusal};

impl Hall {
    /// A game for two is listed once anyone has a rating in it.
    pub(crate) fn boards(&self) -> Vec<Board> {
        Board::all()
            .iter()
            .copied()
            .chain(self.contests.ratings().games().into_iter().map(Board::Rating))
            .collect()
    }

    pub(crate) fn board_named(&self, typed: &str) -> Result<Board, Refusal> {
        let is_rated = |name: &GameName| {
            self.contests.ratings().games().contains(name)
                || self.scripts.catalogue().named(*name).is_some_and(|game| game.is_for_two())
        };
        typed
            .parse()
            .ok()
            .or_else(|| GameName::from_typed(typed).filter(is_rated).map(Board::Rating))
            .ok_or(Refusal::UnknownBoard)
    }

    pub(crate) fn leaderboard(
        &self,
        board: Board,
        request: PageRequest,
        reader: Option<&Visit>,
    ) -> Result<Page<BoardRow>, Refusal> {
        let Board::Rating(game) = board else {
            return self.players.leaderboard(board, request, reader);
        };
        let rows = self.rating_rows(game);
        let own = reader.and_then(|visit| rows.iter().position(|row| row.name == visit.name));
        Page::cut(request, rows.len(), own, |range| rows[range].to_vec())
    }

    /// Those with `part` in their name, in the board's order.
    pub(crate) async fn search_board(&self, board: Board, part: &Name) -> Vec<BoardRow> {
        let Board::Rating(game) = board else {
            return self.players.search_board(board, part).await;
        };
        self.rating_rows(game).into_iter().filter(|row| row.name.contains(part)).collect()
    }

    /// Few enough people play each other that these can be sorted when asked for.
    fn rating_rows(&self, game: GameName) -> Vec<BoardRow> {
        let mut rated = Vec::new();
        for rating in self.contests.ratings().in_game(game) {
            rated.extend(
                self.players
                    .ranked_name(rating.player)
                    .map(|name| (rating.strength.rating.round() as i64, name, rating.games)),
            );
        }
        rated.sort_by(|a, b| b.0.cmp(&a.0).then_with(|| a.1.cmp(&b.1)));
        let row = |&(rating, ref name, games): &(i64, Name, u64)| BoardRow {
            rank: 1 + rated.partition_point(|other| other.0 > rating),
            name: name.clone(),
            figure: Figure::Rating { rating, games },
        };
        rated.iter().map(row).collect()
    }
}

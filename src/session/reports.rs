//! Commands that only read: boards, records, who is online, and the last game.

use super::{Event, Handled, Session};
use crate::model::{Arguments, optional, read_page};
use crate::model::{Board, Name, PageRequest, Refusal};

impl Session {
    /// The board and the page may come in either order.
    pub(super) fn leaderboard(&mut self, words: Arguments) -> Handled {
        let mut board = Board::default();
        let mut request = PageRequest::Number(1);
        for word in words.text.split_whitespace() {
            match read_page(word) {
                Some(page) => request = page,
                None => board = word.parse().map_err(|_| Refusal::UnknownBoard)?,
            }
        }
        let page = self.hall.players.leaderboard(board, request, self.visit.as_ref())?;
        self.reply(Event::Leaderboard { board, page: Box::new(page), reader: self.own_name() })
    }

    pub(super) async fn stats(&mut self, words: Arguments<'_>) -> Handled {
        let name = optional(words.text).map(Name::unchecked).or_else(|| self.own_name());
        let stats = self.hall.stats(&name.ok_or(words.misuse())?, self.is_admin).await?;
        self.reply(Event::Stats(Box::new(stats)))
    }

    pub(super) fn puzzles(&mut self) -> Handled {
        let record =
            self.visit.as_ref().map(|visit| self.hall.players.record(visit)).transpose()?;
        self.reply(Event::Puzzles(record.unwrap_or_default().puzzles))
    }

    pub(super) fn who(&mut self, words: Arguments) -> Handled {
        let page = self.hall.who(words.page()?, self.visit.as_ref())?;
        self.reply(Event::Who(Box::new(page)))
    }

    pub(super) fn review(&mut self) -> Handled {
        let review = self.hall.review(&self.visit()?)?;
        self.reply(Event::Review(review))
    }
}
